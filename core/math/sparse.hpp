#pragma once

// Products whose left operand is mostly zeros, as pictures and the outputs of ReLU are. Leaving out a zero term changes
// no bit of a finite sum if the rest keep their order, so these give what `matmul` gives.

#include <span>
#include <vector>

#include "math/product.hpp"

namespace mlp {

/// The numbers of a matrix that are not zero, row by row.
class Nonzeros {
 public:
  struct Entry {
    /// The number's column, times the stride of the matrix that it is to multiply.
    std::uint32_t offset;
    float value;
  };
  struct Row {
    std::uint32_t index, end;
  };

  /// `stride` is that of the right operand.
  explicit Nonzeros(Size stride) : stride_(static_cast<std::uint32_t>(stride)) {}

  void gather(Operand matrix);
  /// Each row is `columns` bytes. A byte of 0 stands for zero, and any other for levels[byte].
  void gather(std::span<const std::uint8_t* const> rows, Size columns, const float* levels);
  /// The transpose of a matrix with this many columns. It leaves out the rows that would be empty.
  void transpose(const Nonzeros& matrix, Size columns);

  [[nodiscard]] const Entry* entries() const { return entries_.data(); }
  [[nodiscard]] std::span<const Row> rows() const { return rows_; }

 private:
  Entry* make_room(Size count);

  std::uint32_t stride_;
  std::vector<Entry> entries_;
  std::vector<Row> rows_;
  std::vector<std::uint32_t> counts_;
};

/// The share of a row-major matrix's numbers that are not zero.
float density_of(Operand matrix);

/// out = left · right + start, for the rows that `left` lists when the program runs. All three are row-major.
/// With `is_right_small`, `right` fits in the nearest cache.
void matmul(Program& program, View<float> out, const Nonzeros& left, Operand right, Operand start, bool is_right_small);

/// out = matrixᵀ, for a result that is wanted the other way round. Both are row-major, and the padding of `out` repeats
/// its last column.
void transpose(Program& program, View<float> out, Operand matrix);

}  // namespace mlp
