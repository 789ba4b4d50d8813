#pragma once

#include "analysis/diagnosis/evidence.hpp"
#include "analysis/diagnosis/remedies.hpp"

namespace mlp {

/// `diagnose` fills in its kind and title.
using Found = std::optional<Finding>;

inline Finding finding(std::initializer_list<Phrase> message, const Remedies& remedies) {
  return {.message = text(message), .remedies = remedies.list()};
}

Found find_formula_fault(const Evidence& evidence);

// From the course of the loss.
Found find_diverged(const Evidence& evidence);
Found find_unstable(const Evidence& evidence);
Found find_stuck(const Evidence& evidence);
Found find_overfitting(const Evidence& evidence);

// From what the units do on the training rows.
Found find_penalty(const Evidence& evidence);
Found find_symmetric(const Evidence& evidence);
Found find_dead_units(const Evidence& evidence);
Found find_saturated(const Evidence& evidence);
Found find_vanishing_gradient(const Evidence& evidence);
Found find_linear(const Evidence& evidence);

/// "52% of the training points right, where 99% is possible"
std::string shortfall_text(const Evidence& evidence);

}  // namespace mlp
