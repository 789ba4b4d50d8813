#pragma once

#include "analysis/run.hpp"

namespace mlp {

enum class FindingKind : std::uint8_t {
  diverged,
  penalty,
  symmetric,
  unstable,
  linear,
  dead_units,
  saturated,
  vanishing_gradient,
  stuck,
  overfitting,
  no_bias,
  output_range,
  unscaled,
  slow,
  too_small,
  majority,
  no_signal,
  unexplained
};

/// What happened when a remedy was trained beside the unchanged setting.
struct Trial {
  /// How many seeds it was trained on, and on how many of them it did better. They are those that fail unchanged.
  Size seeds, helped;
  /// The medians over those seeds, without the remedy and with it. They are of the test rows, or else of the validation
  /// rows, or else of the training rows.
  double before, after;
  FitMeasure measure;
  Epoch epochs;
  /// The size of the sample that was trained on, if the data is too large to try whole.
  Omittable<Size> rows;
  /// "99% instead of 51%, on 5 of 5 seeds"
  std::string sentence;
  /// What those figures are: "test accuracy after 300 epochs"
  std::string measured;
};

struct Remedy {
  std::string label;
  /// Its top-level keys replace the experiment's, and the run starts again.
  ExperimentJson change;
  /// Only from `explain`.
  Omittable<Trial> trial;
};

struct Finding {
  FindingKind kind;
  std::string title;
  /// The layer at fault, counted from 0.
  Omittable<Size> layer;
  Omittable<std::vector<Size>> units;
  std::string message;
  std::vector<Remedy> remedies;
};

/// What can be seen to hold a run back without training another, the likeliest cause first. A healthy run has no
/// findings.
std::vector<Finding> diagnose(Run& run);

}  // namespace mlp
