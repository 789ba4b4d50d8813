#pragma once

#include "analysis/inspection/picture.hpp"

namespace mlp {

struct StrokeRequest {
  /// x, y, x, y, … in any units, with y growing downwards.
  Given<std::vector<double>> points;
};

struct LookRequest {
  /// A row of the test pictures, or of the training pictures if `side` says so or there are no others.
  Given<Size> row{};
  Given<Part> side{};
  /// A drawing to take in place of a row.
  Given<std::vector<StrokeRequest>> strokes{};
  /// Hidden units whose output is taken as zero.
  Given<std::vector<UnitChoice>> off{};
  /// Whether to measure the `evidence`, which takes a row's pass for each pixel that is not blank.
  bool evidence = true;
};

/// One picture on its way through the network.
struct Look {
  /// What the network gets, row by row, from 0 for blank to 1 for the brightest.
  std::vector<float> pixels;
  /// The right answer. A drawing has none.
  std::optional<double> target;
  /// A class, or a number in the user's units.
  double answer;
  /// What the output gives each class, from 0 to 1. Empty in regression.
  std::vector<double> beliefs;
  /// What each unit of each layer gives, the output last.
  std::vector<std::vector<float>> values;
  /// For each pixel, how much the answer's lead over the other classes falls when that pixel is erased. It is positive
  /// where the pixel speaks for the answer. For a very large network, small squares are erased and share their fall.
  std::vector<float> evidence;
};

Look look_at(Run& run, const LookRequest& request);

}  // namespace mlp
