#pragma once

#include "analysis/boundary.hpp"
#include "experiment/layer_spec.hpp"

namespace mlp {

struct CurveRequest {
  Given<LayerJson> layer;
  Given<Record<std::string, double>> learned{};
  double from = -4, to = 4;
  Count<2, 2001> points{161};
};

/// A break in a curve: its limits from the left and the right, and what the core gives at `x` itself.
struct Jump {
  double x, before, at, after;
};

struct Jumps {
  std::vector<Jump> value, slope;
};

struct Curve {
  /// A formula's may be infinite or NaN in places.
  std::vector<float> x, value, slope;
  /// Softmax's two rival units, or maxout's pieces.
  std::vector<std::vector<float>> others;
  /// RBF over a square of the plane.
  std::optional<std::vector<float>> field;
  Jumps jumps;
};

/// An activation and its derivative along a line. One that is not a function of one sum gets an example: a softmax
/// unit has two rivals with fixed sums, a maxout unit's pieces are tangents of a parabola, and RBF is centred at zero.
Curve draw_curve(const CurveRequest& request);

/// The activation's value for evenly spaced sums; none for softmax, whose value depends on the other units.
std::vector<float> values_at_sums(const LayerSpec& layer, double from, double to);

/// The largest size that the slope reaches.
float steepest_slope(const LayerSpec& layer);

}  // namespace mlp
