#pragma once

// Where the output layer changes its answer, on a plane through the layer before it.

#include <array>
#include <span>

#include "analysis/vectors.hpp"
#include "math/product.hpp"

namespace mlp {

/// x and y of one end, and then of the other.
using Segment = std::array<double, 4>;

struct Separation {
  /// As far as the points and the mesh reach, and a little further.
  std::vector<Segment> lines;
  /// Whether the plane holds all that decides the answer. Otherwise it is a slice through the points' mean.
  bool is_exact;
  /// The share of the points that lie on the side of the answer that the network gives them.
  double agreement;
};

/// A plane through a layer's values.
struct Projection {
  /// Where each of the points, and then each node of the mesh, lies.
  std::array<Vector, 2> along;
  /// What a step along each axis adds to each unit.
  std::array<Vector, 2> directions;
};

/// `sums` has each output's sum at the points, and `weights` leads from the projected layer to those. Without
/// weights, the sums themselves are projected. A single output competes with `threshold`.
Separation separate(const Projection& plane, Size points, std::span<const Vector> sums, Operand weights,
                    double threshold);

}  // namespace mlp
