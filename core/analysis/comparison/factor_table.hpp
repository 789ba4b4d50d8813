#pragma once

// What a comparison can vary. Where each value goes, and which control locks it, is in `experiment/setting.cpp`.

#include "experiment/setting.hpp"

namespace mlp {

struct OfferedLevel {
  std::string name;
  Json value;
  /// Whether it is tried.
  bool is_chosen;
};
using Levels = std::vector<OfferedLevel>;

struct Factor {
  std::string_view name, label, description;
  /// For a number, how a level is named: "rate #", or "# unit" for a count. Empty for a choice.
  std::string_view pattern;
  /// With commas between. A number in brackets is offered but not usually tried; a choice is written `name=Label`.
  std::string_view levels;
  /// The setting's name, if that is not the factor's name, and the key within its value, if there is one.
  std::string_view setting{}, part{};
  /// Changes the base so that the factor has something to act on. Every level gets that change.
  void (*prepare)(Json& experiment) = nullptr;
  /// In place of `levels`, for the entries of a registry.
  Levels (*offer)(const Json& experiment) = nullptr;
  /// In place of setting the value.
  void (*apply)(Json& experiment, const Json& value) = nullptr;

  /// The same with the levels that suit pictures, which take wider layers and far more rows than a plane.
  [[nodiscard]] Factor for_pictures() const;
  /// Whether this is its setting. A hidden layer's setting is one for each layer.
  [[nodiscard]] bool sets(const Setting& one) const;
  /// The first such. Null for the depth, which has none.
  [[nodiscard]] const Setting* first_setting() const;
};

/// In the order in which two are applied: a rate must follow the optimizer that would reset it.
std::span<const Factor> factors();

}  // namespace mlp
