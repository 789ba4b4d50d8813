#include "analysis/diagnosis/trials.hpp"

#include <algorithm>

#include "experiment/choices.hpp"

namespace mlp {
namespace {

// Gains are shares of the way from the unchanged setting to the target.
/// A remedy helps from this gain on, and from the second it ends the search.
constexpr double kHelps = 1.0 / 3, kCures = 0.85;
/// A remedy that gains less than this on its first seeds is not tried on the rest.
constexpr double kHopeless = 0.15;
constexpr Size kSeedsOfScreening = 2;
/// A seed succeeds if it goes this far from the run's score to the target, and comes this close to it.
constexpr double kSucceeds = 0.7, kNearTarget = 0.06;
/// No target counts as closer than this, so that noise is not taken for a gain.
constexpr double kLeastGap = 0.05;
/// All trials together may cost as much as this many trainings of the unchanged setting.
constexpr double kMostTrainings = 300;

}  // namespace

Trials::Trials(Inquiry inquiry, ControlNames fixed) : inquiry_(std::move(inquiry)), fixed_(std::move(fixed)) {
  if (inquiry_.suspects.empty()) return;
  base_ = read_experiment(Field(inquiry_.experiment));
  allowance_ = kMostTrainings * work_of_epoch(base_) * static_cast<double>(inquiry_.epochs);
  for (const bool of_pairs : {false, true}) {
    for (const Suspect& suspect : inquiry_.suspects) {
      bool is_specific = false;
      for (const Candidate& candidate : suspect.candidates) {
        if (candidate.role != CandidateRole::other_strength)
          is_specific = candidate.role != CandidateRole::general && candidate.role != CandidateRole::seed;
        if (of_pairs == (candidate.role == CandidateRole::paired))
          attempts_.push_back({&suspect, &candidate, is_specific});
      }
    }
  }
}

bool Trials::advance(Work work) {
  try {
    if (!trainer_ && !start_next()) return true;
  } catch (const Refusal&) {
    // On another seed's rows, or on standardized ones, a typed feature may not be finite.
    record({inquiry_.score, inquiry_.shown, true});
    return false;
  }
  Trainer& trainer = *trainer_;
  if (!trainer.advance(until_, work) || !trainer.measure(work)) return false;

  const Guess guess(trainer, judged_part(trainer.dataset()));
  const Metrics end = trainer.metrics();
  const double score = guess.score_of(trainer, inquiry_.measure), guessing = guess.score(inquiry_.measure);
  const bool has_diverged = end.status == Status::diverged;
  const Outcome outcome{has_diverged ? guessing : std::max(score, guessing),
                        inquiry_.measure == FitMeasure::loss ? (end.*guess.part->loss).value_or(guess.loss) : score,
                        has_diverged};
  part_ = guess.part->name;
  record(outcome);
  return false;
}

void Trials::record(const Outcome& outcome) {
  if (unchanged_.size() == inquiry_.seeds) {
    attempts_[next_].outcomes.push_back(outcome);
  } else {
    unchanged_.push_back(outcome);
    if (unchanged_.size() == inquiry_.seeds) note_failures();
  }
  trainer_.reset();
}

double Trials::progress() const {
  return static_cast<double>(next_) / static_cast<double>(std::max<Size>(attempts_.size(), 1));
}

void Trials::start(Experiment experiment, Size seed) {
  // Weights that were given belong to the run's own seed, as they do on the page.
  if (seed > 0) experiment.weights.reset();
  experiment.seed = (experiment.seed + static_cast<std::int64_t>(seed)) % limits::kWhole;
  const bool is_longer =
      unchanged_.size() == inquiry_.seeds && attempts_[next_].candidate->role == CandidateRole::longer;
  until_ = is_longer ? longer_epochs() : inquiry_.epochs;
  allowance_ -= work_of_epoch(experiment) * static_cast<double>(until_);
  trainer_ = std::make_unique<Trainer>(std::move(experiment));
}

Epoch Trials::longer_epochs() const {
  constexpr Epoch kTimes = 4, kLeast = 200;
  return std::max(kTimes * inquiry_.epochs, kLeast);
}

void Trials::note_failures() {
  const double gap = std::max(kLeastGap, inquiry_.target - inquiry_.score);
  const double enough = std::max(inquiry_.score + kSucceeds * gap,
                                 inquiry_.target - kNearTarget * (inquiry_.measure == FitMeasure::loss ? 3 : 1));
  // Where the training rows are fitted, another seed's better score is only a luckier draw of rows.
  for (Size seed = 0; seed < unchanged_.size(); ++seed) {
    if (unchanged_[seed].score < enough || (seed > 0 && !inquiry_.is_poor)) failing_.push_back(seed);
  }
  // If the run's own seed does well this time, there is nothing for a remedy to mend.
  if (failing_.empty() || failing_[0] != 0) next_ = attempts_.size();
}

bool Trials::is_local_minimum() const {
  constexpr Size kOneIn = 5;
  // A loss that is still falling is in no minimum, and the seed is only to blame if most others do better.
  if (!inquiry_.is_held_back) return mostly_succeeds();
  return kOneIn * (inquiry_.seeds - failing_.size()) >= inquiry_.seeds;
}

double Trials::gain_of(const std::vector<Outcome>& outcomes) const {
  double gained = 0, gap = 0;
  for (Size index = 0; index < outcomes.size(); ++index) {
    const double before = unchanged_[failing_[index]].score;
    gained += outcomes[index].score - before;
    // The target was measured on the run's own rows, and where they are fitted the gap is small beside a seed's luck.
    gap += std::max(kLeastGap, inquiry_.target - (inquiry_.is_poor ? before : inquiry_.score));
  }
  return gained / gap;
}

Size Trials::helped(const std::vector<Outcome>& outcomes) const {
  Size count = 0;
  for (Size index = 0; index < outcomes.size(); ++index)
    count += outcomes[index].score > unchanged_[failing_[index]].score ? 1 : 0;
  return count;
}

double Trials::gain_for(const Suspect& suspect) const {
  if (suspect.finding.kind == FindingKind::stuck) return is_local_minimum() ? 1 : 0;
  double best = 0;
  for (const Attempt& attempt : attempts_) {
    if (attempt.suspect == &suspect && attempt.is_specific) best = std::max(best, attempt.gain);
  }
  return best;
}

bool Trials::is_worth_trying(const Attempt& attempt) const {
  const Suspect& suspect = *attempt.suspect;
  if (attempt.candidate->role == CandidateRole::paired) return cause() == nullptr;
  if (!attempt.is_specific) return gain_for(suspect) > 0;
  if (suspect.is_evident) return true;
  // On the few seeds that fail, any change at all may help by luck.
  if (mostly_succeeds() && attempt.candidate->role != CandidateRole::longer) return false;
  return std::none_of(inquiry_.suspects.data(), &suspect,
                      [&](const Suspect& earlier) { return gain_for(earlier) >= kCures; });
}

/// The experiment with the remedy made as the page would make it, unless it is barred or refused.
std::optional<Experiment> Trials::prepare(Attempt& attempt) const {
  Json change = attempt.candidate->change;
  if (inquiry_.rows && change.contains("data")) {
    Json sample = inquiry_.experiment["data"];
    for (const char* key : {"standardize", "validationFraction"}) {
      if (change["data"].contains(key)) sample[key] = change["data"][key];
    }
    change["data"] = std::move(sample);
  }
  try {
    Revision revision = Choices(base_, fixed_).revise(Field(change));
    attempt.is_barred = !revision.overruled.empty();
    const bool is_same = revision.changed.empty() && attempt.candidate->role != CandidateRole::longer;
    // A change that forces another setting aside is no longer a change of one thing.
    std::erase(revision.displaced, "weights");
    if (!attempt.is_barred && !is_same && revision.displaced.empty()) return std::move(revision.experiment);
  } catch (const Refusal&) {
    return {};
  }
  return {};
}

bool Trials::start_next() {
  if (inquiry_.suspects.empty()) return false;
  if (unchanged_.size() < inquiry_.seeds) {
    start(base_, unchanged_.size());
    return true;
  }
  for (; next_ < attempts_.size(); ++next_, remedied_.reset()) {
    Attempt& attempt = attempts_[next_];
    const CandidateRole role = attempt.candidate->role;
    const Size seeds = role == CandidateRole::longer ? 1 : failing_.size();
    if (attempt.outcomes.empty()) {
      if (is_worth_trying(attempt)) remedied_ = prepare(attempt);
      if (!remedied_ || role == CandidateRole::seed) continue;
      // Several suspects can share a remedy.
      for (Size earlier = 0; earlier < next_ && attempt.outcomes.empty(); ++earlier) {
        if (attempts_[earlier].candidate->label == attempt.candidate->label)
          attempt.outcomes = attempts_[earlier].outcomes;
      }
      if (attempt.outcomes.empty() &&
          work_of_epoch(*remedied_) * static_cast<double>(seeds * inquiry_.epochs) > allowance_)
        continue;
    }
    const Size done = attempt.outcomes.size();
    if (done < seeds && remedied_ && !(done == kSeedsOfScreening && gain_of(attempt.outcomes) < kHopeless)) {
      start(*remedied_, failing_[done]);
      return true;
    }
    const double gain = gain_of(attempt.outcomes);
    // One seed is all that more epochs are tried on, so they have to do the whole job.
    if (gain >= (role == CandidateRole::longer ? kCures : kHelps) && 2 * helped(attempt.outcomes) > done)
      attempt.gain = gain;
  }
  return false;
}

}  // namespace mlp
