#pragma once

#include "analysis/comparison/summary.hpp"
#include "analysis/inspection/picture.hpp"
#include "api/as_json.hpp"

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

inline std::unique_ptr<Comparison> create_comparison(const Given<ComparisonSpec>& spec) {
  auto comparison = std::make_unique<Comparison>(read_plan(spec));
  comparison->results.resize(comparison->plan.runs());
  return comparison;
}

inline double count_runs(Comparison& comparison) { return static_cast<double>(comparison.plan.runs()); }

/// Works on a run, and returns true once it has ended.
inline bool advance_run(Comparison& comparison, double run, double work) {
  auto& [plan, results, current, trainer, losses] = comparison;
  if (!trainer || current != static_cast<Size>(run)) {
    current = static_cast<Size>(run);
    losses.clear();
    // The last run's memory is freed before the next one's is taken.
    trainer.reset();
    trainer = std::make_unique<Trainer>(plan.experiment_of(current));
  }
  const auto allowed = static_cast<Work>(work);
  while (losses.size() < plan.checkpoints.size()) {
    if (!trainer->advance(plan.checkpoints[losses.size()], allowed) || !trainer->measure(allowed)) return false;
    const Metrics now = trainer->metrics();
    losses.push_back(now.status == Status::diverged ? kUnbounded : now.train_loss.value_or(kUnbounded));
  }
  return true;
}

/// The record of the run that has just ended.
inline RunRecord record_run(Comparison& comparison, const RecordRequest& request) {
  const auto& [plan, results, current, trainer, losses] = comparison;
  if (!trainer || losses.size() < plan.checkpoints.size()) throw Refusal("", "no run has just ended");
  RunRecord record{current, trainer->metrics(), losses, std::nullopt};
  if (request.side.present()) {
    const InputPlane plane(trainer->experiment(), trainer->dataset(), Field());
    record.surface.emplace(draw_surface(*trainer, plane, request.side.count({}, 2, 64), {})).margins.clear();
  }
  return record;
}

inline void add_run(Comparison& comparison, const FinishedRun& record) {
  // A record is the core's own, and may hold losses beyond float32 that a Field would refuse.
  RunResult result{.metrics = metrics_from(record.metrics.json()), .losses = unchecked_numbers(record.losses.json())};
  if (result.losses.size() != comparison.plan.checkpoints.size())
    throw Refusal("", "this record is of another comparison");
  comparison.results[record.run.count({}, 0, comparison.plan.runs() - 1)] = std::move(result);
}

inline ComparisonResult summary(Comparison& comparison, const SummaryRequest& request) {
  return summarize(comparison.plan, comparison.results, request.runs);
}

inline Experiment experiment_of_run(Comparison& comparison, const Given<Size>& run) {
  return comparison.plan.experiment_of(run.count({}, 0, comparison.plan.runs() - 1));
}

}  // namespace mlp::api
