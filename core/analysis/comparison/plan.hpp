#pragma once

#include "analysis/boundary.hpp"
#include "experiment/experiment.hpp"

namespace mlp {

struct VariantSpec {
  /// No two variants may have the same one.
  Given<std::string> name{};
  /// Its top-level keys replace the base's, but `data` of kind "table" with no rows adds to the base's table.
  Given<ExperimentJson> change{};
};

/// The names along each side of a grid of variants, which come row by row.
struct VariantGrid {
  std::vector<std::string> rows, columns;
};

struct ComparisonSpec {
  Given<ExperimentJson> base{};
  Given<std::vector<VariantSpec>> variants;
  /// How many, from `base.seed` on. Pictures get 10 by default.
  Count<1, limits::kRuns> seeds{30};
  Given<Epoch> epochs{};
  Given<VariantGrid> grid{};
};

struct Variant {
  std::string name;
  /// With the first seed.
  Experiment experiment;
  bool changes_data;
};

/// The runs of a comparison. They are numbered seed by seed, so that a comparison that is stopped early has
/// run every variant on the same seeds.
struct Plan {
  std::vector<Variant> variants;
  Size seeds = 0;
  Epoch epochs = 0;
  std::vector<Epoch> checkpoints;
  bool dropped_weights = false;
  std::optional<VariantGrid> grid;

  [[nodiscard]] Size runs() const { return variants.size() * seeds; }
  [[nodiscard]] bool any(bool (*holds)(const Experiment&)) const {
    return std::ranges::any_of(variants, holds, &Variant::experiment);
  }
  [[nodiscard]] bool has_goal() const {
    return !any([](const Experiment& one) { return !one.settings.goal.is_set(); });
  }
  [[nodiscard]] Experiment experiment_of(Size run) const;
};

/// Reads a ComparisonSpec.
Plan read_plan(const Field& field);

/// `base` with the keys of a variant's `change`. A refusal has the path of the value in the experiment.
Experiment read_changed(const Json& base, const Json& change);

/// Up to `count` epochs from 1 to `last`, evenly spaced on a log scale.
std::vector<Epoch> spaced_epochs(Epoch last, Size count);

}  // namespace mlp
