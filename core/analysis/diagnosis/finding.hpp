#pragma once

#include "analysis/diagnosis/evidence.hpp"
#include "analysis/diagnosis/remedies.hpp"

namespace mlp {

struct Finding {
  std::string message;
  Json remedies;
  std::optional<Size> layer;
  std::vector<Size> units;
};

using Found = std::optional<Finding>;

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
