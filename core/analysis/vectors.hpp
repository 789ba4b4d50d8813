#pragma once

#include <numeric>

#include "math/tensor.hpp"

namespace mlp {

using Vector = xt::xtensor<double, 1>;

/// Over the length of `a`; `b` may be longer.
inline double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.data(), a.data() + a.size(), b.data(), 0.0);
}

inline double mean_of(const Vector& values) {
  double sum = 0;
  for (const double value : values.storage()) sum += value / static_cast<double>(values.size());
  return sum;
}

/// Less their mean. Values that are all equal become exactly zero.
inline Vector centred(const Vector& values) {
  const Vector shifted = values - values(0);
  return shifted - mean_of(shifted);
}

/// [value(0), …, value(count − 1)]
template <class Value>
Vector vector_of(Size count, const Value& value) {
  Vector values(Vector::shape_type{count});
  for (Size index = 0; index < count; ++index) values(index) = value(index);
  return values;
}

}  // namespace mlp
