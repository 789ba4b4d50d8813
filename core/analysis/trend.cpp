#include "analysis/trend.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mlp {
namespace {

constexpr Size kFewestPoints = 4;

double lowest_loss(std::span<const Metrics> points) {
  double lowest = kUnbounded;
  for (const Metrics& point : points) lowest = std::min(lowest, point.train_loss.value_or(kUnbounded));
  return lowest;
}

/// In terms of the rows that the fit is judged on, and in the user's units.
std::string regression_text(Trainer& trainer, const Guess& guess, double explained) {
  // The root mean square of the errors. The loss is their mean square, or half of it, in the network's units.
  const double loss_of_unit_error = trainer.experiment().loss->of_guessing(std::array{0.0}, std::array{1.0}, false);
  const double loss = (trainer.metrics().*guess.part->loss).value_or(0);
  const double error = std::sqrt(loss / loss_of_unit_error) * trainer.dataset().target_scale().deviation;
  const auto& name = trainer.experiment().data.names.target;
  const std::string off = text({"on the ", guess.part->name, " ", row_word(trainer), "s, ", name ? *name : "it",
                                " is typically off by ", rough_text(error)});
  // Unlike a count of points, this share never quite reaches 1, even for an exact fit.
  explained = std::round(1e4 * explained) / 1e4;
  if (explained <= 0 || guess.loss == 0) return text({off, ", where guessing is off by ", rough_text(guess.deviation)});
  return text({off, ", which explains ", percent_text(explained), " of the variance"});
}

std::string fit_text(Trainer& trainer, const Baseline& baseline, const Fit& fit) {
  const Guess& guess = baseline.judged.guess;
  if (baseline.measure == FitMeasure::explained) return regression_text(trainer, guess, fit.judged);
  const PartOfData& part = trainer.dataset().test().count() > 0 ? kTestRows : *guess.part;
  std::string words = text({percent_text((trainer.metrics().*part.accuracy).value_or(0)), " of the ", part.name, " ",
                            row_word(trainer), "s are right"});
  if (baseline.measure != FitMeasure::balanced_accuracy || fit.judged == 1) return words;
  return text({words, fit.is_good() ? ", and " : ", but ", worst_class_text(trainer, tally_of(trainer, part), part)});
}

const char* verdict_text(const Fit& fit) {
  if (fit.is_good()) return " at a good fit";
  if (fit.is_underfit || fit.misses_a_class) return " at a poor fit";
  return fit.has_signal ? " at a fit that does not generalize to new data"
                        : " with no sign that it beats guessing on new data";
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
  return early - late <= kShareOfGuessing * baseline.train.guess.loss + kShareOfLoss * early;
}

std::string worst_class_text(const Trainer& trainer, const Tally& tally, const PartOfData& part) {
  const Size worst = tally.worst_class();
  const double right = tally.right[worst], rows = tally.rows[worst];
  const bool is_sample =
      std::reduce(tally.rows.begin(), tally.rows.end()) < static_cast<double>(part.of(trainer.dataset()).count());
  return text({right == 0 ? "none" : number_text(right), " of the ", rows, " ", part.name, " ", row_word(trainer),
               rows == 1 ? "" : "s", " of class ", trainer.experiment().data.class_names()[worst],
               is_sample ? " in a sample" : ""});
}

Trend describe_trend(Run& run) {
  using enum TrendState;
  Trainer& trainer = run.trainer;
  const Metrics now = trainer.metrics();
  Trend trend{.state = ready, .good_fit = false, .guessing = {run.guess().loss}};
  if (now.train_accuracy) trend.guessing.accuracy = run.guess().score(FitMeasure::accuracy);
  const auto told = [&](TrendState state, std::initializer_list<Phrase> sentence) {
    trend.state = state;
    trend.sentence = text(sentence);
    return trend;
  };

  if (now.status == Status::diverged) {
    if (now.epoch == 0) return told(diverged, {"Diverged at once: the network's values overflow before any training."});
    return told(diverged, {"Diverged at epoch ", now.epoch,
                           ": the numbers grew too large to hold. You see the last state before that."});
  }
  const bool was_set = has_given_weights(trainer.experiment(), now.epoch);
  if (now.epoch == 0 && !was_set && now.status == Status::training) {
    const PartOfData& part = judged_part(trainer.dataset());
    const std::optional<double> accuracy = now.*part.accuracy;
    if (!accuracy) return told(ready, {"Not trained yet."});
    // The curve's level of guessing is that of the training rows.
    const std::string judged = percent_text(Guess(trainer, part).score(FitMeasure::accuracy));
    const std::string drawn = percent_text(trend.guessing.accuracy.value_or(0));
    return told(ready, {"Not trained yet, so its ", percent_text(*accuracy),
                        " right is only chance: always guessing the commonest class gets ", judged,
                        judged == drawn ? "" : text({" (", drawn, " of the training ", row_word(trainer), "s)"}), "."});
  }

  const Baseline& baseline = run.baseline();
  const Fit fit(trainer, baseline);
  trend.good_fit = fit.is_good();
  const std::string result = fit_text(trainer, baseline, fit);
  if (now.status == Status::converged)
    return told(converged, {"Converged: the goal was met at epoch ", now.epoch, ", and ", result, "."});
  if (now.status == Status::stopped) {
    const auto best = trainer.best();
    if (!best || !best->is_restored)
      return told(stopped, {"Stopped at epoch ", now.epoch, ", as was set: ", result, "."});
    return told(stopped, {"Stopped early at epoch ", now.epoch, ", and went back to epoch ", best->epoch,
                          ", which had the lowest validation loss: ", result, "."});
  }
  if (was_set) return told(ready, {"With the weights as they were set, ", result, "."});
  if (!has_levelled_off(trainer, baseline)) {
    // Such a run may be diverging, and so cannot be said to learn.
    const bool is_far_off = now.train_loss > 2 * run.guess().loss && !fit.is_good();
    return told(learning,
                {is_far_off ? "Training, with a loss far above that of guessing: " : "Learning: ", result, "."});
  }
  return told(levelled, {"The loss has levelled off", verdict_text(fit),
                         trainer.settings().goal.is_set() ? ", short of the goal: " : ": ", result, "."});
}

}  // namespace mlp
