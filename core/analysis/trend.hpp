#pragma once

#include "analysis/run.hpp"

namespace mlp {

enum class TrendState : std::uint8_t { ready, learning, levelled, converged, diverged, stopped };

struct Trend {
  TrendState state;
  /// Whether it fits the training rows about as well as the data allows.
  bool good_fit;
  std::string sentence;
};

Trend describe_trend(Run& run);

/// The points of the history since settings or weights last changed.
std::span<const Metrics> recent_history(const Trainer& trainer);

/// Whether the loss in the second half of those points is hardly lower than in the first.
bool has_levelled_off(const Trainer& trainer, const Baseline& baseline);

}  // namespace mlp
