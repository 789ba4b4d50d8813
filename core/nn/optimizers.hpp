#pragma once

#include <span>
#include <string_view>

#include "math/tensor.hpp"
#include "nn/forms.hpp"

namespace mlp {

/// What an optimizer remembers between steps.
struct Moments {
  /// Running means of each gradient and of its square; empty where the optimizer has no use for one.
  Buffer first = zeros(0), second = zeros(0);
  /// β₁ᵗ and β₂ᵗ, for Adam's correction of the means' start at zero.
  double first_decay = 1, second_decay = 1;
};

/// As PyTorch defines them, with its default constants.
struct Optimizer {
  std::string_view name, label, description;
  double usual_rate;
  bool uses_first, uses_second;
  /// Moves the parameters against the gradient, and clears the gradient.
  void (*update)(Buffer& parameters, Buffer& gradient, Moments& moments, float rate);
  TrainingForms exports;

  [[nodiscard]] Moments start(Size size) const {
    return {.first = zeros(uses_first ? size : 0), .second = zeros(uses_second ? size : 0)};
  }
};

std::span<const Optimizer> optimizers();

}  // namespace mlp
