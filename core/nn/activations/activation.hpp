#pragma once

#include <array>
#include <limits>
#include <optional>
#include <span>
#include <string_view>

#include "base/limits.hpp"
#include "math/formula/formula.hpp"
#include "math/grid.hpp"
#include "math/program.hpp"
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
  /// What a formula calls it. Its `name` is then the core's own.
  std::string_view typed_name;

  [[nodiscard]] std::string_view users_name() const { return typed_name.empty() ? name : typed_name; }
};

inline constexpr Size kMostLearned = limits::kLearned;
inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

/// The tensors around one layer's activation for a block of rows, each laid out as `grid` says.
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

  /// A number a unit for each learned parameter.
  std::array<const float*, kMostLearned> learned;
  /// ∂a/∂parameter: a grid for each learned parameter.
  float* learned_slope;
  /// Room for a number a row.
  float* spare;
};

/// Everything about an activation but its arithmetic.
struct ActivationInfo {
  std::string_view name, label;
  /// Whether a first course meets it, so that menus show it before the others.
  bool is_common = false;
  /// The same formula as plain text, and as the contents of a <math> element.
  std::string_view formula, mathml;
  /// The textbook's shorter formula, where the option drops out at its default.
  std::string_view default_mathml;
  /// As a user would type it, if the grammar can spell it. Without its option's name, that holds only for the default.
  std::string_view spelling;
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
  /// Whether, with this option, its slope is zero wherever its value is. Null stands for no.
  bool (*flat_where_zero)(double option) = nullptr;
  /// The name of the operation that computes z.
  std::string_view sums = "weighted_sums";
  ActivationForms exports;
  /// Plainer forms for some of the formats, which hold with the default option, or wherever `idioms_hold` says.
  ActivationForms idioms;
  bool (*idioms_hold)(double option) = nullptr;
};

struct Activation : ActivationInfo {
  /// From `sum` to `value`, keeping whatever `backward` will need.
  Kernel<Signals> forward;
  /// From `error` to `delta`, for an activation that is not elementwise.
  Kernel<Signals> backward;
  /// The formula of an activation that was typed, which has no `forward`.
  const Formula* typed = nullptr;

  /// Whether each value is a function of one sum, so that δ = error · f′(z).
  [[nodiscard]] bool is_elementwise() const { return backward.run == nullptr; }
};

/// The registry, in the order of the menus.
std::span<const Activation> activations();

}  // namespace mlp
