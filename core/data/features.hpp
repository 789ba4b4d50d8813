#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "math/formula/formula.hpp"

namespace mlp {

/// A formula that is offered as a feature to data with one or two inputs.
struct PlaneFeature {
  std::string_view name, label, description;
  /// How many inputs the data must have.
  Size inputs;
};

std::span<const PlaneFeature> plane_features();

/// One of the network's inputs: a column as it is, or a formula of the columns.
struct Feature {
  std::string name;
  Size column = 0;
  std::shared_ptr<const Formula> derived;

  /// Its name without spaces, which is equal for two that are the same.
  [[nodiscard]] std::string compact() const;
  /// The one among `plane_features` that it is, or null.
  [[nodiscard]] const PlaneFeature* example() const;
  /// Refuses a row on which its formula is not finite.
  [[noreturn]] void refuse_row(const std::string& path, Size row, const double* inputs) const;
};

Feature column_feature(Size column);

/// Refuses, blaming `path`, what is no formula of the `inputs` columns.
Feature parse_feature(const std::string& source, Size inputs, const std::string& path);

}  // namespace mlp
