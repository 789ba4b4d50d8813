#include "analysis/comparison/summary.hpp"

#include <algorithm>

#include "analysis/comparison/statistics.hpp"
#include "analysis/yardstick.hpp"

namespace mlp {
namespace {

using Runs = std::vector<const Outcome*>;

Json finite_or_null(double value) { return std::isfinite(value) ? Json(value) : Json(); }

/// The median and the quartiles.
template <class Value>
void add_spread(Json& json, const Runs& runs, Value value) {
  std::vector<double> values;
  for (const Outcome* run : runs) values.push_back(value(*run));
  std::ranges::sort(values);
  for (const auto& [key, share] : {std::pair{"low", 0.25}, {"median", 0.5}, {"high", 0.75}}) {
    json[key] = values.empty() ? Json() : finite_or_null(quantile(values, share));
  }
}

Json loss_curve(const Plan& plan, const Runs& runs) {
  Json curve = Json::array();
  for (Size index = 0; index < plan.checkpoints.size(); ++index) {
    add_spread(curve.emplace_back(object({{"epoch", plan.checkpoints[index]}})), runs,
               [&](const Outcome& run) { return run.losses[index]; });
  }
  return curve;
}

/// A diverged run counts as the worst possible.
Json final_spread(const Experiment& experiment, const Runs& runs) {
  Json spread = Json::object();
  for (const Measure& measure : kMeasures) {
    Json& entry = spread[measure.name];
    if ((measure.on_test && experiment.data.test_count() == 0) || (measure.is_accuracy && experiment.data.classes == 0))
      continue;
    const double worst = measure.is_accuracy ? 0 : kUnbounded;
    add_spread(entry, runs, [&](const Outcome& run) {
      return run.metrics.status == Status::diverged ? worst : (run.metrics.*measure.of).value_or(worst);
    });
  }
  return spread;
}

Json summarize_variant(const Plan& plan, const Outcomes& outcomes, Size index, bool with_runs) {
  const Experiment& experiment = plan.variants[index].experiment;
  Runs runs;
  Json listed = Json::array();
  std::vector<double> epochs;
  Size diverged = 0;
  for (Size seed = 0; seed < plan.seeds; ++seed) {
    const auto& outcome = outcomes[seed * plan.variants.size() + index];
    if (!outcome) continue;
    runs.push_back(&*outcome);
    if (outcome->metrics.status == Status::converged) epochs.push_back(static_cast<double>(outcome->metrics.epoch));
    if (outcome->metrics.status == Status::diverged) ++diverged;
    if (with_runs) {
      listed.emplace_back(object({{"seed", experiment.seed + static_cast<std::int64_t>(seed)}}))
          .update(to_json(outcome->metrics));
    }
  }
  std::ranges::sort(epochs);
  const auto share_of = [&](auto count) {
    return static_cast<double>(count) / static_cast<double>(std::max<Size>(runs.size(), 1));
  };
  const Interval interval = wilson_interval(epochs.size(), runs.size());

  Json json = object({
      {"name", plan.variants[index].name},
      {"parameters", experiment.parameters()},
      {"finished", runs.size()},
      {"converged", object({{"share", share_of(epochs.size())}, {"low", interval.low}, {"high", interval.high}})},
      {"medianEpochs", epochs.empty() ? Json() : Json(quantile(epochs, 0.5))},
      {"diverged", diverged},
  });
  constexpr Size kCurvePoints = 100;
  json["convergedBy"] = list_of(spaced_epochs(plan.epochs, kCurvePoints), [&](Epoch epoch) {
    const auto count = std::ranges::upper_bound(epochs, static_cast<double>(epoch)) - epochs.begin();
    return object({{"epoch", epoch}, {"share", share_of(count)}});
  });
  json["loss"] = loss_curve(plan, runs);
  json["final"] = final_spread(experiment, runs);
  json["runs"] = std::move(listed);
  return json;
}

}  // namespace

double final_loss(const Metrics& metrics) {
  if (metrics.status == Status::diverged) return kUnbounded;
  return metrics.test_loss.value_or(metrics.train_loss.value_or(kUnbounded));
}

Goal suggest_goal(const Experiment& experiment) {
  const Dataset dataset = experiment.dataset();
  const Yardstick yardstick(experiment, dataset);
  const bool has_test = dataset.test().count() > 0;
  Goal goal;
  if (experiment.data.classes > 0 && has_test) {
    goal.level("testAccuracy") = std::min(95.0, 5 * std::floor(20 * yardstick.reachable() - 0.5)) / 100;
  } else if (experiment.data.classes > 0 && yardstick.reachable() == 1) {
    // A handful of rows can all be just on the right side by luck, so the loss has to show that they are learned.
    goal.level("trainLoss") = 0.01;
  } else {
    const double loss = std::max(1e-6, yardstick.guessing_loss() * (1.02 - yardstick.reachable()));
    const double scale = std::pow(10.0, 1 - std::floor(std::log10(loss)));
    goal.level(has_test ? "testLoss" : "trainLoss") = std::ceil(loss * scale) / scale;
  }
  return goal;
}

Json summarize(const Plan& plan, const Outcomes& outcomes, bool with_runs) {
  Json json = object({
      {"seeds", plan.seeds},
      {"epochs", plan.epochs},
      {"finished", std::ranges::count_if(outcomes, [](const auto& outcome) { return outcome.has_value(); })},
      {"total", plan.runs()},
      {"hasGoal", plan.has_goal()},
      {"droppedWeights", plan.dropped_weights},
      {"grid", plan.grid},
      {"verdict", reach_verdict(plan, outcomes)},
      {"variants", Json::array()},
  });
  for (Size index = 0; index < plan.variants.size(); ++index) {
    json["variants"].push_back(summarize_variant(plan, outcomes, index, with_runs));
  }
  return json;
}

}  // namespace mlp
