#include "analysis/diagnosis/diagnose.hpp"

#include "analysis/diagnosis/finders.hpp"

namespace mlp {
namespace {

/// Which later suspects would only be the effect of this one, if it is evident.
enum class Explains : std::uint8_t { nothing, the_plateau, everything };

struct Cause {
  FindingKind kind;
  const char* title;
  Found (*find)(const Evidence&);
  Explains explains;
};

using enum FindingKind;
using enum Explains;

/// The most specific first, and causes before their effects: crushed weights leave units dead, and dead units pass no
/// gradient. Of several remedies that work, the first one's cause is named.
constexpr std::array kCauses{
    Cause{diverged, "Formula not finite", find_formula_fault, everything},
    Cause{output_range, "Targets out of reach", find_output_range, everything},
    Cause{unscaled, "Unscaled data", find_unscaled, the_plateau},
    Cause{diverged, "Diverged", find_diverged, everything},
    Cause{slow, "Stopped too soon", find_early_stop, the_plateau},
    Cause{slow, "No learning rate left", find_spent_schedule, everything},
    Cause{slow, "Clipped too hard", find_tight_clip, everything},
    Cause{penalty, "Penalty too strong", find_penalty, everything},
    Cause{penalty, "Weight decay too strong", find_weight_decay, everything},
    Cause{penalty, "Too much dropout", find_heavy_dropout, the_plateau},
    Cause{unstable, "Batches too small for batch norm", find_tiny_batch_norm, the_plateau},
    Cause{symmetric, "Identical units", find_symmetric, the_plateau},
    Cause{dead_units, "Dead units", find_dead_start, the_plateau},
    Cause{saturated, "Saturated units", find_saturated_start, the_plateau},
    Cause{saturated, "Initial weights too large", find_large_start, the_plateau},
    Cause{linear, "Only straight lines", find_linear, the_plateau},
    Cause{no_bias, "No biases", find_no_bias, the_plateau},
    Cause{unstable, "Unstable", find_unstable, the_plateau},
    Cause{slow, "Learning rate too low", find_low_rate, the_plateau},
    Cause{dead_units, "Dead units", find_dead_units, nothing},
    Cause{saturated, "Saturated units", find_saturated, nothing},
    Cause{vanishing_gradient, "Vanishing gradient", find_vanishing_gradient, the_plateau},
    Cause{majority, "A rare class is missed", find_majority, the_plateau},
    Cause{no_signal, "Nothing beats guessing", find_no_signal, nothing},
    Cause{overfitting, "Overfitting", find_overfitting, nothing},
    Cause{too_small, "Inputs left out", find_missing_inputs, nothing},
    Cause{slow, "Still learning", find_unfinished, nothing},
    Cause{stuck, "Stuck", find_stuck, nothing},
    Cause{slow, "Learning rate too low", find_small_steps, nothing},
    Cause{unstable, "Steps too large", find_large_steps, nothing},
    Cause{too_small, "Too few units", find_too_small, nothing},
    Cause{slow, "Slow optimizer", find_slow_optimizer, nothing},
};

/// More untried remedies than this are a list to get lost in.
constexpr Size kMostUntried = 3;

}  // namespace

Found suspect(bool is_evident, std::initializer_list<Phrase> message, Remedies& remedies) {
  return Suspect{{.message = text(message)}, remedies.take(), is_evident};
}

std::vector<Suspect> suspects_of(const Evidence& evidence) {
  std::vector<Suspect> suspects;
  Explains explained = nothing;
  for (const Cause& cause : kCauses) {
    Found found = cause.find(evidence);
    if (!found) continue;
    found->finding.kind = cause.kind;
    found->finding.title = cause.title;
    if (explained == everything) found->is_evident = false;
    if (explained == the_plateau && (cause.kind == stuck || cause.kind == too_small)) found->is_evident = false;
    // A network that fits its training rows is not held back by its units or settings, unless a trial shows it.
    const bool is_of_results =
        cause.kind == unstable || cause.kind == majority || cause.kind == overfitting || cause.kind == no_signal;
    if (!is_of_results && !evidence.fit.is_underfit && !evidence.has_diverged()) found->is_evident = false;
    // It is tried after other seeds are, but where it is evident it is why the run is stuck.
    for (Suspect& earlier : suspects) {
      if (found->is_evident && cause.kind == too_small && earlier.finding.kind == stuck) earlier.is_evident = false;
    }
    if (found->is_evident) explained = std::max(explained, cause.explains);
    suspects.push_back(std::move(*found));
  }
  return suspects;
}

std::vector<Finding> diagnose(Run& run) {
  std::vector<Finding> findings;
  const Evidence evidence(run.trainer, run.baseline());
  for (auto& [finding, candidates, is_evident] : suspects_of(evidence)) {
    if (!is_evident) continue;
    for (auto& [label, change, role] : candidates) {
      if (role == CandidateRole::other_strength || finding.remedies.size() == kMostUntried) continue;
      finding.remedies.push_back({label, with_whole_data(std::move(change), evidence.current.data)});
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace mlp
