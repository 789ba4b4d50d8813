#pragma once

// A goal for the loss is a level of the challenge's own loss. An answer may train with another loss, output or
// scaling, whose figures would make the same level easier or harder to reach.

#include "analysis/challenge/challenge.hpp"
#include "experiment/experiment.hpp"
#include "training/trainer.hpp"

namespace mlp {

/// Whether the goal is for a loss that this answer's own figures do not give.
bool needs_reference_loss(const Challenge& challenge, const Experiment& answer);

/// Trains for the challenge's epochs, or until its goal is met, and reports the losses as the challenge measures them.
Metrics train_under_reference_loss(const Challenge& challenge, Trainer& trainer);

}  // namespace mlp
