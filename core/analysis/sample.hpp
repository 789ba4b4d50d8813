#pragma once

#include <vector>

#include "base/random.hpp"

namespace mlp {

/// `count` of the numbers below `rows`, in order, and the same each time. One is drawn from each of so many equal
/// stretches. A table's classes take turns among its rows, so rows at a fixed distance could all be of one class.
inline std::vector<std::uint32_t> spread_sample(std::uint64_t rows, std::size_t count) {
  Random random(0, Stream::split);
  const auto start_of = [&](std::size_t stretch) { return static_cast<std::uint32_t>(stretch * rows / count); };
  std::vector<std::uint32_t> sample(count);
  for (std::size_t at = 0; at < count; ++at)
    sample[at] = start_of(at) + random.bits() % (start_of(at + 1) - start_of(at));
  return sample;
}

}  // namespace mlp
