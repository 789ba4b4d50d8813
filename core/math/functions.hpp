#pragma once

// The elementary functions that activations are made of. Each lane's result depends on that lane alone.
// They replace xsimd's, which leave the vector unit on WebAssembly, and they never return a denormal number.

#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "math/simd.hpp"

namespace mlp::fast {

inline constexpr float kLog2E = std::numbers::log2e_v<float>;
inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
/// Adding this rounds a float to a whole number, which then sits in the low bits of the sum.
inline constexpr float kRounder = 12582912.0F;

template <float Lowest, float... Higher>
Vec polynomial(Vec x) {
  if constexpr (sizeof...(Higher) == 0) {
    return constant<Lowest>();
  } else {
    return constant<Lowest>() + x * polynomial<Higher...>(x);
  }
}

inline Vec one() { return constant<1.0F>(); }

/// 2^t = scale · (even + odd) / (even − odd). Left as a fraction so that callers need only one division.
struct PowerOfTwo {
  Vec scale, even, odd;

  /// The [3/3] Padé approximant on what remains of t after rounding it; |t| must be below 126.
  explicit PowerOfTwo(Vec t) {
    constexpr float kLn2 = std::numbers::ln2_v<float>;
    const Vec rounder = constant<kRounder + 127.0F>();
    const Vec rounded = t + rounder;
    const Vec rest = t - (rounded - rounder);
    const Vec square = rest * rest;
    scale = xsimd::bitwise_cast<float>(xsimd::bitwise_cast<std::int32_t>(rounded) << 23);
    even = square + constant<10.0F / (kLn2 * kLn2)>();
    // Two short products side by side finish sooner than one long one.
    odd = rest * constant<5.0F / kLn2>() + (rest * constant<kLn2 / 12.0F>()) * square;
  }

  [[nodiscard]] Vec denominator() const { return even - odd; }
  /// The numerator of 2^t − 1, free of cancellation near t = 0.
  [[nodiscard]] Vec excess() const { return (scale - one()) * even + (scale + one()) * odd; }
};

struct Fraction {
  Vec numerator, denominator;
};

/// e^x is taken as 0 below 2^−56, which is about kTiny, and as 2^56 above that.
inline constexpr float kLargestPower = 56.0F;

/// e^−x, for x ≥ 0.
inline Fraction decay(Vec x) {
  const Vec t = x * constant<-kLog2E>();
  const Vec lowest = constant<-kLargestPower>();
  const PowerOfTwo power(xsimd::max(t, lowest));
  return {.numerator = zero_if(t < lowest, power.scale) * (power.even + power.odd), .denominator = power.denominator()};
}

inline Vec exp(Vec x) {
  const Fraction fraction = decay(xsimd::max(-x, Vec(-kLargestPower / kLog2E)));
  return fraction.numerator / fraction.denominator;
}

inline Vec nan_if(Vec::batch_bool_type condition, Vec value) { return xsimd::bitwise_cast(condition) | value; }

/// As `exp`, but it goes on rising to 2^125, and is infinite from there.
inline Vec unbounded_exp(Vec x) {
  const Vec t = x * constant<kLog2E>();
  const Vec lowest = constant<-kLargestPower>(), highest = constant<125.0F>();
  const PowerOfTwo power(xsimd::min(xsimd::max(t, lowest), highest));
  const Vec scale = xsimd::select(t > highest, constant<kInfinity>(), zero_if(t < lowest, power.scale));
  return scale * ((power.even + power.odd) / power.denominator());
}

/// With x = 2^n · m and m near 1, ln x = n ln 2 + 2 atanh(u), where u = (m − 1) / (m + 1).
inline Vec log(Vec x) {
  constexpr std::int32_t kBitsOfRootHalf = 0x3F3504F3;
  const IntVec bits = xsimd::bitwise_cast<std::int32_t>(xsimd::abs(x));
  const IntVec n = (bits - IntVec(kBitsOfRootHalf)) >> 23;
  const Vec m = xsimd::bitwise_cast<float>(bits - (n << 23));
  const Vec u = (m - one()) / (m + one());
  const Vec series = polynomial<2.0F, 2.0F / 3, 2.0F / 5, 2.0F / 7, 2.0F / 9>(u * u);
  const Vec usual = xsimd::to_float(n) * constant<std::numbers::ln2_v<float>>() + u * series;
  const Vec large = xsimd::select(x < constant<kInfinity>(), usual, x);
  return nan_if(x < 0.0F,
                xsimd::select(x < constant<std::numeric_limits<float>::min()>(), -constant<kInfinity>(), large));
}

/// e^x − 1, for x ≤ 0.
inline Vec expm1(Vec x) {
  const PowerOfTwo power(xsimd::max(x * kLog2E, Vec(-30.0F)));
  return xsimd::max(power.excess() / power.denominator(), Vec(-1.0F));
}

/// With m = e^2x − 1, tanh x = m / (m + 2), which is exactly 1 in float by the time 2x reaches the cap.
inline Vec tanh(Vec x) {
  const Vec size = xsimd::abs(x);
  const PowerOfTwo power(xsimd::min(size * constant<2.0F * kLog2E>(), constant<30.0F>()));
  const Vec excess = power.excess();
  const Vec denominator = power.denominator();
  return (excess | (x ^ size)) / (excess + (denominator + denominator));
}

struct Sigmoid {
  Vec value;
  /// The smaller of σ and 1 − σ, accurate however small it is.
  Vec tail;

