#pragma once

#include "experiment/experiment.hpp"

namespace mlp {

struct Variant {
  std::string name;
  /// With the first seed.
  Experiment experiment;
};

/// How one run of a comparison went.
struct Outcome {
  Metrics metrics;
  /// The training loss at each of the plan's checkpoints: its last once the run has converged, and infinite
  /// once it has diverged.
  std::vector<double> losses;
};

/// The runs of a comparison. They are numbered seed by seed, so that any first part of them is paired.
struct Plan {
  std::vector<Variant> variants;
  Size seeds = 0;
  Epoch epochs = 0;
  std::vector<Epoch> checkpoints;
  bool dropped_weights = false;
  /// For a two-way sweep, { rows, columns }: the names along each side, with the variants row by row.
  Json grid;

  [[nodiscard]] Size runs() const { return variants.size() * seeds; }
  [[nodiscard]] bool has_goal() const {
    return std::ranges::all_of(variants, [](const Variant& one) { return one.experiment.settings.goal.is_set(); });
  }
  [[nodiscard]] Experiment experiment_of(Size run) const;
};

/// { base, variants: [{ name, change }], seeds, epochs, grid }
Plan read_plan(const Field& field);

/// Up to `count` epochs from 1 to `last`, evenly spaced on a log scale.
std::vector<Epoch> spaced_epochs(Epoch last, Size count);

/// `base` with the top-level keys of `change`, refused under the path of whichever is at fault.
Experiment read_changed(const Json& base, const std::string& base_path, const Field& change);

}  // namespace mlp
