#pragma once

#include "analysis/comparison/plan.hpp"
#include "analysis/comparison/run_result.hpp"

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
  /// The training loss and the test loss, which is empty without test rows. A run that has ended keeps its last.
  std::vector<SpreadAtEpoch> loss, test_loss;
  /// Null for a measure that the data does not have.
  Record<MeasureName, std::optional<Spread>> final;
  /// At the end: the share of wrong answers, or for a regression the root mean square error in the user's units.
  std::optional<Spread> train_error, test_error;
  /// Whether its typical run does no better than one that ignores the inputs. Then it cannot win.
  bool guesses;
  std::vector<SeedMetrics> runs;
};

enum class ColumnName : std::uint8_t {
  converged,
  epochs,
  testAccuracy,
  testLoss,
  testError,
  trainAccuracy,
  trainLoss,
  trainError,
  p,
  seeds,
  diverged,
  parameters
};

struct ResultCell {
  std::string text;
  /// The middle half of the seeds, or the interval of a share that converged. It may be empty.
  std::string range;
  /// From 0 to 1: the share that converged, or else its rank in the column, which one wild figure cannot distort.
  double merit = 0;
};

struct ResultColumn {
  ColumnName name;
  std::string_view label, help;
  /// One for each variant.
  std::vector<ResultCell> cells;
};

/// The results as the page and the command print them. It has every number that the verdict quotes.
struct ResultTable {
  std::string caption;
  std::vector<ResultColumn> columns;
};

/// From paired tests, on the seeds that both variants of each pair have finished.
struct Verdict {
  bool clear;
  std::optional<std::string> best;
  std::string sentence;
  /// The column that the variants are ranked by. Null if they have no measure in common.
  std::optional<ColumnName> measure;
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
  ResultTable table;
  std::vector<VariantResult> variants;
};

/// The statistics of the runs that have finished, with each run's metrics if `with_runs`.
ComparisonResult summarize(const Plan& plan, const RunResults& results, bool with_runs);

/// A run's score at its end. A diverged run counts as the worst possible.
double final_score(const Measure& measure, const RunResult& run);

/// Ranks the variants by the table's columns, and adds one with the p-values.
Verdict reach_verdict(const Plan& plan, const RunResults& results, const std::vector<VariantResult>& variants,
                      ResultTable& table);

}  // namespace mlp
