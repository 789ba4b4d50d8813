#pragma once

// Two models that need no tuning, against which a network is judged.

#include "analysis/fit.hpp"

namespace mlp {

/// Scores on rows that the model has not seen. For nearest neighbours a training row is one, since it is left out.
struct SimpleScores {
  double neighbours_on_train, neighbours_on_unseen, linear_on_train, linear_on_unseen;
  /// Whether any of them beats guessing by more than luck.
  bool has_signal;
};

/// Fits them to a sample of the training rows. If no rows are held out, a quarter of the sample is, where it can be
/// spared.
SimpleScores score_simple_models(const Trainer& trainer, FitMeasure measure);

/// Up to this many rows are too few to learn a rule from, and any network should fit them exactly.
inline constexpr Size kMemorizable = 16;

}  // namespace mlp
