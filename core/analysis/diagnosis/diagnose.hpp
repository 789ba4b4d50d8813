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
  overfitting
};

struct Remedy {
  std::string label;
  /// Its top-level keys replace the experiment's, and the run starts again.
  ExperimentJson change;
};

struct Finding {
  FindingKind kind;
  std::string_view title;
  /// The layer at fault, counted from 0.
  Omittable<Size> layer;
  Omittable<std::vector<Size>> units;
  std::string message;
  std::vector<Remedy> remedies;
};

/// What holds a run back, the likeliest cause first. A healthy run has no findings.
std::vector<Finding> diagnose(Run& run);

}  // namespace mlp
