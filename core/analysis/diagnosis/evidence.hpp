#pragma once

#include "analysis/baseline.hpp"
#include "analysis/survey.hpp"

namespace mlp {

/// The measurements that findings are drawn from. Taking them changes nothing in the run.
struct Evidence {
  /// Before this, a poor fit says nothing.
  static constexpr Epoch kFirstEpochJudged = 10;

  Evidence(Trainer& trainer, const Baseline& baseline);

  Trainer& trainer;
  const Baseline& baseline;
  Metrics now;
  std::span<const Metrics> history;
  /// The training loss now, and after each of a few more epochs on a copy of the run.
  std::vector<double> ahead;
  bool is_poor;
  /// The fit is poor, and the loss has hardly fallen lately and hardly falls in the epochs ahead.
  bool is_held_back = false;
  /// Of the current weights and of the starting ones; only taken when the fit is poor.
  std::vector<LayerSurvey> layers, at_start;

  /// Whether every hidden layer's output is a linear function of the features, and not a constant.
  [[nodiscard]] bool acts_linearly() const;
  /// Whether the L2 penalty alone, with no data at all, makes this optimizer's steps grow.
  [[nodiscard]] bool penalty_explodes() const;
};

}  // namespace mlp
