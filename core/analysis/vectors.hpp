#pragma once

#include "math/tensor.hpp"

namespace mlp {

using Vector = xt::xtensor<double, 1>;

/// Over the length of `a`; `b` may be longer.
double dot(const Vector& a, const Vector& b);
double mean_of(const Vector& values);
/// Less their mean. Values that are all equal become exactly zero.
Vector centred(const Vector& values);

/// [value(0), …, value(count − 1)]
template <class Value>
Vector vector_of(Size count, const Value& value) {
  Vector values(Vector::shape_type{count});
  for (Size index = 0; index < count; ++index) values(index) = value(index);
  return values;
}

}  // namespace mlp
