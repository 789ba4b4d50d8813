#pragma once

#include "analysis/comparison/plan.hpp"

namespace mlp {

/// By run number; empty where a run has not finished.
using RunResults = std::vector<std::optional<RunResult>>;
/// The name of one of kMeasures.
using MeasureName = std::string_view;

/// The median and the quartiles. Each is null where diverged runs reach it.
struct Spread {
  std::optional<double> low, median, high;
};

struct SpreadAtEpoch {
  Epoch epoch;
  Merged<Spread> spread;
};

struct ShareAtEpoch {
  Epoch epoch;
  double share;
};

/// With Wilson's 95% interval.
struct EstimatedShare {
  double share, low, high;
};

struct SeedMetrics {
  std::int64_t seed;
  Merged<Metrics> metrics;
};

struct VariantResult {
  std::string name;
  double parameters;
  Size finished;
  EstimatedShare converged;
  /// Over the runs that converged.
  std::optional<double> median_epochs;
  Size diverged;
  std::vector<ShareAtEpoch> converged_by;
  /// The training loss. A run that has converged keeps its last.
  std::vector<SpreadAtEpoch> loss;
  /// Null for a measure that the data does not have.
  Record<MeasureName, std::optional<Spread>> final;
  std::vector<SeedMetrics> runs;
};

/// From paired tests, on the seeds that both variants of each pair have finished.
struct Verdict {
  bool clear;
  std::optional<std::string> best;
  std::string sentence;
};

struct ComparisonResult {
  Size seeds;
  Epoch epochs;
  Size finished, total;
  bool has_goal;
  /// Whether weights set by hand were left out, since they would give every seed the same start.
  bool dropped_weights;
  std::optional<VariantGrid> grid;
  Verdict verdict;
  std::vector<VariantResult> variants;
};

/// The statistics of the runs that have finished, with each run's metrics if `with_runs`.
ComparisonResult summarize(const Plan& plan, const RunResults& results, bool with_runs);

Verdict reach_verdict(const Plan& plan, const RunResults& results);

/// A goal that a network which fits this data as well as it can be fitted would meet.
Goal suggest_goal(const Experiment& experiment);

}  // namespace mlp
