#pragma once

#include <vector>

#include "data/data_spec.hpp"

namespace mlp {

/// The points that a pen passed through, as x, y, x, y, … in any units, with y growing downwards.
using Stroke = std::vector<double>;

/// A drawing as a picture, row by row, from 0 for blank to 1 for ink. It is prepared as MNIST's digits were: scaled to
/// fit 20 of 28 pixels with its shape kept, and then moved by whole pixels to put its centre of mass in the middle.
std::vector<float> picture_of_strokes(const std::vector<Stroke>& strokes, Image image);

}  // namespace mlp
