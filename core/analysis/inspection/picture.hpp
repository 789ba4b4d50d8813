#pragma once

#include "analysis/run.hpp"

namespace mlp {

/// Grids hold the centres of `side` cells along each axis, as an image does: left to right, the top row first.
struct Surface {
  Size side;
  /// The class chosen, or the number predicted.
  std::vector<float> values;
  /// From 0 on the boundary to 1. Empty for regression.
  std::vector<float> confidence;
  /// Positive inside a class's region: one grid for class 1 of two, otherwise one for each class.
  std::vector<std::vector<float>> margins;
};

/// Both count from 0, and the output is the last layer.
struct UnitChoice {
  Given<Size> layer, unit;
};

struct PictureRequest {
  /// Cells along an axis of the surface. A large network gets fewer.
  Count<2, 1024> side{100};
  /// The same for a unit's tile. A larger picture is shrunk to fit.
  Count<2, 128> tile_side{32};
  /// How many units of each column to draw. For pictures, all of the outputs are drawn.
  Count<1, limits::kUnits> window{8};
  /// The first unit to draw in each column.
  Given<std::vector<Size>> first{};
  /// Hidden units to draw as if their output were zero.
  Given<std::vector<UnitChoice>> off{};
  /// A column has no `units` if more weights than this lead to it from the units drawn before it.
  Count<0, limits::kParameters> most_weights{limits::kParameters};
  /// A column, and a unit of it, to draw as finely as the surface.
  Given<std::vector<Size>> large{};
};

/// For each piece (only maxout has several): the weights from the units drawn before it, and the bias.
struct PictureUnit {
  std::vector<std::vector<float>> w;
  std::vector<double> b;
};

struct PictureColumn {
  Size first, count;
  /// A grid for each unit drawn, one after another. For pictures each is a picture: of a unit's weights in the first
  /// layer, and in a deeper hidden layer the mean of the training pictures that excite it most.
  std::vector<float> tiles;
  std::vector<PictureUnit> units;
  /// Whether each unit has the one before it added to its output.
  bool is_residual;
};

struct Picture {
  Size tile_side;
  /// Pictures have this, which is the size of a tile, an empty first column and an empty surface.
  Omittable<Image> image;
  /// The features, each hidden layer, and the output.
  std::vector<PictureColumn> columns;
  Surface surface;
  /// For a curve that is the sum of one hidden layer's units, what each adds to it.
  std::vector<std::vector<float>> contributions;
  /// The tile that was asked for large: a grid like the surface's, or a picture at its full size.
  std::vector<float> large;
};

/// The network's answer over the plane, and for some units of each layer their output over it and their parameters.
Picture draw_picture(Run& run, const PictureRequest& request);

Surface draw_surface(Trainer& trainer, const InputPlane& plane, Size side, const std::vector<UnitAddress>& silenced);

/// The cells along an axis that can be drawn in about five milliseconds, up to `wanted`.
Size affordable_side(const Network& network, const InputPlane& plane, Size wanted);

/// A list of hidden units.
std::vector<UnitAddress> read_silenced(const Field& list, const Network& network);

/// Refuses a unit that the network does not have.
UnitAddress find_unit(const Network& network, const UnitChoice& choice);

/// The nearest finite float, or 0 for NaN. Far from the data a network may overflow, though it does not on any row.
inline float drawable(double value) {
  return std::isnan(value) ? 0.0F : static_cast<float>(std::clamp(value, -limits::kNumber, limits::kNumber));
}

}  // namespace mlp
