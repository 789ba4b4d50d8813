#pragma once

#include <array>
#include <limits>
#include <optional>
#include <span>
#include <string_view>

#include "math/grid.hpp"
#include "nn/forms.hpp"

namespace mlp {

/// The range that a slider offers. The core accepts far more.
struct Slider {
  double min, max, step;
};

/// A number that a layer may set for its activation.
struct ActivationOption {
  enum class Kind : std::uint8_t { any, positive, pieces };

  std::string_view name, description;
  double fallback;
  Slider slider;
  Kind kind = Kind::any;
};

/// A number that each unit learns beside its weights and bias.
struct LearnedParameter {
  std::string_view name, description;
  float initial;
  Slider slider;
};

inline constexpr Size kMostLearned = 2;
inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

/// One layer's buffers for a block of rows, each laid out as `grid` says.
struct Signals {
  Grid grid;
  /// grid.size(), which the hot loops would otherwise work out at every call.
  Size size;
  float option;
  Size pieces;

  /// z: a grid for each piece.
  float* sum;
  /// a = f(z)
  float* value;
  /// f′(z)
  float* slope;
  /// ∂loss/∂a, which is zero in the padding.
  float* error;
  /// δ = ∂loss/∂z: a grid for each piece.
  float* delta;

  /// A padded line of units for each learned parameter, and likewise their gradients.
  const float* learned;
  float* learned_gradient;
  /// ∂a/∂parameter: a grid for each learned parameter.
  float* learned_slope;
  /// Room for a number a row, or a number a unit.
  float* spare;
};

/// Everything about an activation but its arithmetic.
struct ActivationInfo {
  std::string_view name, label;
  /// The same formula as plain text, and as the contents of a <math> element.
  std::string_view formula, mathml;
  std::string_view helps, fails;
  /// What the example in `draw_curve` shows, for an activation that is not a function of one sum.
  std::string_view picture;
  /// The outputs that it can give with its default option.
  double low = -kUnbounded, high = kUnbounded;
  /// The initializer that `auto` stands for.
  std::string_view initializer = "xavier";
  std::optional<ActivationOption> option;
  std::span<const LearnedParameter> learned;
  bool zero_gradient = false;
  /// z is the squared distance between the input and the weights, and there is no bias.
  bool measures_distance = false;
  ActivationForms exports;
  /// Plainer forms for some of the formats, which hold with the default option, or wherever `idioms_hold` says.
  ActivationForms idioms;
  bool (*idioms_hold)(double option) = nullptr;
};

struct Activation : ActivationInfo {
  /// From `sum` to `value`, keeping whatever `backward` will need.
  void (*forward)(const Signals&);
  /// From `error` to `delta`; null where that is the plain chain rule.
  void (*backward)(const Signals&);
};

/// δ = error · f′(z)
inline void chain_rule(const Signals& layer) {
  const float* error = layer.error;
  const float* slope = layer.slope;
  float* delta = layer.delta;
  each_vector(layer.size, [&](Size at) { store(delta + at, flush_tiny(load(error + at) * load(slope + at))); });
}

inline void differentiate(const Activation& activation, const Signals& layer) {
  if (activation.backward == nullptr) {
    chain_rule(layer);
  } else {
    activation.backward(layer);
  }
}

/// The registry, in the order of the menus.
std::span<const Activation> activations();

}  // namespace mlp
