#pragma once

#include <span>
#include <string_view>

#include "base/random.hpp"
#include "math/interval.hpp"
#include "math/simd.hpp"

namespace mlp {

struct FormulaData;

struct Sample {
  double x1, x2, target;
};

/// What a generator draws one point from.
struct Draw {
  Random& random;
  Size index, count;
  double noise;
  /// Null for a built-in data set.
  const FormulaData* formula;
};

/// A data set that is drawn at random.
struct Generator {
  std::string_view name, label, description;
  Size inputs;
  /// Zero for regression.
  Size classes;
  /// What the plots show of each input.
  Interval axis;
  Sample (*draw)(const Draw&);
  /// If not zero, the set is always these rows in this order, without noise or test rows.
  Size fixed_rows = 0;
};

std::span<const Generator> generators();

}  // namespace mlp
