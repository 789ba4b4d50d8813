#include "analysis/trend.hpp"

#include <algorithm>

namespace mlp {
namespace {

constexpr Size kFewestPoints = 4;

double lowest_loss(std::span<const Metrics> points) {
  double lowest = kUnbounded;
  for (const Metrics& point : points) lowest = std::min(lowest, point.train_loss.value_or(kUnbounded));
  return lowest;
}

std::string fit_text(const Metrics& now, const Baseline& baseline) {
  if (now.test_accuracy) return text({percent_text(*now.test_accuracy), " of the test points are right"});
  if (now.train_accuracy) return text({percent_text(*now.train_accuracy), " of the training points are right"});
  // Unlike a count of points, this share never quite reaches 1, even for an exact fit.
  const double explained = std::round(1e4 * baseline.quality(now)) / 1e4;
  return text({"it explains ", percent_text(explained), " of the variation in the training data"});
}

/// Whether the weights at this epoch were set or loaded, and not trained since.
bool has_given_weights(const Experiment& experiment, Epoch epoch) {
  const auto sets_them = [&](const Change& made) { return made.epoch == epoch && made.weights; };
  return (epoch == 0 && experiment.weights) || std::ranges::any_of(experiment.changes, sets_them);
}

}  // namespace

std::span<const Metrics> recent_history(const Trainer& trainer) {
  Epoch since = 0;
  for (const Change& made : trainer.experiment().changes) {
    if (made.epoch <= trainer.epoch() && (made.alters_training() || made.empty())) since = made.epoch;
  }
  const auto& points = trainer.history().points();
  return {std::ranges::upper_bound(points, since, {}, &Metrics::epoch), points.end()};
}

bool has_levelled_off(const Trainer& trainer, const Baseline& baseline) {
  const std::span<const Metrics> points = recent_history(trainer);
  if (points.size() < kFewestPoints) return false;
  const double early = lowest_loss(points.first(points.size() / 2));
  const double late = lowest_loss(points.subspan(points.size() / 2));
  // On separable data the loss halves for ever, so a gain also has to matter beside the loss of guessing.
  constexpr double kShareOfGuessing = 0.003, kShareOfLoss = 0.02;
  return early - late <= kShareOfGuessing * baseline.guessing_loss() + kShareOfLoss * early;
}

Trend describe_trend(Run& run) {
  using enum TrendState;
  Trainer& trainer = run.trainer;
  const Baseline& baseline = run.baseline();
  const Metrics now = trainer.metrics();
  const bool good = baseline.is_good(now);
  const std::string fit = fit_text(now, baseline);
  const auto trend = [&](TrendState state, std::initializer_list<Phrase> sentence) {
    return Trend{state, good, text(sentence)};
  };

  if (now.status == Status::diverged) {
    if (now.epoch == 0)
      return trend(diverged, {"Diverged at once: the starting weights are so large that the outputs overflow."});
    return trend(diverged, {"Diverged at epoch ", now.epoch,
                            ": the numbers grew too large to hold, usually because the learning rate is too high. "
                            "You see the last state before that."});
  }
  if (now.status == Status::converged)
    return trend(converged, {"Converged: the goal was met at epoch ", now.epoch, ", and ", fit, "."});
  if (now.status == Status::stopped) {
    const auto best = trainer.best();
    if (!best || !best->is_restored) return trend(stopped, {"Stopped at epoch ", now.epoch, ", as set: ", fit, "."});
    return trend(stopped, {"Stopped early at epoch ", now.epoch, ", and went back to epoch ", best->epoch,
                           ", where the validation loss was lowest: ", fit, "."});
  }
  if (has_given_weights(trainer.experiment(), now.epoch))
    return trend(ready, {"With the weights as they were set, ", fit, "."});
  if (now.epoch == 0) return trend(ready, {"Not trained yet."});
  if (!has_levelled_off(trainer, baseline)) return trend(learning, {"Learning: ", fit, "."});
  return trend(levelled, {"The loss has levelled off at a ", good ? "good" : "poor", " fit",
                          trainer.settings().goal.is_set() ? ", short of the goal: " : ": ", fit, "."});
}

}  // namespace mlp
