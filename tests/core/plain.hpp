#pragma once

// Plain xtensor, against which the kernels are tested.

#include <xtensor/core/xmath.hpp>
#include <xtensor/misc/xmanipulation.hpp>
#include <xtensor/views/xview.hpp>

#include "base/random.hpp"
#include "math/product.hpp"
#include "math/tensor.hpp"

namespace mlp {

inline Matrix plain(Operand view) {
  Matrix matrix = zero_matrix(view.rows, view.columns);
  for (Size at = 0; at < matrix.size(); ++at) matrix.data()[at] = view(at / view.columns, at % view.columns);
  return matrix;
}

/// Leaves the padding alone.
inline void fill_at_random(View<float> view, Random& random) {
  for (Size at = 0; at < view.rows * view.columns; ++at)
    view(at / view.columns, at % view.columns) = static_cast<float>(random.within(1));
}

inline Matrix dot(const Matrix& left, const Matrix& right) {
  return xt::sum(xt::view(left, xt::all(), xt::all(), xt::newaxis()) * right, {1});
}

/// The tolerance allows for sums of up to 331 terms within ±4, in another order.
inline bool agrees(Operand actual, const Matrix& expected) {
  return plain(actual).shape() == expected.shape() && xt::allclose(plain(actual), expected, 1e-5, 5e-5);
}

}  // namespace mlp
