#pragma once

// What variants can be ranked by, and the table that shows it. The verdict quotes the table's own text.

#include "analysis/comparison/summary.hpp"

namespace mlp {

struct Criterion {
  enum class Unit : std::uint8_t { share, epochs, number };

  ColumnName name;
  std::string_view label;
  /// A share is better when it is higher, and the others when they are lower.
  Unit unit;
  double (*of_run)(const RunResult&);
  /// Empty where the variant has no such figure.
  std::optional<Spread> (*of_variant)(const VariantResult&);

  /// Lower is better.
  [[nodiscard]] double cost(double value) const { return unit == Unit::share ? -value : value; }
  [[nodiscard]] double cost(const VariantResult& variant) const;
};

const Criterion& criterion(ColumnName name);

/// Whether the same loss means the same in every variant.
bool share_a_loss(const Plan& plan);

/// The columns of results. Each has one more digit if its two best figures would otherwise read the same.
std::vector<ResultColumn> score_columns(const Plan& plan, const std::vector<VariantResult>& variants);

/// The columns that only count: seeds, diverged runs and parameters.
std::vector<ResultColumn> count_columns(const Plan& plan, const std::vector<VariantResult>& variants);

/// "30 seeds", or "11 to 12 seeds" if some variants have finished more than others.
std::string seeds_text(const std::vector<VariantResult>& variants);

}  // namespace mlp
