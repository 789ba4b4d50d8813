#pragma once

// Products with a matrix that is mostly zeros, as pictures and the outputs of ReLU are. Leaving out a zero term changes
// no bit of a finite sum if the rest keep their order, so these give what `matmul` gives.

#include <span>
#include <vector>

#include "math/product.hpp"

namespace mlp {

/// The numbers of a matrix that are not zero, row by row. Zeros in column 0 fill each row up to whole groups.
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

  /// The entries that a product takes at each turn of its loop.
  static constexpr std::uint32_t kGroup = 4;

  /// `stride` is that of the right operand.
  explicit Nonzeros(Size stride) : stride_(static_cast<std::uint32_t>(stride)) {}

  /// The matrix must be row-major.
  void gather(Operand matrix);
  /// Each row is `columns` bytes. A byte of 0 stands for zero, and any other for levels[byte].
  void gather(std::span<const std::uint8_t* const> rows, Size columns, const float* levels);
  /// The transpose of a matrix with this many columns. It leaves out the rows that would be empty.
  void transpose(const Nonzeros& matrix, Size columns);

  [[nodiscard]] const Entry* entries() const { return entries_.data(); }
  [[nodiscard]] std::span<const Row> rows() const { return rows_; }

 private:
  template <class RowAt, class ValueOf>
  void gather(Size rows, Size columns, RowAt row_at, ValueOf value_of);
  Entry* make_room(Size count);

  std::uint32_t stride_;
  std::vector<Entry> entries_;
  std::vector<Row> rows_;
  /// Room to work in, with a number for each column.
  std::vector<std::uint32_t> by_column_;
};

/// The share of a row-major matrix's numbers that are not zero.
float density_of(Operand matrix);

/// out = left · right + start, for the rows that `left` lists when the program runs. All three are row-major.
void matmul(Program& program, View<float> out, const Nonzeros& left, Operand right, Operand start = {});

/// out += leftᵀ · right, likewise. The stride of `left` is that of `out`.
void add_transposed_product(Program& program, View<float> out, const Nonzeros& left, Operand right);

/// out = left · right + start at the places that `wanted` lists, and `start` elsewhere. `right` is column-major, with
/// the stride of `wanted`, and the others are row-major.
void matmul_at(Program& program, const Nonzeros& wanted, View<float> out, Operand left, Operand right, Operand start);

/// out = matrixᵀ, for a result that is wanted the other way round. Both are row-major, and the padding of `out` repeats
/// its last column.
void transpose(Program& program, View<float> out, Operand matrix);

}  // namespace mlp
