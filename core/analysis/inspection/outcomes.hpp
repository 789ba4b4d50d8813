#pragma once

#include "analysis/run.hpp"

namespace mlp {

struct OutcomesRequest {
  /// By default the test rows, if there are any.
  Given<Part> side{};
};

/// In the user's units.
struct RegressionOutcomes {
  /// The actual and predicted values of up to 1,500 rows.
  Table pairs;
  double root_mean_square;
  std::optional<double> r_squared;
};

struct Outcomes {
  Epoch epoch;
  Part side;
  /// The rows of that side, and how many of them were counted: a sample, for a very large network and table.
  Size count, counted;
  /// [actual class][predicted class]
  std::optional<Table> confusion;
  /// For each class, the share of its rows that were answered rightly, or null if it has no rows. Empty in regression.
  std::vector<std::optional<double>> recall;
  std::optional<RegressionOutcomes> regression;
};

/// What the network answers for one row of a pass: a class, or a number in the user's units.
double answer_of(const Trainer& trainer, const Pass& pass, Size row);

/// The network's answers beside the right ones.
Outcomes describe_outcomes(Run& run, const OutcomesRequest& request);

}  // namespace mlp
