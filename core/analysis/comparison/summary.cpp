#include "analysis/comparison/summary.hpp"

#include <algorithm>

#include "analysis/comparison/criteria.hpp"
#include "analysis/comparison/statistics.hpp"

namespace mlp {
namespace {

using Runs = std::vector<const RunResult*>;

Spread spread_of(std::vector<double> values) {
  if (values.empty()) return {};
  std::ranges::sort(values);
  return {if_finite(quantile(values, 0.25)), if_finite(quantile(values, 0.5)), if_finite(quantile(values, 0.75))};
}

Spread spread_of(const Runs& runs, const auto& value) {
  std::vector<double> values(runs.size());
  for (Size index = 0; index < runs.size(); ++index) values[index] = value(*runs[index]);
  return spread_of(std::move(values));
}

std::optional<Spread> final_spread(const Measure& measure, const DataSpec& data, const Runs& runs) {
  if ((measure.on_test && !data.has_test()) || (measure.is_accuracy && data.classes == 0)) return {};
  return spread_of(runs, [&](const RunResult& run) { return final_score(measure, run); });
}

/// Runs that met a goal speak for their variant, since a share of good runs is worth having even if most get stuck.
bool only_guesses(Runs runs, const DataSpec& data) {
  const auto has_converged = [](const RunResult* run) { return run->metrics.status == Status::converged; };
  const bool any_converged = std::ranges::any_of(runs, has_converged);
  std::erase_if(runs, [&](const RunResult* run) {
    return any_converged ? !has_converged(run) : run->metrics.status == Status::diverged;
  });
  const std::optional<double> skill = spread_of(runs, [](const RunResult& run) { return run.skill; }).median;
  return skill && is_guessing(*skill, data);
}

VariantResult summarize_variant(const Plan& plan, const RunResults& results, Size index, bool with_runs) {
  const Experiment& experiment = plan.variants[index].experiment;
  const bool has_test = experiment.data.has_test();
  VariantResult variant{.name = plan.variants[index].name, .parameters = experiment.parameters()};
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
    if (!has_test) continue;
    const Spread test_losses = spread_of(runs, [&](const RunResult& run) { return run.test_losses[at]; });
    variant.test_loss.push_back({plan.checkpoints[at], {test_losses}});
  }
  for (const Measure& measure : kMeasures)
    variant.final.emplace_back(measure.name, final_spread(measure, experiment.data, runs));
  variant.train_error = spread_of(runs, criterion(ColumnName::trainError).of_run);
  if (has_test) variant.test_error = spread_of(runs, criterion(ColumnName::testError).of_run);
  variant.guesses = only_guesses(runs, experiment.data);
  return variant;
}

}  // namespace

double final_score(const Measure& measure, const RunResult& run) {
  const double worst = measure.is_accuracy ? 0 : kUnbounded;
  return run.metrics.status == Status::diverged ? worst : (run.metrics.*measure.of).value_or(worst);
}

ComparisonResult summarize(const Plan& plan, const RunResults& results, bool with_runs) {
  ComparisonResult summary{.seeds = plan.seeds,
                           .epochs = plan.epochs,
                           .total = plan.runs(),
                           .has_goal = plan.has_goal(),
                           .dropped_weights = plan.dropped_weights,
                           .grid = plan.grid};
  for (Size index = 0; index < plan.variants.size(); ++index) {
    summary.variants.push_back(summarize_variant(plan, results, index, with_runs));
    summary.finished += summary.variants.back().finished;
  }
  ResultTable& table = summary.table;
  table.caption = text({"Medians over ", seeds_text(summary.variants), ", of up to ",
                        count_text(static_cast<double>(plan.epochs), "epoch"), " each"});
  table.columns = score_columns(plan, summary.variants);
  summary.verdict = reach_verdict(plan, results, summary.variants, table);
  std::ranges::move(count_columns(plan, summary.variants), std::back_inserter(table.columns));
  return summary;
}

}  // namespace mlp
