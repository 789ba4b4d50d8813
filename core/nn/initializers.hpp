#pragma once

#include "experiment/layer_spec.hpp"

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
  const Initializer* kind = nullptr;
  /// Multiplies every draw.
  double scale = 1;
  /// Without one, biases are drawn as the weights are.
  std::optional<double> bias = 0;
};

Init read_init(const Field& field);
Json to_json(const Init& init);

Weights draw_weights(std::span<const LayerSpec> layers, const Init& init, std::uint64_t seed);

}  // namespace mlp
