#pragma once

#include "analysis/challenge/challenge.hpp"
#include "training/trainer.hpp"

namespace mlp {

struct Condition {
  ConditionKind kind;
  std::string text;
  /// Null if it was not checked: an answer that breaks a rule is not trained.
  std::optional<bool> met;
  /// What was found, such as "has 6".
  std::string result;
};

struct GradedRun {
  double seed;
  bool met;
  Merged<Metrics> metrics;
};

struct Grade {
  bool passed;
  /// From 0 to 1: the seeds that met the goal over those needed, or 0 if another condition failed.
  double score;
  std::vector<Condition> conditions;
  std::vector<GradedRun> runs;
};

struct GradeSoFar {
  /// Whether no run is left to make.
  bool done;
  Merged<Grade> grade;
};

/// What is graded of an answer: the settings that it ends with, from epoch 0, with the challenge's goal if the
/// answer's own figures can tell when that is met.
Experiment graded_part(const Challenge& challenge, const Experiment& answer);

/// Trains an answer on one of the challenge's seeds.
Metrics run_answer(const Challenge& challenge, const Field& answer, Size seed_index);

/// Each condition with its result, given the runs of the first seeds.
GradeSoFar grade(const Challenge& challenge, const Field& answer, std::span<const Metrics> runs);

/// Whether the goal is for a loss that this answer's own figures do not give.
bool needs_reference_loss(const Challenge& challenge, const Experiment& answer);

/// Trains for the challenge's epochs, or until its goal is met, and reports the losses as the challenge measures them.
Metrics train_under_reference_loss(const Challenge& challenge, Trainer& trainer);

}  // namespace mlp