  explicit Sigmoid(Vec x) {
    const Fraction e = decay(xsimd::abs(x));
    tail = e.numerator / (e.numerator + e.denominator);
    value = xsimd::select(x > 0.0F, one() - tail, tail);
  }

  [[nodiscard]] Vec slope() const { return tail * (one() - tail); }
};

/// ln(1 + e^x) = max(x, 0) + 2 atanh(u), where u = e^−|x| / (2 + e^−|x|) is at most 1/3.
inline Vec softplus(Vec x) {
  const Fraction e = decay(xsimd::abs(x));
  const Vec u = e.numerator / (e.numerator + (e.denominator + e.denominator));
  const Vec square = flush_tiny(u * u);
  const Vec series = polynomial<2.0F, 2.0F / 3, 2.0F / 5, 2.0F / 7, 2.0F / 9, 2.0F / 11, 2.0F / 13>(square);
  return xsimd::max(x, Vec(0.0F)) + u * series;
}

/// The standard normal distribution, by formula 26.2.17 of Abramowitz and Stegun.
struct Normal {
  Vec density, cumulative;

  explicit Normal(Vec x) {
    constexpr float kPeak = std::numbers::inv_sqrtpi_v<float> / std::numbers::sqrt2_v<float>;
    const Fraction e = decay(0.5F * x * x);
    density = kPeak * e.numerator / e.denominator;
    const Vec t = 1.0F / (1.0F + 0.2316419F * xsimd::abs(x));
    const Vec tail =
        (density * t) * polynomial<0.319381530F, -0.356563782F, 1.781477937F, -1.821255978F, 1.330274429F>(t);
    cumulative = xsimd::select(x > 0.0F, one() - tail, tail);
  }
};

struct Wave {
  Vec sin, cos;

  explicit Wave(Vec x) {
    // π is taken off in three parts; the first two are short enough to multiply exactly up to kExactBelow.
    constexpr float kExactBelow = 8192.0F;
    const Vec rounded = x * std::numbers::inv_pi_v<float> + kRounder;
    const Vec turns = rounded - kRounder;
    const Vec angle = ((x - turns * 3.140625F) - turns * 9.67502593994140625e-4F) - turns * 1.509957991e-7F;
    const Vec sign = xsimd::bitwise_cast<float>(xsimd::bitwise_cast<std::int32_t>(rounded) << 31);
    const Vec square = flush_tiny(angle * angle);
    sin = sign ^
          (angle * polynomial<1.0F, -1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880, -1.0F / 39916800.0F>(square));
    cos =
        sign ^
        polynomial<1.0F, -1.0F / 2, 1.0F / 24, -1.0F / 720, 1.0F / 40320, -1.0F / 3628800, 1.0F / 479001600.0F>(square);
    const auto far = xsimd::abs(x) > kExactBelow;
    if (xsimd::any(far)) [[unlikely]] {
      std::array<float, kLanes> at{};
      store(at.data(), x);
      sin = xsimd::select(far, Vec(std::sin(at[0]), std::sin(at[1]), std::sin(at[2]), std::sin(at[3])), sin);
      cos = xsimd::select(far, Vec(std::cos(at[0]), std::cos(at[1]), std::cos(at[2]), std::cos(at[3])), cos);
    }
  }
};

}  // namespace mlp::fast
