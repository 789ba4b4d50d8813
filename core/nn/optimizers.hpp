#pragma once

#include <algorithm>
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

/// The constants of all optimizers, at PyTorch's defaults. Each optimizer reads only its own.
struct OptimizerOptions {
  double momentum = 0.9, beta1 = 0.9, beta2 = 0.999, weight_decay = 0.01;
};

struct OptimizerOption {
  const char* name;
  std::string_view label, description;
  double OptimizerOptions::* value;
  /// Whether it is the share of a running mean that is kept at each step, and so below 1.
  bool is_share;
};

std::span<const OptimizerOption> optimizer_options();

/// As PyTorch defines them.
struct Optimizer {
  std::string_view name, label, description;
  /// What the learning rate multiplies, as a formula of the gradient g, and what its other letters stand for.
  std::string_view direction, symbols;
  double usual_rate;
  bool uses_first, uses_second;
  /// Moves the parameters against the gradient, and clears the gradient.
  void (*update)(Buffer& parameters, Buffer& gradient, Moments& moments, float rate, const OptimizerOptions& options);
  TrainingForms exports;
  std::span<const OptimizerOption> options;

  [[nodiscard]] bool takes(double OptimizerOptions::* value) const {
    return std::ranges::find(options, value, &OptimizerOption::value) != options.end();
  }

  [[nodiscard]] Moments start(Size size) const {
    return {.first = zeros(uses_first ? size : 0), .second = zeros(uses_second ? size : 0)};
  }
};

std::span<const Optimizer> optimizers();

}  // namespace mlp
