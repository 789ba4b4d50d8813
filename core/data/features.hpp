#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/size.hpp"
#include "nn/forms.hpp"

namespace mlp {

/// A feature that data with one or two inputs can offer the network.
struct PlaneFeature {
  std::string_view name, label, description;
  /// How many inputs the data must have.
  Size inputs;
  double (*compute)(const double* x);
  /// Empty for a plain column, which is read by its index.
  FeatureForms exports;
};

std::span<const PlaneFeature> plane_features();

/// One of the network's inputs: a column as it is, or a function of the first two.
struct Feature {
  std::string name;
  Size column = 0;
  const PlaneFeature* derived = nullptr;
};

Feature column_feature(Size column);

}  // namespace mlp
