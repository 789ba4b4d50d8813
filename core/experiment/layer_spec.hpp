#pragma once

#include "experiment/field.hpp"
#include "nn/activations/activation.hpp"

namespace mlp {

struct LayerSpec {
  const Activation* activation;
  Size inputs, units;
  double option = 0;
  bool bias = true;
  /// Where each unit's learned parameters start, if not at the activation's usual values.
  std::array<std::optional<double>, kMostLearned> learned_start;

  /// How many weighted sums each unit has.
  [[nodiscard]] Size pieces() const;
  [[nodiscard]] double start_of_learned(Size index) const {
    return learned_start[index].value_or(activation->learned[index].initial);
  }
  /// A double, because the layers of a refused experiment can overflow any Size.
  [[nodiscard]] double parameters() const;
};

/// One layer's parameters as users write them. Unit i owns rows i·pieces to (i + 1)·pieces − 1.
struct LayerWeights {
  Table w;
  std::vector<double> b;
  std::array<std::vector<double>, kMostLearned> learned;
};

/// A layer each, the output last.
using Weights = std::vector<LayerWeights>;

LayerSpec read_hidden_layer(const Field& field, Size inputs);
Json to_json(const LayerSpec& layer);

Weights read_weights(const Field& field, std::span<const LayerSpec> layers);
Json to_json(const Weights& weights, std::span<const LayerSpec> layers);

}  // namespace mlp
