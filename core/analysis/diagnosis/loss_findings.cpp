#include <algorithm>

#include "analysis/diagnosis/finding.hpp"
#include "analysis/trend.hpp"

namespace mlp {
namespace {

// Changes of the loss are measured in shares of the loss of guessing, so that they suit any data and loss.
constexpr double kLargeRise = 0.15, kLargeRiseIfPoor = 0.06;
constexpr Size kRisesOfUnstableRun = 3;
/// The loss still falls if it is below this share of what it was halfway through the run.
constexpr double kStillFalling = 0.97;
/// A loss has climbed once it exceeds its best by this factor, plus this margin.
constexpr double kClimbFactor = 1.3, kClimbMargin = 0.2;
constexpr double kTestClimbFactor = 1.2, kTestClimbMargin = 0.15;
/// Data is free of noise if nearest neighbours predict it this well.
constexpr double kCleanQuality = 0.95;

std::string loss_text(double loss) { return std::isfinite(loss) ? number_text(loss, 2) : "overflow"; }

}  // namespace

std::string shortfall_text(const Evidence& evidence) {
  const std::string own = percent_text(evidence.baseline.quality(evidence.now));
  const std::string possible = percent_text(evidence.baseline.reachable());
  if (!evidence.now.train_accuracy)
    return text({"explains ", own, " of the variation, where about ", possible, " is possible"});
  if (evidence.baseline.is_good(*evidence.now.train_accuracy)) return "is barely sure of its answers";
  return text({"gets ", own, " of the training points right, where about ", possible, " is possible"});
}

Found find_diverged(const Evidence& evidence) {
  if (evidence.now.status != Status::diverged) return {};
  const Settings& settings = evidence.trainer.settings();
  Remedies remedies(evidence.trainer);
  if (evidence.now.epoch == 0) {
    return finding({"The starting weights are so large that the network's values overflow before any training."},
                   remedies.usual_init().standardize_if_large());
  }
  const std::string when =
      text({"In epoch ", evidence.now.epoch, " the numbers overflowed; you see the state before that"});
  if (settings.l2 > 0 && evidence.penalty_explodes()) {
    return finding({when,
                    ". The L2 penalty drove it: at this learning rate it throws each weight past zero, further "
                    "than it started."},
                   remedies.weaken_penalties().lower_rate());
  }
  return finding({when, ". The learning rate of ", settings.learning_rate,
                  " drove it: each step overshot by more than the one before."},
                 remedies.standardize_if_large().lower_rate().use_adam());
}

Found find_unstable(const Evidence& evidence) {
  const std::vector<double>& ahead = evidence.ahead;
  if (ahead.empty() || evidence.now.epoch == 0) return {};
  const double guessing = evidence.baseline.guessing_loss();
  const auto [lowest, highest] = std::ranges::minmax(ahead);
  const auto unstable = [&](std::initializer_list<Phrase> seen) {
    return finding({text(seen), ". The steps are too large to settle."},
                   Remedies(evidence.trainer).standardize_if_large().lower_rate().larger_batches());
  };

  // Every mini-batch run jitters, and a healthy one spikes now and then, so it takes several large rises.
  const double large = (evidence.is_poor ? kLargeRiseIfPoor : kLargeRise) * guessing;
  Size rises = 0;
  for (Size step = 1; step < ahead.size(); ++step) rises += ahead[step] > ahead[step - 1] + large ? 1 : 0;
  const bool is_early_and_falling = evidence.now.epoch < Evidence::kFirstEpochJudged && ahead.back() < ahead.front();
  if ((rises >= kRisesOfUnstableRun && !is_early_and_falling) || !std::isfinite(highest)) {
    return unstable(
        {"Over the next few epochs the loss swings between ", loss_text(lowest), " and ", loss_text(highest)});
  }
  double best = kUnbounded;
  for (const Metrics& point : evidence.history) best = std::min(best, point.train_loss.value_or(best));
  const double level = std::min(best, guessing);
  const double halfway =
      evidence.history.empty() ? 0 : evidence.history[(evidence.history.size() - 1) / 2].train_loss.value_or(0);
  const bool still_falls = rises == 0 && ahead.back() < kStillFalling * halfway;
  if (evidence.is_poor && std::isfinite(best) && !still_falls &&
      lowest > kClimbFactor * level + kClimbMargin * guessing) {
    return unstable({"The loss has climbed to ", loss_text(ahead.front()),
                     best < guessing ? ", from " : ", where guessing gives ", loss_text(level)});
  }
  return {};
}

Found find_stuck(const Evidence& evidence) {
  if (!evidence.is_held_back || !has_levelled_off(evidence.trainer, evidence.baseline)) return {};
  Remedies remedies(evidence.trainer);
  remedies.all_inputs().raise_rate_if_low().standardize_if_large().more_units().use_adam().new_seed();
  Finding stuck = finding({"The loss has levelled off while the network ", shortfall_text(evidence),
                           ". It may be in a local minimum, or have too few units."},
                          remedies);
  // The narrowest layer is the likeliest to be too narrow.
  if (const auto hidden = evidence.trainer.experiment().hidden(); !hidden.empty()) {
    stuck.layer = static_cast<Size>(std::ranges::min_element(hidden, {}, &LayerSpec::units) - hidden.begin());
    stuck.units.emplace();
  }
  return stuck;
}

Found find_overfitting(const Evidence& evidence) {
  const Metrics& now = evidence.now;
  if (!now.test_loss || !now.train_loss || evidence.history.empty()) return {};
  const auto test_loss = [](const Metrics& point) { return point.test_loss.value_or(kUnbounded); };
  const Metrics& best = *std::ranges::min_element(evidence.history, {}, test_loss);
  // The rise must be large, since one misplaced test point makes the loss creep up for ever even on clean data.
  // It must also show in two measurements, so that a single spike does not count.
  const double noticeable = kTestClimbMargin * evidence.baseline.guessing_loss();
  const double lately = std::min(*now.test_loss, test_loss(evidence.history.back()));
  const bool test_rose = lately > kTestClimbFactor * test_loss(best) + noticeable;
  if (!test_rose || *now.train_loss >= best.train_loss.value_or(0)) return {};
  // On clean data the fine detail is real, and a penalty that would smooth noise away would wipe it out too.
  const bool is_clean = evidence.baseline.reachable() > kCleanQuality;
  Remedies remedies(evidence.trainer);
  if (is_clean) remedies.more_data();
  remedies.add_penalty(is_clean ? 0.001 : 0.01).more_data().fewer_units();
  return finding({"Since epoch ", best.epoch, " the test loss has risen from ", loss_text(test_loss(best)), " to ",
                  loss_text(*now.test_loss), " while the training loss fell to ", loss_text(*now.train_loss),
                  ". It is learning its training points by heart."},
                 remedies);
}

}  // namespace mlp
