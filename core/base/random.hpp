#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>

namespace mlp {

/// Each use of randomness has its own stream, so that changing one setting leaves the others' draws alone.
enum class Stream : std::uint8_t { data, split, weights, shuffle, dropout, labels };

/// SplitMix64 with its own distributions: the standard library's differ between implementations, and what a
/// seed draws is part of the meaning of every stored experiment.
class Random {
 public:
  Random(std::uint64_t seed, Stream stream, std::uint64_t index = 0)
      : state_(mix(mix(mix(seed) + static_cast<std::uint64_t>(stream)) + index)) {}

  /// In [0, 1).
  double unit() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
  std::uint32_t bits() { return static_cast<std::uint32_t>(next() >> 32U); }
  double between(double low, double high) { return low + (high - low) * unit(); }
  double within(double reach) { return between(-reach, reach); }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - unit()));
    return radius * std::cos(2 * std::numbers::pi * unit());
  }

  /// Fills `order` with 0, 1, 2… in random order.
  void permute(std::span<std::uint32_t> order) {
    for (std::uint32_t placed = 0; placed < order.size(); ++placed) {
      const auto slot = static_cast<std::uint32_t>(((next() >> 32U) * (placed + 1U)) >> 32U);
      order[placed] = order[slot];
      order[slot] = placed;
    }
  }

 private:
  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }

  std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15U); }

  std::uint64_t state_;
};

}  // namespace mlp
