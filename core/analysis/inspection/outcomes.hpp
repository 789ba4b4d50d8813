#pragma once

#include "experiment/experiment.hpp"
#include "training/trainer.hpp"

namespace mlp {

/// { side } → the network's answers beside the right ones, on the training or the test rows: a confusion matrix, or
/// actual and predicted values with their errors.
Json describe_outcomes(Trainer& trainer, const Field& request);

}  // namespace mlp
