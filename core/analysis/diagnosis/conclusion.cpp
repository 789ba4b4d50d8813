// What the trials show, as findings.

#include <algorithm>

#include "analysis/diagnosis/evidence.hpp"
#include "analysis/diagnosis/trials.hpp"

namespace mlp {
namespace {

/// A more specific cause is named in place of a later one if its remedy gains this share of the best gain.
constexpr double kAboutAsGood = 0.7;
/// Within a finding, remedies that gain this share of the best one's gain keep their order, the most specific first.
constexpr double kAsGood = 0.9;
constexpr Size kMostOffered = 4;

std::string of_seeds_text(Size count, Size seeds) {
  return text({count, " of ", count_text(static_cast<double>(seeds), "seed")});
}

}  // namespace

std::string Trials::figure_text(const Outcome& outcome) const {
  if (outcome.has_diverged) return "diverging";
  if (inquiry_.measure == FitMeasure::loss) return rough_text(outcome.shown);
  return outcome.shown > 0 || inquiry_.measure != FitMeasure::explained ? percent_text(outcome.shown) : "none";
}

std::string Trials::measured_text(Epoch epochs) const {
  static constexpr std::array kNouns{" accuracy", " accuracy (counting each class alike)", " R²", " loss"};
  return text({part_, kNouns[static_cast<Size>(inquiry_.measure)], " after ",
               count_text(static_cast<double>(epochs), "epoch"),
               inquiry_.rows ? text({" on a sample of ", *inquiry_.rows, " examples"}) : ""});
}

Trial Trials::trial_of(std::vector<Outcome> before, std::vector<Outcome> after, Size helped) const {
  const bool is_loss = inquiry_.measure == FitMeasure::loss;
  // Of an even number, the worse of the two in the middle.
  const auto median = [&](std::vector<Outcome>& outcomes) {
    const auto worst = [&] {
      return std::ranges::min_element(outcomes, {}, [&](const Outcome& one) {
        return one.has_diverged ? -kUnbounded : (is_loss ? -one.shown : one.shown);
      });
    };
    for (Size dropped = (outcomes.size() - 1) / 2; dropped > 0; --dropped) outcomes.erase(worst());
    return *worst();
  };
  const Size seeds = after.size();
  const Outcome from = median(before), to = median(after);
  std::string sentence =
      text({is_loss ? "a loss of " : "", figure_text(to), inquiry_.measure == FitMeasure::explained ? " explained" : "",
            " instead of ", figure_text(from)});
  if (seeds > 1)
    sentence += text({", on ", of_seeds_text(helped, seeds), seeds < inquiry_.seeds ? " that failed" : ""});
  return {seeds,         helped,           from.shown,
          to.shown,      inquiry_.measure, inquiry_.epochs,
          inquiry_.rows, sentence,         measured_text(inquiry_.epochs)};
}

const Suspect* Trials::cause() const {
  double best = 0;
  for (const Suspect& suspect : inquiry_.suspects) best = std::max(best, std::min(1.0, gain_for(suspect)));
  for (const Suspect& suspect : inquiry_.suspects) {
    // If most seeds succeed, idle units are what a local minimum looks like, and not its cause.
    const FindingKind kind = suspect.finding.kind;
    const bool is_of_units =
        kind == FindingKind::dead_units || kind == FindingKind::saturated || kind == FindingKind::vanishing_gradient;
    if (mostly_succeeds() && is_of_units && !base_.weights) continue;
    if (best > 0 && gain_for(suspect) >= kAboutAsGood * best) return &suspect;
  }
  return nullptr;
}

Finding Trials::with_remedies(const Suspect& suspect) const {
  Finding finding = suspect.finding;
  const std::string successes = of_seeds_text(inquiry_.seeds - failing_.size(), inquiry_.seeds);
  if (finding.kind == FindingKind::stuck) {
    finding.title = inquiry_.is_held_back ? "Local minimum" : "An unlucky seed";
    finding.message = text({"The same settings succeed on ", successes, ".",
                            inquiry_.is_held_back ? " On this one the loss has levelled off at a poor fit." : ""});
  } else if (failing_.size() < inquiry_.seeds) {
    finding.message += text({" Unchanged, it succeeds on ", successes, "."});
  }

  // The best strength of each change that helped.
  std::vector<const Attempt*> helpful;
  std::optional<Remedy> other_seed;
  bool has_this_change = false;
  for (const Attempt& attempt : attempts_) {
    if (attempt.suspect != &suspect) continue;
    const auto& [label, change, role] = *attempt.candidate;
    has_this_change = has_this_change && role == CandidateRole::other_strength;
    if (role == CandidateRole::seed && !attempt.is_barred) {
      const auto best = std::ranges::max_element(unchanged_, {}, &Outcome::score);
      const std::int64_t seed = (base_.seed + (best - unchanged_.begin())) % limits::kWhole;
      other_seed = {"Use seed " + std::to_string(seed), change, trial_of({unchanged_[0]}, {*best}, 1)};
      other_seed->change["seed"] = seed;
    }
    if (attempt.gain == 0) continue;
    if (role == CandidateRole::longer) {
      finding.message = text({"With nothing changed, the ", measured_text(longer_epochs()), " is ",
                              figure_text(attempt.outcomes[0]), "."});
    } else if (!std::exchange(has_this_change, true)) {
      helpful.push_back(&attempt);
    } else if (kAsGood * attempt.gain > helpful.back()->gain) {
      helpful.back() = &attempt;
    }
  }

  std::vector<Outcome> before;
  before.reserve(failing_.size());
  for (const Size seed : failing_) before.push_back(unchanged_[seed]);
  while (!helpful.empty() && finding.remedies.size() < kMostOffered) {
    // What confirms the cause comes before what would help anyway.
    const auto worth = [](const Attempt* attempt) { return attempt->gain * (attempt->is_specific ? 1 : kAboutAsGood); };
    const double best = worth(*std::ranges::max_element(helpful, {}, worth));
    const auto next =
        std::ranges::find_if(helpful, [&](const Attempt* attempt) { return worth(attempt) >= kAsGood * best; });
    const Attempt& attempt = **next;
    finding.remedies.push_back({attempt.candidate->label, attempt.candidate->change,
                                trial_of(before, attempt.outcomes, helped(attempt.outcomes))});
    helpful.erase(next);
  }
  if (other_seed)
    finding.remedies.insert(mostly_succeeds() ? finding.remedies.begin() : finding.remedies.end(),
                            std::move(*other_seed));
  return finding;
}

/// For a run whose own seed does well in the trials.
Finding Trials::recovery() const {
  const auto evident = std::ranges::find_if(inquiry_.suspects, &Suspect::is_evident);
  const std::string reached = text({"the ", measured_text(inquiry_.epochs), " is ", figure_text(unchanged_[0]), "."});
  if (inquiry_.restarts.empty()) {
    if (inquiry_.epochs > inquiry_.epoch)
      return {.kind = FindingKind::slow, .title = "Still learning", .message = "With nothing changed, " + reached};
    return {.kind = FindingKind::unexplained,
            .title = "No cause found",
            .message = "The trouble does not show in a smaller trial: " + reached};
  }
  Finding finding =
      evident != inquiry_.suspects.end() ? evident->finding : Finding{.kind = FindingKind::stuck, .title = "Stuck"};
  finding.message += text({finding.message.empty() ? "" : " ", "With the present settings from the start, ", reached});
  const Candidate& restart = inquiry_.restarts[0];
  finding.remedies.push_back({restart.label, restart.change,
                              trial_of({{inquiry_.score, inquiry_.shown, inquiry_.has_diverged}}, {unchanged_[0]}, 1)});
  return finding;
}

std::string Trials::tried_text() const {
  std::string list;
  bool is_any_barred = false;
  for (const Attempt& attempt : attempts_) {
    is_any_barred = is_any_barred || attempt.is_barred;
    const std::string label = as_clause(attempt.candidate->label);
    if (!attempt.outcomes.empty() && attempt.candidate->role != CandidateRole::other_strength &&
        list.find(label) == std::string::npos)
      list += "; " + label;
  }
  return text({"None of these helped the ", measured_text(inquiry_.epochs), ": other seeds", list, ".",
               is_any_barred ? " What this exercise fixes was not tried." : ""});
}

std::vector<Finding> Trials::findings() const {
  if (inquiry_.suspects.empty()) return {};
  if (failing_.empty() || failing_[0] != 0) return {recovery()};
  std::vector<Finding> findings;
  const Suspect* named = cause();
  // The seed may be blamed only because the remedies for something evident are locked. Then that is named first.
  const bool comes_last = named != nullptr && named->finding.kind == FindingKind::stuck && !mostly_succeeds() &&
                          std::ranges::any_of(attempts_, [](const Attempt& attempt) {
                            return attempt.suspect->is_evident && attempt.is_specific && attempt.is_barred;
                          });
  if (named != nullptr && !comes_last) findings.push_back(with_remedies(*named));
  for (const Suspect& suspect : inquiry_.suspects) {
    const FindingKind kind = suspect.finding.kind;
    if (&suspect == named || kind == FindingKind::stuck) continue;
    // What is evident stays if its remedy helps too, or if it may not be tried.
    const bool is_barred = std::ranges::any_of(attempts_, [&](const Attempt& attempt) {
      return attempt.suspect == &suspect && attempt.is_specific && attempt.is_barred;
    });
    if (suspect.is_evident && (gain_for(suspect) > 0 || is_barred)) {
      Finding also = with_remedies(suspect);
      // One that the cause's own remedy mends is only its effect.
      const bool is_effect = !also.remedies.empty() && !findings.empty() && !findings[0].remedies.empty() &&
                             also.remedies[0].label == findings[0].remedies[0].label;
      if (!is_effect) findings.push_back(std::move(also));
    } else if (findings.empty() && (kind == FindingKind::diverged || kind == FindingKind::no_signal)) {
      // These are so whether or not anything helps.
      findings.push_back(suspect.finding);
      findings.back().message += " " + tried_text();
    }
  }
  if (comes_last) findings.push_back(with_remedies(*named));
  if (!findings.empty()) return findings;
  // What was evident is still so, though undoing it did not help.
  const auto evident = std::ranges::find_if(inquiry_.suspects, &Suspect::is_evident);
  const std::string seen =
      evident != inquiry_.suspects.end() ? evident->finding.message : text({"The network ", inquiry_.shortfall, "."});
  return {{.kind = FindingKind::unexplained, .title = "No cause found", .message = text({seen, " ", tried_text()})}};
}

}  // namespace mlp
