#pragma once

#include "experiment/experiment.hpp"
#include "training/trainer.hpp"

namespace mlp {

/// A raw input row → { features, layers: [{ sums, values }] }.
Json trace(Trainer& trainer, const Field& row);

/// One training step on one training row, made on a copy of the run. { row, weight: { layer, unit, piece, input } }
/// → the trace with each unit's error, slope and δ, the loss before and after, and each term of the chosen
/// weight's gradient and update.
Json explain_step(Trainer& trainer, const Field& request);

}  // namespace mlp
