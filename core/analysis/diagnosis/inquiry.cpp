#include "analysis/diagnosis/inquiry.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/diagnosis/remedies.hpp"
#include "base/random.hpp"
#include "experiment/experiment.hpp"

namespace mlp {
namespace {

// The arithmetic of one training in the trials. A core does about 2e10 in a second.
/// Below this, there is time for twice the seeds.
constexpr double kTinyWork = 2e7;
/// A run that has long been on its plateau is not trained for longer than this.
constexpr double kQuickWork = 2.5e8;
/// Beyond this the data is sampled, and then the epochs are cut.
constexpr double kMostWork = 2e9;
constexpr double kCostlyWork = 1e10;

constexpr Size kSeeds = 5, kFewestRows = 1000, kMostCells = 1'000'000;
/// No shorter training shows whether a remedy works.
constexpr double kFewestEpochs = 20, kFewestUpdates = 200;
/// Enough for most remedies to show their effect.
constexpr double kEnoughEpochs = 300, kEnoughUpdates = 3000;
/// The share of the loss of guessing that a network which is sure of its answers saves.
constexpr double kSure = 0.9;

double updates_of_epoch(const Experiment& experiment) {
  return std::ceil(static_cast<double>(experiment.data.train_count()) /
                   static_cast<double>(experiment.settings.batch_size));
}

double fewest_epochs(const Experiment& experiment) {
  return std::max(kFewestEpochs, kFewestUpdates / updates_of_epoch(experiment));
}

/// Keeps `count` rows, drawn at random, and among them one of each class and one training row.
void keep_sample(DataSpec& data, Size count) {
  constexpr double kLeastTestShare = 0.2;
  if (data.table) {
    std::vector<std::uint32_t> order(data.count);
    Random(0, Stream::split).permute(order);
    const auto is_training = [&](Size row) { return data.split.empty() || data.split[row] == Part::train; };
    std::vector<bool> seen(std::max<Size>(data.classes, 1));
    for (Size place = 0, front = 0; place < order.size(); ++place) {
      const Size label = data.classes > 0 ? static_cast<Size>(data.table->targets[order[place]]) : 0;
      if (seen[label] || !is_training(order[place])) continue;
      seen[label] = true;
      std::swap(order[front++], order[place]);
    }
    order.resize(count);
    auto table = std::make_shared<Examples>(data.table->rows(order), std::vector<double>(count));
    std::vector<Part> split;
    for (Size row = 0; row < count; ++row) {
      table->targets[row] = data.table->targets[order[row]];
      if (!data.split.empty()) split.push_back(data.split[order[row]]);
    }
    data.table = std::move(table);
    data.count = count;
    if (!split.empty()) return data.fix_split(std::move(split));
  }
  data.count = count;
  if (data.test_fraction > 0 && data.validation_fraction < 1 - 2 * kLeastTestShare)
    data.test_fraction = std::max(data.test_fraction, kLeastTestShare);
}

/// The first epoch in the history at which the loss was about as low as it is now.
Epoch start_of_plateau(const Evidence& evidence) {
  constexpr double kAboutAsLow = 1.05;
  for (const Metrics& point : evidence.trainer.history().points()) {
    if (point.train_loss <= kAboutAsLow * evidence.now.train_loss.value_or(0)) return point.epoch;
  }
  return evidence.now.epoch;
}

void plan_trials(const Evidence& evidence, const InquiryRequest& request, Inquiry& inquiry) {
  Experiment tried = evidence.current;
  const double whole = work_of_epoch(tried);
  const double enough = std::clamp(kMostWork / whole, fewest_epochs(tried),
                                   std::max(kEnoughEpochs, kEnoughUpdates / updates_of_epoch(tried)));
  auto epochs = static_cast<double>(request.epochs.whole(std::max(evidence.now.epoch, static_cast<Epoch>(enough)), 0));
  if (evidence.is_held_back && evidence.now.status == Status::training) {
    constexpr double kTimesThePlateau = 4;
    epochs = std::min(
        epochs, std::max(kQuickWork / whole,
                         std::max(kEnoughEpochs, kTimesThePlateau * static_cast<double>(start_of_plateau(evidence)))));
  }

  DataSpec& data = tried.data;
  const auto count = static_cast<double>(data.count);
  const double affordable = std::min(count * kMostWork / (whole * std::max(epochs, 1.0)),
                                     static_cast<double>(kMostCells) / static_cast<double>(data.inputs));
  const double rows = std::max(affordable, static_cast<double>(kFewestRows));
  // A sample that is not much smaller saves too little to be worth its error.
  if (2 * rows < count) {
    keep_sample(data, inquiry.rows.emplace(static_cast<Size>(rows)));
    // As many updates as on all of the data, if there is time for them.
    epochs *= count / rows;
  }
  const double work = work_of_epoch(tried);
  epochs = std::min(epochs, std::max(fewest_epochs(tried), kMostWork / work));
  inquiry.epochs = static_cast<Epoch>(epochs);
  inquiry.seeds = epochs * work < kTinyWork ? 2 * kSeeds : kSeeds;
  inquiry.is_costly = epochs * work > kCostlyWork;
  inquiry.experiment = to_json(tried);
}

/// Whether a run in which nothing is evident falls so far short that a cause is worth looking for.
bool is_far_short(const Evidence& evidence) {
  constexpr double kFarShort = 0.13;
  const Level& level = evidence.baseline.judged;
  const double room = level.reference - level.guess.score(evidence.baseline.measure);
  return !evidence.fit.has_signal || evidence.fit.is_unsure || evidence.fit.misses_a_class ||
         level.reference - evidence.fit.judged > kFarShort * room;
}

/// On hard data, undoing the cause may not be enough without a better optimizer or a larger network as well.
void add_pairs(const Evidence& evidence, std::vector<Candidate>& candidates) {
  if (candidates.empty() || candidates[0].role != CandidateRole::specific) return;
  for (Candidate& partner : Remedies(evidence).use_adam().more_units().take()) {
    const Candidate& first = candidates[0];
    const char* key = partner.label == "Use Adam" ? "optimizer" : "layers";
    const bool clashes = first.change.contains(key) && first.change[key] != evidence.json[key];
    if (partner.role != CandidateRole::specific || clashes) continue;
    Candidate pair{text({first.label, ", and ", as_clause(partner.label)}), first.change, CandidateRole::paired};
    pair.change[key] = partner.change[key];
    candidates.push_back(std::move(pair));
  }
}

/// Remedies are scored by what the run lacks: right answers, or else a low loss.
void set_target(const Evidence& evidence, Inquiry& inquiry) {
  const Fit& fit = evidence.fit;
  const Level& level = evidence.baseline.judged;
  const Guess& guess = level.guess;
  const bool answers_well =
      fit.has_signal && !evidence.has_diverged() && fit.judged >= level.good && evidence.current.data.classes > 0;
  const bool lacks_low_loss = answers_well && (fit.is_unsure || !fit.is_underfit);
  inquiry.measure = lacks_low_loss ? FitMeasure::loss : evidence.baseline.measure;
  const double guessing = guess.score(inquiry.measure);
  inquiry.has_diverged = evidence.has_diverged();
  inquiry.score =
      inquiry.has_diverged ? guessing : std::max(guessing, guess.score_of(evidence.trainer, inquiry.measure));
  inquiry.shown = lacks_low_loss ? (evidence.now.*guess.part->loss).value_or(0) : fit.judged;
  inquiry.shortfall = evidence.shortfall_text();
  inquiry.target =
      lacks_low_loss ? (fit.is_underfit || fit.is_overfit ? kSure * std::pow(fit.judged, 4) : 0) : level.reference;
  if (const Metrics* best = evidence.before_overfitting();
      best != nullptr && (lacks_low_loss || inquiry.measure == FitMeasure::explained))
    inquiry.target =
        std::max(lacks_low_loss ? 0 : inquiry.target, 1 - (best->*guess.part->loss).value_or(0) / guess.loss);
  // A third of the way to the target counts as help, and here that has to be more than luck.
  if (!fit.has_signal) inquiry.target = guessing + 3 * (guess.beyond_luck(inquiry.measure) - guessing);
}

}  // namespace

double work_of_epoch(const Experiment& experiment) {
  // An update costs a few operations for each parameter, and as much again in calls on a small network.
  constexpr double kPerUpdate = 1500, kPerParameter = 4, kTrainingCost = 3;
  const auto per_row = static_cast<double>(work_per_row(Network(experiment.layers)));
  return kTrainingCost * per_row * static_cast<double>(experiment.data.train_count()) +
         updates_of_epoch(experiment) * (kPerUpdate + kPerParameter * experiment.parameters());
}

Inquiry inquire(Run& run, const InquiryRequest& request) {
  const Evidence evidence(run.trainer, run.baseline());
  Inquiry inquiry{.suspects = suspects_of(evidence),
                  .epoch = evidence.now.epoch,
                  .is_poor = evidence.has_diverged() || (evidence.fit.is_underfit && evidence.fit.has_signal),
                  .is_held_back = evidence.is_held_back};
  const bool is_evident = std::ranges::any_of(inquiry.suspects, &Suspect::is_evident);
  const bool has_had_time = evidence.now.epoch >= Evidence::kFirstEpochJudged || evidence.now.status == Status::stopped;
  // A loss that swings does no harm to a run that ends well, and no trial could show a gain.
  const bool is_well = evidence.fit.is_good() && !evidence.has_diverged() && evidence.before_overfitting() == nullptr;
  if (is_well || !(is_evident || (has_had_time && is_far_short(evidence))) || inquiry.suspects.empty()) return {};
  for (Suspect& suspect : inquiry.suspects) {
    if (suspect.is_evident && inquiry.is_poor) add_pairs(evidence, suspect.candidates);
    for (Candidate& candidate : suspect.candidates)
      candidate.change = with_whole_data(std::move(candidate.change), evidence.current.data);
  }
  const auto is_made = [&](const Change& made) {
    return made.epoch > 0 && made.epoch <= inquiry.epoch && made.alters_training();
  };
  if (std::ranges::any_of(run.trainer.experiment().changes, is_made))
    inquiry.restarts = Remedies(evidence).start_again().take();
  set_target(evidence, inquiry);
  plan_trials(evidence, request, inquiry);
  return inquiry;
}

}  // namespace mlp
