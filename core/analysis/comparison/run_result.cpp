#include "analysis/comparison/run_result.hpp"

#include <cmath>

#include "analysis/inspection/outcomes.hpp"

namespace mlp {
namespace {

/// A diverged run counts as the worst possible.
double error_of(const Trainer& trainer, const Metrics& metrics, bool on_test) {
  const Experiment& experiment = trainer.experiment();
  const bool classifies = experiment.data.classes > 0;
  const auto& loss = on_test ? metrics.test_loss : metrics.train_loss;
  if (metrics.status == Status::diverged || !loss) return classifies ? 1 : kUnbounded;
  if (classifies) return 1 - (on_test ? metrics.test_accuracy : metrics.train_accuracy).value_or(0);
  // Guessing targets of variance 1 has a mean square error of 1, so this is the loss of that error.
  const double loss_per_square = experiment.loss->of_guessing(std::array{0.0}, std::array{1.0}, false);
  return std::sqrt(*loss / loss_per_square) * trainer.dataset().target_scale().deviation;
}

/// From the mean of the classes' recalls. That is 1 / classes for any answers that ignore the inputs, however uneven
/// the classes are.
double skill_in(const Table& confusion) {
  double recalls = 0, classes = 0;
  for (Size actual = 0; actual < confusion.shape(0); ++actual) {
    double rows = 0;
    for (Size predicted = 0; predicted < confusion.shape(1); ++predicted) rows += confusion(actual, predicted);
    if (rows == 0) continue;
    recalls += confusion(actual, actual) / rows;
    ++classes;
  }
  return classes > 1 ? (recalls - 1) / (classes - 1) : 1;
}

double skill_of(Run& run, const RunResult& result) {
  const Goal& goal = run.trainer.settings().goal;
  const bool on_test = goal.is_set() ? goal.uses_test() : run.trainer.dataset().test().count() > 0;
  if (result.errors[on_test ? 1 : 0] == 0) return 1;
  const Json side = on_test ? "test" : "train";
  const Outcomes outcomes = describe_outcomes(run, {{Field(side)}});
  if (outcomes.confusion) return skill_in(*outcomes.confusion);
  return outcomes.regression ? std::max(-1.0, outcomes.regression->r_squared.value_or(1)) : 0;
}

}  // namespace

void add_checkpoint(RunResult& result, Trainer& trainer) {
  const Metrics now = trainer.metrics();
  const bool has_diverged = now.status == Status::diverged;
  result.losses.push_back(has_diverged ? kUnbounded : now.train_loss.value_or(kUnbounded));
  if (trainer.dataset().test().count() == 0) return;
  result.test_losses.push_back(has_diverged ? kUnbounded : now.test_loss.value_or(kUnbounded));
}

void conclude(RunResult& result, Run& run) {
  result.metrics = run.trainer.metrics();
  result.errors = {error_of(run.trainer, result.metrics, false), error_of(run.trainer, result.metrics, true)};
  result.skill = result.metrics.status == Status::diverged ? 0 : skill_of(run, result);
}

bool is_guessing(double skill, const DataSpec& data) {
  // Chance moves a share of right answers both ways, but it seldom lifts R² above 0.
  constexpr double kOfClasses = 0.05, kOfNumbers = 0.01;
  return skill <= (data.classes > 0 ? kOfClasses : kOfNumbers);
}

}  // namespace mlp
