#pragma once

#include "experiment/field.hpp"
#include "nn/initializers.hpp"

namespace mlp {

LayerSpec read_hidden_layer(const Field& field, Size inputs);
/// A hidden layer on its own, with one input, and without the norm, dropout and skip around its activation.
LayerSpec read_activation_of(const Field& field);
Json to_json(const LayerSpec& layer);

Init read_init(const Field& field);
Json to_json(const Init& init);

Weights read_weights(const Field& field, std::span<const LayerSpec> layers);
Json to_json(const Weights& weights, std::span<const LayerSpec> layers);

}  // namespace mlp
