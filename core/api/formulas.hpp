#pragma once

// What an editor needs to know of a formula while it is being typed.

#include "analysis/boundary.hpp"

namespace mlp::api {

enum class FormulaUse : std::uint8_t { activation, data, feature };

struct TypesetRequest {
  Given<FormulaUse> use;
  Given<std::string> formula;
  /// For an activation, where the names that it has learned so far start. A new letter joins them.
  Given<Record<std::string, double>> learned{};
  /// For a feature, how many inputs the data has.
  Given<Size> inputs{};
};

struct Mistake {
  std::string message;
  /// The characters at fault, from `from` up to `to`. It is missing if the fault is in the whole.
  Omittable<std::array<Size, 2>> place;
};

struct Typeset {
  Omittable<Mistake> mistake;
  /// A MathML `math` element, or empty after a mistake.
  std::string mathml;
  /// The names that an activation learns, and where they start.
  Record<std::string, double> learned;
};

Typeset typeset(const TypesetRequest& request);

/// The keys that give a layer its activation as a formula, or null if the grammar cannot spell that activation.
std::optional<LayerJson> spell(const Given<LayerJson>& layer);

}  // namespace mlp::api
