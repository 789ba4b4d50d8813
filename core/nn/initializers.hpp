#pragma once

#include "nn/layer.hpp"

namespace mlp {

struct Initializer {
  std::string_view name, label, description;
  /// Normal with a deviation of `spread`, or else uniform in ±`spread`.
  bool normal;
  /// Null for `auto`, which stands for the activation's own initializer.
  double (*spread)(double inputs, double units);
};

std::span<const Initializer> initializers();

/// The `init` of an experiment.
struct Init {
  const Initializer* kind = &named(initializers(), "auto");
  /// Multiplies every draw.
  double scale = 1;
  /// Without one, biases are drawn as the weights are.
  std::optional<double> bias = 0;
};

Weights draw_weights(std::span<const LayerSpec> layers, const Init& init, std::uint64_t seed);

}  // namespace mlp
