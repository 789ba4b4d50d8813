#pragma once

// Matrix products. Each call cuts its product into register tiles, and adds them to a program to be run later.
// Sums run in order of depth, whatever the tiling.

#include "math/program.hpp"
#include "math/simd.hpp"

namespace mlp {

/// A matrix in someone else's buffer. Its rows, or else its columns, lie `stride` floats apart and are padded to
/// whole vectors. With a stride of zero, one row or column stands for all of them.
template <class Float>
struct View {
  Float* data = nullptr;
  Size rows = 0, columns = 0, stride = 0;
  bool row_major = true;

  Float& operator()(Size row, Size column = 0) const {
    return data[row_major ? row * stride + column : column * stride + row];
  }
  [[nodiscard]] View transposed() const { return {data, columns, rows, stride, !row_major}; }
  operator View<const float>() const { return {data, rows, columns, stride, row_major}; }
};

using Operand = View<const float>;

/// out = left · right + start. `start` is stored as `out` is, and may be `out` itself. For a row-major `out`, at least
/// one operand must be row-major, and likewise for column-major. One operand must be zero in its padding.
void matmul(Program& program, View<float> out, Operand left, Operand right, Operand start = {});

/// out(i, j) = Σₖ (left(i, k) − right(k, j))². A row-major `out` needs a row-major `right`, and a column-major
/// `out` a column-major `left`.
void squared_distances(Program& program, View<float> out, Operand left, Operand right);

}  // namespace mlp
