#include "analysis/comparison/summary.hpp"

#include <algorithm>

#include "analysis/baseline.hpp"
#include "analysis/comparison/statistics.hpp"

namespace mlp {
namespace {

using Runs = std::vector<const RunResult*>;

template <class Value>
Spread spread_of(const Runs& runs, Value value) {
  if (runs.empty()) return {};
  std::vector<double> values;
  for (const RunResult* run : runs) values.push_back(value(*run));
  std::ranges::sort(values);
  return {if_finite(quantile(values, 0.25)), if_finite(quantile(values, 0.5)), if_finite(quantile(values, 0.75))};
}

/// A diverged run counts as the worst possible.
std::optional<Spread> final_spread(const Measure& measure, const DataSpec& data, const Runs& runs) {
  if ((measure.on_test && data.test_count() == 0) || (measure.is_accuracy && data.classes == 0)) return {};
  const double worst = measure.is_accuracy ? 0 : kUnbounded;
  return spread_of(runs, [&](const RunResult& run) {
    return run.metrics.status == Status::diverged ? worst : (run.metrics.*measure.of).value_or(worst);
  });
}

VariantResult summarize_variant(const Plan& plan, const RunResults& results, Size index, bool with_runs) {
  const auto& [name, experiment] = plan.variants[index];
  VariantResult variant{.name = name, .parameters = experiment.parameters()};
  Runs runs;
  std::vector<double> epochs;
  for (Size seed = 0; seed < plan.seeds; ++seed) {
    const auto& result = results[seed * plan.variants.size() + index];
    if (!result) continue;
    runs.push_back(&*result);
    if (result->metrics.status == Status::converged) epochs.push_back(static_cast<double>(result->metrics.epoch));
    if (result->metrics.status == Status::diverged) ++variant.diverged;
    if (with_runs) variant.runs.push_back({experiment.seed + static_cast<std::int64_t>(seed), {result->metrics}});
  }
  std::ranges::sort(epochs);
  const auto share_of = [&](auto count) {
    return static_cast<double>(count) / static_cast<double>(std::max<Size>(runs.size(), 1));
  };
  const auto [low, high] = wilson_interval(epochs.size(), runs.size());
  variant.finished = runs.size();
  variant.converged = {share_of(epochs.size()), low, high};
  if (!epochs.empty()) variant.median_epochs = quantile(epochs, 0.5);

  constexpr Size kCurvePoints = 100;
  for (const Epoch epoch : spaced_epochs(plan.epochs, kCurvePoints)) {
    const auto count = std::ranges::upper_bound(epochs, static_cast<double>(epoch)) - epochs.begin();
    variant.converged_by.push_back({epoch, share_of(count)});
  }
  for (Size at = 0; at < plan.checkpoints.size(); ++at) {
    const Spread losses = spread_of(runs, [&](const RunResult& run) { return run.losses[at]; });
    variant.loss.push_back({plan.checkpoints[at], {losses}});
  }
  for (const Measure& measure : kMeasures)
    variant.final.emplace_back(measure.name, final_spread(measure, experiment.data, runs));
  return variant;
}

}  // namespace

Goal suggest_goal(const Experiment& experiment) {
  const Dataset dataset = experiment.dataset();
  const Baseline baseline(experiment, dataset);
  const bool has_test = dataset.test().count() > 0;
  Goal goal;
  if (experiment.data.classes > 0 && has_test) {
    // The multiple of 5% that is at least 2.5% below what nearest neighbours reach, and at most 95%.
    goal.level("testAccuracy") = std::min(95.0, 5 * std::floor(20 * baseline.reachable() - 0.5)) / 100;
  } else if (experiment.data.classes > 0 && baseline.reachable() == 1) {
    // A handful of rows can all be just on the right side by luck, so the loss has to show that they are learned.
    goal.level("trainLoss") = 0.01;
  } else {
    constexpr double kSlack = 1.02, kSmallestLoss = 1e-6;
    const double loss = std::max(kSmallestLoss, baseline.guessing_loss() * (kSlack - baseline.reachable()));
    const double scale = std::pow(10.0, 1 - std::floor(std::log10(loss)));
    goal.level(has_test ? "testLoss" : "trainLoss") = std::ceil(loss * scale) / scale;
  }
  return goal;
}

ComparisonResult summarize(const Plan& plan, const RunResults& results, bool with_runs) {
  ComparisonResult summary{.seeds = plan.seeds,
                           .epochs = plan.epochs,
                           .total = plan.runs(),
                           .has_goal = plan.has_goal(),
                           .dropped_weights = plan.dropped_weights,
                           .grid = plan.grid,
                           .verdict = reach_verdict(plan, results)};
  for (Size index = 0; index < plan.variants.size(); ++index) {
    summary.variants.push_back(summarize_variant(plan, results, index, with_runs));
    summary.finished += summary.variants.back().finished;
  }
  return summary;
}

}  // namespace mlp
