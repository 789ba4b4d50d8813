#pragma once

#include "experiment/layer_spec.hpp"

namespace mlp {

/// An activation and its derivative along a line: { x, value, slope, jumps, others, field }. The request is
/// { layer, learned, from, to, points }. `jumps` lists the breaks in the value and in the slope.
/// Those that are not a function of one sum get an example. A softmax unit has two
/// rivals with fixed sums, and a maxout unit has tangents of a parabola as its pieces; `others` holds the rivals
/// or the pieces. An RBF unit is centred at zero, and `field` holds it over a plane.
Json draw_curve(const Field& request);

/// The activation's value for evenly spaced sums; none for softmax, whose value depends on the other units.
std::vector<float> values_at_sums(const LayerSpec& layer, const Field& learned, double from, double to);

/// The largest size that the slope reaches.
float steepest_slope(const LayerSpec& layer);

}  // namespace mlp
