#include "analysis/baseline.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/simple_models.hpp"

namespace mlp {
namespace {

constexpr double kMargin = 0.05;
/// On data that can be classified exactly, a good fit has at most this share of the loss of guessing.
constexpr double kUnsureLoss = 0.45;
/// A class with fewer rows can be missed by luck.
constexpr double kFewestOfAClass = 5;

void set_reference(Level& level, double reference, FitMeasure measure) {
  const double guessing = level.guess.score(measure);
  level.reference = std::max(reference, guessing);
  // Even where a simple model gets every held-out row right, a network may miss a few by luck.
  const double luck = level.guess.standard_error(
      level.guess.part == &kTrainingRows ? level.reference : std::min(level.reference, 1 - kMargin), measure);
  // Where there is little to gain over guessing, the margin would swallow it.
  level.good = std::max(level.reference - kMargin - luck, (guessing + level.reference) / 2);
}

}  // namespace

Baseline::Baseline(const Trainer& trainer)
    : train{Guess(trainer, kTrainingRows)}, judged{Guess(trainer, judged_part(trainer.dataset()))} {
  const bool is_memorizable = trainer.dataset().train().count() <= kMemorizable;
  measure = train.guess.measure();
  const SimpleScores scores = score_simple_models(trainer, measure);
  // A linear model of many columns can learn its training rows by heart.
  linear = is_memorizable ? scores.linear_on_train : std::min(scores.linear_on_train, scores.linear_on_unseen);
  const bool is_trivial = is_memorizable || train.guess.loss == 0;
  has_signal = is_trivial || scores.has_signal;
  set_reference(train, is_trivial ? 1 : std::max(scores.neighbours_on_train, linear), measure);
  if (holds_rows_out()) {
    set_reference(judged, std::max(scores.neighbours_on_unseen, scores.linear_on_unseen), measure);
  } else {
    judged = train;
  }
}

Fit::Fit(Trainer& trainer, const Baseline& baseline)
    : train(baseline.train.guess.score_of(trainer, baseline.measure)),
      judged(baseline.holds_rows_out() ? baseline.judged.guess.score_of(trainer, baseline.measure) : train) {
  const Metrics now = trainer.metrics();
  const Guess& guess = baseline.judged.guess;
  has_signal = baseline.has_signal || (baseline.holds_rows_out() && judged >= guess.beyond_luck(baseline.measure));
  // Test rows that are too few to judge by can still deny a fit its name.
  if (now.test_loss && guess.part != &kTestRows)
    has_signal = has_signal && (now.test_accuracy ? now.test_accuracy >= guess.score(FitMeasure::accuracy) / 2
                                                  : now.test_loss <= guess.loss || guess.loss == 0);
  if (!has_signal) {
    is_underfit = train < baseline.train.guess.beyond_luck(baseline.measure);
    return;
  }
  if (baseline.measure == FitMeasure::balanced_accuracy) {
    const Tally tally = tally_of(trainer, *guess.part);
    const Size worst = tally.worst_class();
    misses_a_class =
        tally.rows[worst] >= kFewestOfAClass && 2 * tally.right[worst] < baseline.judged.reference * tally.rows[worst];
  }
  const bool falls_short = judged < baseline.judged.good || (judged < 1 && judged <= guess.score(baseline.measure));
  // Noisy training labels, or an unlucky draw of them, do not count against a network that does well on other rows.
  is_underfit = train < baseline.train.good && (falls_short || judged < baseline.judged.reference - kMargin / 2);
  is_unsure = !is_underfit && now.train_accuracy && baseline.train.reference == 1 && baseline.train.guess.loss > 0 &&
              now.train_loss > kUnsureLoss * baseline.train.guess.loss;
  is_underfit = is_underfit || is_unsure;
  const bool is_overconfident = now.*guess.part->loss > guess.loss && guess.loss > 0;
  is_overfit = !is_underfit && (falls_short || is_overconfident) && train - judged > kMargin;
  if (!is_overfit && judged <= guess.score(baseline.measure) && judged < 1) is_underfit = true;
}

Goal suggest_goal(const Experiment& experiment) {
  // Only the data and the loss matter, so a large network is not built for this.
  Experiment plain = experiment;
  plain.layers = {experiment.output()};
  plain.layers[0].inputs = plain.features.size();
  plain.weights.reset();
  plain.changes.clear();
  const Baseline baseline{Trainer(std::move(plain))};
  const Guess& guess = baseline.judged.guess;
  const bool on_test = guess.part == &kTestRows;
  const Guess& scored = on_test ? guess : baseline.train.guess;
  const double reference = std::min(baseline.train.reference, baseline.judged.reference);
  const double guessing = scored.score(baseline.measure);

  Goal goal;
  if (baseline.measure == FitMeasure::accuracy && on_test) {
    // The multiple of 5% that is at least 2.5% below the reference, at most 95%, and out of the reach of luck.
    const double percent = std::min(95.0, 5 * std::floor(20 * reference - 0.5));
    goal.level("testAccuracy") =
        std::min(100.0, std::max(percent, std::ceil(100 * guess.beyond_luck(baseline.measure)))) / 100;
  } else if (experiment.data.classes > 0 && experiment.data.train_count() <= kMemorizable) {
    // A handful of rows can all be just on the right side by luck, so the loss has to show that they are learned.
    goal.level(on_test ? "testLoss" : "trainLoss") = 0.01;
  } else {
    // Where classes are uneven, guessing meets any fair goal of accuracy. The loss that a classifier saves grows about
    // as the cube of the share of guessing's errors that it avoids.
    constexpr double kSlack = 0.02, kSlackOfClasses = 0.15, kMostOfGuessing = 0.85, kSmallestLoss = 1e-6;
    const double avoided = guessing < 1 ? std::max(0.0, reference - guessing) / (1 - guessing) : 1;
    const double share =
        experiment.data.classes > 0 ? 1 - std::pow(avoided, 3) + kSlackOfClasses : 1 - reference + kSlack;
    // Another seed draws other rows, whose loss of guessing may be lower.
    const double luck = experiment.data.classes > 0 ? 0 : scored.standard_error(0, FitMeasure::explained);
    const double most = std::max(0.5, kMostOfGuessing - luck);
    goal.level(on_test ? "testLoss" : "trainLoss") =
        rounded(std::clamp(scored.loss * std::min(share, most), kSmallestLoss, limits::kNumber));
  }
  return goal;
}

}  // namespace mlp
