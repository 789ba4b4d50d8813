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

/// What one click can vary.
std::vector<Entry> describe_factors();

/// A factor from the catalog, and the levels to try if not the usual ones.
struct FactorChoice {
  Given<std::string> name;
  /// Labels or catalog names, in any case. A learning rate, width or depth may be any valid number.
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
  std::string_view name;
  std::vector<std::string> levels, offered;
};

struct Variation {
  std::vector<NamedChange> variants;
  Omittable<VariantGrid> grid;
  std::vector<FactorLevels> factors;
};

Variation vary(const VaryRequest& request);

}  // namespace mlp
