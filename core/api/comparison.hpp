#pragma once

#include "analysis/comparison/summary.hpp"
#include "analysis/inspection/picture.hpp"

namespace mlp::api {

/// A comparison under way. Any number of copies may each do some of its runs, and one collect their records.
struct Comparison {
  Plan plan;
  RunResults results;

  /// The run that this copy is working on.
  Size current = 0;
  std::unique_ptr<Trainer> trainer;
  std::vector<double> losses;
};

struct RecordRequest {
  /// With it, the record has the network's surface, this many cells wide.
  Given<Size> side{};
};

struct RunRecord {
  Size run;
  Metrics metrics;
  /// The training loss at each epoch of the comparison's loss curve.
  std::vector<double> losses;
  Omittable<Surface> surface;
};

struct FinishedRun {
  Given<Size> run;
  Given<Metrics> metrics;
  Given<std::vector<double>> losses;
};

struct SummaryRequest {
  /// Whether to list each run's metrics.
  bool runs = true;
};

std::unique_ptr<Comparison> create_comparison(const Given<ComparisonSpec>& spec);
double count_runs(Comparison& comparison);
/// Works on a run, and returns true once it has ended.
bool advance_run(Comparison& comparison, double run, double work);
/// The record of the run that has just ended.
RunRecord record_run(Comparison& comparison, const RecordRequest& request);
void add_run(Comparison& comparison, const FinishedRun& record);
ComparisonResult summary(Comparison& comparison, const SummaryRequest& request);
Experiment experiment_of_run(Comparison& comparison, const Given<Size>& run);

}  // namespace mlp::api
