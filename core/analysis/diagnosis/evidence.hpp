#pragma once

#include "analysis/baseline.hpp"
#include "analysis/survey.hpp"
#include "experiment/json.hpp"

namespace mlp {

/// The measurements that findings are drawn from. Taking them changes nothing in the run.
struct Evidence {
  /// Before this, a poor fit says nothing.
  static constexpr Epoch kFirstEpochJudged = 10;

  Evidence(Trainer& trainer, const Baseline& baseline);

  Trainer& trainer;
  const Baseline& baseline;
  /// The settings in force, as an experiment without `changes`, and as JSON without its data and weights.
  Experiment current;
  Json json;
  Metrics now;
  Fit fit;
  std::span<const Metrics> history;
  /// The training loss now, and after each of a few more epochs on a copy of the run.
  std::vector<double> ahead;
  /// It has diverged, or it falls short of the simple models and has not met a goal.
  bool is_poor;
  /// It falls short on its training rows, and the loss has hardly fallen lately and hardly falls in the epochs ahead.
  bool is_held_back = false;

  // These are only taken when the fit is poor.
  /// Of the current weights and of the starting ones.
  std::vector<LayerSurvey> layers, at_start;
  /// Starting weights as the default initializer draws them.
  Buffer usual;
  /// For each layer, the size of its starting weights over that of the usual ones.
  std::vector<double> start_ratios;
  /// The training loss of the starting weights, where there was time to look ahead.
  double starting_loss = kUnbounded;
  /// How far the parameters have come from their start, over their size there.
  double moved = 0;

  [[nodiscard]] bool has_diverged() const { return now.status == Status::diverged; }
  /// The lowest loss on the held-out rows in the history, if it has since risen far while the training loss fell.
  [[nodiscard]] const Metrics* before_overfitting() const;
  /// Whether the network's layers can only give linear functions of the features.
  [[nodiscard]] bool acts_linearly() const;
  /// Whether the L2 penalty alone, with no data at all, makes this optimizer's steps grow.
  [[nodiscard]] bool penalty_explodes() const;
  /// "gets 52% of the training points right, where a simple model gets 99%"
  [[nodiscard]] std::string shortfall_text() const;
  /// "gets 52% of the test points right", "explains 90% of the variance in the test points"
  [[nodiscard]] std::string score_text(double score, FitMeasure measure, const PartOfData& part) const;
};

}  // namespace mlp
