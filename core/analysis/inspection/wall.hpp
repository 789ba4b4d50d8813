#pragma once

#include "analysis/inspection/picture.hpp"

namespace mlp {

struct WallRequest {
  /// By default the test rows, if there are any.
  Given<Part> side{};
  /// Only the pictures of this class, and only those that the network takes for that one.
  Given<Size> actual{}, predicted{};
  /// How many pictures to leave out at the start, and how many to give.
  Count<0, limits::kRows> first{0};
  Count<1, 400> count{48};
  /// Hidden units whose output is taken as zero.
  Given<std::vector<UnitChoice>> off{};
};

struct WallPicture {
  /// Which row of its side it is.
  Size row;
  /// Classes, or numbers in the user's units.
  double actual, predicted;
  /// What the output gives the predicted class, from 0 to 1. In regression, the size of the error.
  double confidence;
};

struct Wall {
  Part side;
  /// The rows of that side, and how many of them were counted: a sample, for a very large network.
  Size count, counted;
  /// How many of those are wrong, and how many are of the classes that were asked for.
  Size wrong, matching;
  /// Where among the matching ones `pictures` starts. It is lower than was asked if there are too few.
  Size first;
  /// The mistakes come first, from the most confident. The right answers follow, from the least confident.
  std::vector<WallPicture> pictures;
  /// Theirs, one after another, from 0 for blank to 1 for the brightest.
  std::vector<float> pixels;
};

Wall draw_wall(Run& run, const WallRequest& request);

}  // namespace mlp
