#pragma once

#include "analysis/inspection/plane.hpp"
#include "experiment/experiment.hpp"
#include "training/trainer.hpp"

namespace mlp {

/// Training points and a mesh over the plane, as the inputs, each hidden layer and the output see them, in two
/// dimensions. The request is { axes: [[unit, unit] or null, for each hidden layer] }; without a choice, a layer
/// wider than two is shown along its first two principal components.
Json hidden_space(Trainer& trainer, const Plane& plane, const Field& request);

}  // namespace mlp
