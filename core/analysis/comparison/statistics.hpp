#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "data/generators.hpp"

namespace mlp {

/// Wilson's 95% interval for a share.
inline Interval wilson_interval(Size hits, Size trials) {
  if (trials == 0) return {0, 1};
  constexpr double kZ = 1.959963984540054;
  const auto count = static_cast<double>(trials);
  const double share = static_cast<double>(hits) / count;
  const double spread = kZ * kZ / count;
  const double centre = (share + spread / 2) / (1 + spread);
  const double reach = std::sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread);
  return {hits == 0 ? 0 : centre - reach, hits == trials ? 1 : centre + reach};
}

/// Interpolates between the sorted values, of which there must be one. Infinite values may be among them.
inline double quantile(const std::vector<double>& sorted, double share) {
  const double position = share * static_cast<double>(sorted.size() - 1);
  const double below = sorted[static_cast<Size>(std::floor(position))];
  const double above = sorted[static_cast<Size>(std::ceil(position))];
  return below == above ? below : below + (above - below) * (position - std::floor(position));
}

/// The exact two-sided p-value that wins and losses are equally likely. On paired yes-or-no results, with the
/// ties left out, this is McNemar's test.
inline double sign_test(Size wins, Size losses) {
  const auto trials = static_cast<double>(wins + losses);
  // In logarithms, because 2^−trials underflows from about a thousand on.
  double log_chance = -trials * std::numbers::ln2;
  double tail = 0;
  for (Size count = 0; count <= std::min(wins, losses); ++count) {
    tail += std::exp(log_chance);
    log_chance += std::log((trials - static_cast<double>(count)) / static_cast<double>(count + 1));
  }
  return std::min(1.0, 2 * tail);
}

}  // namespace mlp
