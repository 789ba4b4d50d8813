#pragma once

#include "analysis/run.hpp"

namespace mlp {

enum class TrendState : std::uint8_t { ready, learning, levelled, converged, diverged, stopped };

/// What always giving the same answer achieves on the training rows.
struct GuessingLevel {
  double loss;
  std::optional<double> accuracy;
};

struct Trend {
  TrendState state;
  /// Whether it beats guessing, and does about as well as simple models show that the data allows, both on the training
  /// rows and on those held out.
  bool good_fit;
  std::string sentence;
  GuessingLevel guessing;
};

Trend describe_trend(Run& run);

/// The points of the history since settings or weights last changed.
std::span<const Metrics> recent_history(const Trainer& trainer);

/// Whether the loss in the second half of those points is hardly lower than in the first.
bool has_levelled_off(const Trainer& trainer, const Baseline& baseline);

/// "only 2 of the 24 test points of class “ill”", for the class that the network gets wrong most often.
std::string worst_class_text(const Trainer& trainer, const Tally& tally, const PartOfData& part);

}  // namespace mlp
