#pragma once

#include "analysis/comparison/plan.hpp"

namespace mlp {

/// Something that can be chosen by name.
struct Entry {
  std::string_view name, label;
  std::string description;
};

template <class Named>
Entry entry_of(const Named& named) {
  return {named.name, named.label, std::string(named.description)};
}

struct FactorEntry {
  Merged<Entry> entry;
  /// The control that a teacher would lock to fix it.
  std::string_view control;
};

/// What can be varied by name.
std::vector<FactorEntry> describe_factors();

/// A factor, and the levels to try if not the usual ones.
struct FactorChoice {
  /// From the catalog, or a number in a hidden layer: `layers[0].units`, or `layers.steepness` for all that have one.
  Given<std::string> name;
  /// Labels or catalog names, in any case. For a number, any that is valid.
  Given<std::vector<std::variant<std::string, double>>> levels{};
};

struct VaryRequest {
  Given<ExperimentJson> base;
  /// One factor, or two for a grid.
  Given<std::vector<FactorChoice>> factors;
};

struct NamedChange {
  std::string name;
  /// Its top-level keys replace the base's.
  ExperimentJson change;
};

struct FactorLevels {
  std::string name, label;
  std::vector<std::string> levels, offered;
  /// For a number, the value of each of `levels`, in ascending order.
  Omittable<std::vector<double>> values;
};

struct Variation {
  std::vector<NamedChange> variants;
  Omittable<VariantGrid> grid;
  std::vector<FactorLevels> factors;
};

Variation vary(const VaryRequest& request);

}  // namespace mlp
