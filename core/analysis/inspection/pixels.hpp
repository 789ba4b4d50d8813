#pragma once

// What the questions about pictures share. They give a picture row by row, from 0 for blank to 1 for the brightest.

#include "analysis/inspection/picture.hpp"

namespace mlp {

/// Refuses data that is not pictures.
Image image_of(const Trainer& trainer);

/// The input, in the user's units, that is shown as 1.
double brightest_input(const Dataset& dataset);

/// Adds a row of a subset to the end of `pixels`.
void append_picture(std::vector<float>& pixels, const Dataset& dataset, const Subset& subset, Size row);

/// The test rows, unless `side` names the training rows or there are no others.
const Subset& subset_named(const Dataset& dataset, const Field& side);

/// The network's answer for one row of a pass.
struct Reading {
  /// A class, or a number in the user's units.
  double answer;
  /// What the output gives each class, from 0 to 1. Empty in regression.
  std::vector<double> beliefs;
};

Reading read_answer(const Trainer& trainer, const Pass& pass, Size row);

/// How far a class's sum is ahead of the others' together: under softmax, the logarithm of its odds. Unlike a belief,
/// it does not saturate. In regression it is the output's sum.
double lead_of(const Trainer& trainer, const Pass& pass, Size row, double answer);

/// Some units of a layer, which counts from 0.
struct UnitRange {
  Size layer, first, count;
};

/// For each range, a picture of each of its units, one after another. In the first layer that is the unit's weights,
/// and for maxout those of its first piece. Deeper, it is the mean of the training pictures that excite it most.
std::vector<std::vector<float>> unit_pictures(Trainer& trainer, std::span<const UnitRange> ranges);

}  // namespace mlp
