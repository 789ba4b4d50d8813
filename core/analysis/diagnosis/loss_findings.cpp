#include <algorithm>
#include <cmath>

#include "analysis/diagnosis/finders.hpp"
#include "analysis/trend.hpp"

namespace mlp {
namespace {

// Changes of the loss are measured in shares of the loss of guessing, so that they suit any data and loss.
constexpr double kLargeRise = 0.15, kLargeRiseIfPoor = 0.06;
constexpr Size kRisesOfUnstableRun = 3;
/// The loss still falls if it is below this share of what it was halfway through the run.
constexpr double kStillFalling = 0.97;
/// A loss has climbed once it exceeds its lowest by this factor, plus this margin.
constexpr double kClimbFactor = 1.3, kClimbMargin = 0.2;
/// Data is free of noise if a simple model predicts it this well.
constexpr double kCleanScore = 0.95;
/// A network knows its training rows by heart if it does this much better on them than a simple model can.
constexpr double kByHeart = 0.05;

/// Whether it is worth trying what any poor run may suffer from.
bool has_had_time(const Evidence& evidence) { return evidence.is_poor && !evidence.has_diverged(); }

/// What the loss does that a settled one does not, if anything.
std::string unrest_text(const Evidence& evidence) {
  const std::vector<double>& ahead = evidence.ahead;
  const double guessing = evidence.baseline.train.guess.loss;
  const auto [lowest, highest] = std::ranges::minmax(ahead);
  // Every mini-batch run jitters, and a healthy one spikes now and then, so it takes several large rises.
  const double large = (evidence.fit.is_underfit ? kLargeRiseIfPoor : kLargeRise) * guessing;
  Size rises = 0;
  for (Size step = 1; step < ahead.size(); ++step) rises += ahead[step] > ahead[step - 1] + large ? 1 : 0;
  const bool is_early_and_falling = evidence.now.epoch < Evidence::kFirstEpochJudged && ahead.back() < ahead.front();
  if ((rises >= kRisesOfUnstableRun && !is_early_and_falling && guessing > 0) || !std::isfinite(highest))
    return text(
        {"Over the next few epochs the loss swings between ", rough_text(lowest), " and ", rough_text(highest)});

  double best = evidence.trainer.experiment().changes.empty() ? evidence.starting_loss : kUnbounded;
  for (const Metrics& point : evidence.history) best = std::min(best, point.train_loss.value_or(best));
  const double halfway =
      evidence.history.empty() ? 0 : evidence.history[(evidence.history.size() - 1) / 2].train_loss.value_or(0);
  const bool still_falls = rises == 0 && ahead.back() < kStillFalling * halfway;
  if (!evidence.fit.is_underfit || still_falls || !(lowest > kClimbFactor * best + kClimbMargin * guessing)) return {};
  return text({"The loss has climbed from ", rough_text(best), " to ", rough_text(ahead.front())});
}

}  // namespace

Found find_diverged(const Evidence& evidence) {
  if (!evidence.has_diverged()) return {};
  const Settings& settings = evidence.current.settings;
  Remedies remedies(evidence);
  if (evidence.now.epoch == 0)
    return suspect(true, {"The network's values overflow before any training."}, remedies.usual_init());
  const std::string when = text({"In epoch ", evidence.now.epoch, " the numbers overflowed, at a learning rate of ",
                                 settings.learning_rate, "; you see the state before that."});
  if (settings.l2 > 0 && evidence.penalty_explodes()) {
    return suspect(
        true,
        {when, " The L2 penalty drove it: at this rate it throws each weight past zero, further than it started."},
        remedies.weaken_penalties().lower_rate());
  }
  // Weights that start too large are a suspect of their own, and then a lower rate only hides the cause.
  if (std::ranges::max(evidence.start_ratios) > kUnusualRate) remedies.usual_init();
  return suspect(true, {when}, remedies.lower_rate().clip().use_adam());
}

Found find_unstable(const Evidence& evidence) {
  if (evidence.ahead.empty() || evidence.now.epoch == 0) return {};
  const std::string unrest = unrest_text(evidence);
  if (unrest.empty()) return {};
  return suspect(true, {unrest, ", at a learning rate of ", evidence.current.settings.learning_rate, "."},
                 Remedies(evidence).lower_rate().larger_batches().in_general().clip());
}

Found find_stuck(const Evidence& evidence) {
  if (!has_had_time(evidence)) return {};
  Remedies remedies(evidence);
  remedies.in_general().all_inputs();
  if (has_low_rate(evidence.current.settings)) remedies.raise_rate();
  remedies.lower_rate_if_high().more_units().new_seed().use_adam();
  return suspect(
      evidence.is_held_back && evidence.fit.has_signal && has_levelled_off(evidence.trainer, evidence.baseline),
      {"The loss has levelled off while the network ", evidence.shortfall_text(), "."}, remedies);
}

Found find_overfitting(const Evidence& evidence) {
  const Fit& fit = evidence.fit;
  const Baseline& baseline = evidence.baseline;
  const Metrics* best = evidence.before_overfitting();
  const bool has_memorized_noise = !fit.has_signal && !fit.is_underfit && baseline.holds_rows_out();
  // With few rows the simple models do no better, so a wide gap is no evidence by itself. It is still worth a trial.
  constexpr double kWideGap = 0.2;
  const bool has_gap = !fit.is_good() && !fit.is_underfit && fit.train - fit.judged > kWideGap;
  if (evidence.has_diverged() || (best == nullptr && !fit.is_overfit && !has_memorized_noise && !has_gap)) return {};
  // On clean data the fine detail is real, and a penalty that would smooth noise away would wipe it out too.
  const bool is_clean = baseline.train.reference > kCleanScore;
  Remedies remedies(evidence);
  if (is_clean) remedies.more_data();
  remedies.add_penalty("l2", is_clean ? 0.001 : 0.01, is_clean ? 0.01 : 0.1).stop_early().more_data();
  remedies.add_dropout().add_penalty("l1", 0.003, 0.03).fewer_units();

  const PartOfData& part = *baseline.judged.guess.part;
  const bool is_evident =
      best != nullptr || (fit.is_overfit && fit.has_signal && evidence.now.epoch >= Evidence::kFirstEpochJudged);
  const bool is_by_heart = fit.train > std::min(kCleanScore, baseline.train.reference + kByHeart);
  const char* meaning = is_by_heart ? ". It is memorizing its training data." : ".";
  const auto loss_at = [](const Metrics& point, const PartOfData& rows) {
    return rough_text((point.*rows.loss).value_or(kUnbounded));
  };
  if (best != nullptr) {
    return suspect(is_evident,
                   {"Since epoch ", best->epoch, " the ", part.name, " loss has risen from ", loss_at(*best, part),
                    " to ", loss_at(evidence.now, part), " while the training loss fell to ",
                    loss_at(evidence.now, kTrainingRows), meaning},
                   remedies);
  }
  if (fit.judged >= baseline.judged.good) {
    return suspect(is_evident,
                   {"The ", part.name, " loss is ", loss_at(evidence.now, part), ", where guessing gives ",
                    rough_text(baseline.judged.guess.loss), " and the training loss is ",
                    loss_at(evidence.now, kTrainingRows), meaning},
                   remedies);
  }
  return suspect(
      is_evident,
      {"It ", evidence.score_text(fit.train, baseline.measure, kTrainingRows), ", but ",
       fit.judged > 0 ? percent_text(fit.judged) : "none", " on the ", part.name, " ", row_word(evidence.trainer),
       "s, where a simple model reaches ", percent_text(baseline.judged.reference), meaning},
      remedies);
}

Found find_unfinished(const Evidence& evidence) {
  if (!has_had_time(evidence)) return {};
  return suspect(false, {"It needs more epochs."},
                 Remedies(evidence).train_longer().in_general().raise_rate().use_adam());
}

Found find_small_steps(const Evidence& evidence) {
  if (!has_had_time(evidence)) return {};
  return suspect(false,
                 {"At a learning rate of ", evidence.current.settings.learning_rate,
                  " the steps are too small to get there in time."},
                 Remedies(evidence).raise_rate().in_general().use_adam());
}

Found find_large_steps(const Evidence& evidence) {
  if (!has_had_time(evidence)) return {};
  return suspect(false,
                 {"At a learning rate of ", evidence.current.settings.learning_rate, " and batches of ",
                  evidence.current.settings.batch_size, ", the steps are too large for this network and data."},
                 Remedies(evidence).lower_rate().larger_batches());
}

Found find_slow_optimizer(const Evidence& evidence) {
  if (!has_had_time(evidence)) return {};
  return suspect(false,
                 {evidence.current.settings.optimizer->label,
                  " uses one learning rate for all weights, and here it pays to give each its own."},
                 Remedies(evidence).use_adam());
}

}  // namespace mlp
