#pragma once

// Each operator of a formula on SIMD lanes, with its derivatives.

#include "math/functions.hpp"

namespace mlp {

/// An operator's value, and its derivatives by its two operands.
struct Local {
  Vec value, by_a, by_b;
};

// Each takes the lanes of both operands. At a kink it takes the derivative that PyTorch takes.
namespace rule {

inline Local same(Vec a, Vec /*b*/) { return {a, Vec(1.0F)}; }
inline Local add(Vec a, Vec b) { return {a + b, Vec(1.0F), Vec(1.0F)}; }
inline Local multiply(Vec a, Vec b) { return {a * b, b, a}; }
inline Local square(Vec a, Vec /*b*/) { return {a * a, a + a}; }

inline Local divide(Vec a, Vec b) {
  const Vec inverse = fast::one() / b;
  const Vec value = a * inverse;
  return {value, inverse, -value * inverse};
}

/// `b` is a whole number from 1 up, the same in every lane.
inline Local whole_power(Vec a, Vec b) {
  Vec lower = fast::one();
  for (auto left = static_cast<int>(b.get(0)); left > 1; --left) lower *= a;
  return {lower * a, lower * b};
}

inline Local power(Vec a, Vec b) {
  const Vec log = fast::log(xsimd::abs(a));
  const auto raised = [&](Vec exponent) {
    const Vec size = fast::unbounded_exp(zero_if(exponent == 0.0F, exponent * log));
    // A negative number has only whole powers, and the odd ones are negative.
    const Vec half = 0.5F * exponent;
    const Vec if_negative = xsimd::select(xsimd::floor(half) == half, size, -size);
    return xsimd::select(a < 0.0F, fast::nan_if(xsimd::floor(exponent) != exponent, if_negative), size);
  };
  const Vec value = raised(b);
  return {value, zero_if(b == 0.0F, b * raised(b - 1.0F)), fast::nan_if(a < 0.0F, zero_if(a == 0.0F, value * log))};
}

/// 1 where a > b, ½ where they are equal, and otherwise 0.
inline Vec lead(Vec a, Vec b) { return keep_if(a > b, constant<0.5F>()) + keep_if(a >= b, constant<0.5F>()); }

// xsimd's min and max pass on a NaN only from their first argument.
inline Local at_least(Vec a, Vec b) { return {xsimd::max(a, b), lead(a, b)}; }
inline Local at_most(Vec a, Vec b) { return {xsimd::min(a, b), lead(b, a)}; }
inline Local max(Vec a, Vec b) {
  return {fast::nan_if(xsimd::isnan(b), xsimd::max(a, b)), lead(a, b), fast::one() - lead(a, b)};
}
inline Local min(Vec a, Vec b) {
  return {fast::nan_if(xsimd::isnan(b), xsimd::min(a, b)), lead(b, a), fast::one() - lead(b, a)};
}

inline Local abs(Vec a, Vec /*b*/) {
  const Vec size = xsimd::abs(a);
  return {size, zero_if(a == 0.0F, (a ^ size) | fast::one())};
}

inline Local sqrt(Vec a, Vec /*b*/) {
  const Vec root = xsimd::sqrt(a);
  return {root, constant<0.5F>() / root};
}

inline Local exp(Vec a, Vec /*b*/) {
  const Vec value = fast::unbounded_exp(a);
  // An overflow that a later function flattens, as in tanh(exp(z)), must not leave 0 · ∞ in the chain rule.
  return {value, zero_if(value == constant<fast::kInfinity>(), value)};
}

inline Local log(Vec a, Vec /*b*/) { return {fast::log(a), fast::one() / a}; }
inline Local softplus(Vec a, Vec /*b*/) { return {fast::softplus(a), fast::Sigmoid(a).value}; }

inline Local sin(Vec a, Vec /*b*/) {
  const fast::Wave wave(a);
  return {wave.sin, wave.cos};
}

inline Local cos(Vec a, Vec /*b*/) {
  const fast::Wave wave(a);
  return {wave.cos, -wave.sin};
}

inline Local tanh(Vec a, Vec /*b*/) {
  const Vec value = fast::tanh(a);
  return {value, fast::one() - value * value};
}

inline Local sigmoid(Vec a, Vec /*b*/) {
  const fast::Sigmoid sigmoid(a);
  return {sigmoid.value, sigmoid.slope()};
}

/// erf a = 2 Φ(√2 a) − 1
inline Local erf(Vec a, Vec /*b*/) {
  constexpr float kRoot = std::numbers::sqrt2_v<float>;
  const fast::Normal normal(a * constant<kRoot>());
  return {normal.cumulative + normal.cumulative - fast::one(), normal.density * constant<2 * kRoot>()};
}

}  // namespace rule

}  // namespace mlp
