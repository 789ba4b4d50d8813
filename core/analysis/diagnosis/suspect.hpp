#pragma once

#include "analysis/diagnosis/diagnose.hpp"

namespace mlp {

/// What it means for a suspect if a change works.
enum class CandidateRole : std::uint8_t {
  /// The change undoes the suspected cause, and so confirms it.
  specific,
  /// As `specific`: another strength of the change before it. Only the best of them is offered.
  other_strength,
  /// It helps against many causes, and confirms none.
  general,
  /// A specific change together with a general one, for a run that has two faults. It is the last resort.
  paired,
  /// No change but more epochs.
  longer,
  /// Another seed. The trials of the unchanged setting show which one works.
  seed
};

/// A remedy that has not been tried.
struct Candidate {
  std::string label;
  ExperimentJson change;
  CandidateRole role;
};

/// A label with a small first letter.
inline std::string as_clause(std::string label) {
  label[0] = static_cast<char>(label[0] - 'A' + 'a');
  return label;
}

/// A cause that the measurements allow. The finding's message states only those measurements.
struct Suspect {
  Finding finding;
  std::vector<Candidate> candidates;
  /// Whether the measurements are strong enough to name it without a trial.
  bool is_evident;
};

struct Evidence;

/// All of them, the most specific first. Causes come before their effects.
std::vector<Suspect> suspects_of(const Evidence& evidence);

}  // namespace mlp
