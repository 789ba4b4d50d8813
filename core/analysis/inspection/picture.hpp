#pragma once

#include "analysis/inspection/plane.hpp"
#include "experiment/experiment.hpp"
#include "training/trainer.hpp"

namespace mlp {

/// The cells along an axis that can be drawn in about five milliseconds, up to `wanted`.
Size affordable_side(const Network& network, const Plane& plane, Size wanted);

/// Far from the data a network may overflow where it is finite on every row.
inline float drawable(double value) {
  return std::isnan(value) ? 0.0F : static_cast<float>(std::clamp(value, -limits::kNumber, limits::kNumber));
}

/// The network's answer over the plane, on a grid of `side` cells or coarser if the network is large:
/// { side, values, confidence, margins }.
Json draw_surface(Trainer& trainer, const Plane& plane, Size side, const std::vector<UnitAddress>& silenced);

/// The surface, and for a window of each layer's units their output over the plane and their parameters.
/// The request is { side, tileSide, window, first, off }: `first` has the start of each column's window, and
/// `off` the units to switch off. A curve fitted by one hidden layer also comes with each unit's contribution.
Json draw_picture(Trainer& trainer, const Plane& plane, const Field& request);

}  // namespace mlp
