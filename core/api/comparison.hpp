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
  std::unique_ptr<Run> run;
  RunResult so_far;
};

struct RecordRequest {
  /// With it, the record has the network's surface, this many cells wide. Pictures have none.
  Given<Size> side{};
};

struct RunRecord {
  Size run;
  Merged<RunResult> result;
  Omittable<Surface> surface;
};

struct FinishedRun {
  Given<Size> run;
  Given<Metrics> metrics;
  Given<std::vector<double>> losses, test_losses, errors;
  double skill = 0;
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

/// Draws a run's data and weights. Data that cannot be encoded is refused here.
inline void begin_run(Comparison& comparison, const Given<Size>& number) {
  auto& [plan, results, current, run, so_far] = comparison;
  // The last run's memory is freed before the next one's is taken.
  run.reset();
  so_far = {};
  current = number.count({}, 0, plan.runs() - 1);
  run = std::make_unique<Run>(plan.experiment_of(current));
}

/// Works on the run that was begun, and returns true once it has ended.
inline bool advance_run(Comparison& comparison, double work) {
  auto& [plan, results, current, run, so_far] = comparison;
  const auto allowed = static_cast<Work>(work);
  while (run && so_far.losses.size() < plan.checkpoints.size()) {
    Trainer& trainer = run->trainer;
    if (!trainer.advance(plan.checkpoints[so_far.losses.size()], allowed) || !trainer.measure(allowed)) return false;
    add_checkpoint(so_far, trainer);
  }
  return true;
}

/// The record of the run that has just ended.
inline RunRecord record_run(Comparison& comparison, const RecordRequest& request) {
  auto& [plan, results, current, run, so_far] = comparison;
  if (!run || so_far.losses.size() < plan.checkpoints.size()) throw Refusal("", "no run has just ended");
  conclude(so_far, *run);
  RunRecord record{current, {so_far}, std::nullopt};
  if (request.side.present() && !run->trainer.experiment().data.image)
    record.surface.emplace(draw_surface(run->trainer, run->plane(), request.side.count({}, 2, 64), {})).margins.clear();
  return record;
}

inline void add_run(Comparison& comparison, const FinishedRun& record) {
  // A record is the core's own, and may hold losses beyond float32 that a Field would refuse.
  RunResult result{metrics_from(record.metrics.json()), unchecked_numbers(record.losses.json()),
                   unchecked_numbers(record.test_losses.json()), unchecked_numbers(record.errors.json()), record.skill};
  const Plan& plan = comparison.plan;
  const Size run = record.run.count({}, 0, plan.runs() - 1);
  const bool has_test = plan.variants[run % plan.variants.size()].experiment.data.has_test();
  if (result.losses.size() != plan.checkpoints.size() || result.errors.size() != 2 ||
      result.test_losses.size() != (has_test ? plan.checkpoints.size() : 0)) {
    throw Refusal("", "this record is of another comparison");
  }
  comparison.results[run] = std::move(result);
}

inline ComparisonResult summary(Comparison& comparison, const SummaryRequest& request) {
  return summarize(comparison.plan, comparison.results, request.runs);
}

inline Experiment experiment_of_run(Comparison& comparison, const Given<Size>& run) {
  return comparison.plan.experiment_of(run.count({}, 0, comparison.plan.runs() - 1));
}

}  // namespace mlp::api
