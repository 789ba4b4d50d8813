#pragma once

#include "analysis/inspection/plane.hpp"
#include "experiment/experiment.hpp"
#include "training/trainer.hpp"

namespace mlp {

/// { layer, unit }, where the output is the last layer.
UnitAddress read_unit(const Field& field, const Network& network);

/// [{ layer, unit }]: hidden units whose output is to be taken as zero.
std::vector<UnitAddress> read_silenced(const Field& field, const Network& network);

/// { layer, unit, side } → its parameters, its output over the plane, the histogram of its sums over the training
/// rows with its curve over the same range, and the metrics of the network without it.
Json inspect_unit(Trainer& trainer, const Plane& plane, const Field& request);

/// { layer, unit, name, piece, input, value } → the change that sets one parameter, and leaves the rest as they are.
Json edit_parameter(Trainer& trainer, const Field& request);

}  // namespace mlp
