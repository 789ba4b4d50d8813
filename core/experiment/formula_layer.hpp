#pragma once

// The keys `formula` and `learned` of a layer whose activation is typed.

#include "experiment/field.hpp"
#include "nn/layer.hpp"

namespace mlp {

/// Parses an activation's formula. With `is_open` it may use new names, which then follow those of `learned`.
Formula read_activation_formula(const Field& formula, const Field& learned, bool is_open = false);

/// Gives the layer the activation that `field` states.
void read_formula_layer(const Field& field, LayerSpec& layer);

/// The keys of an activation that computes what the layer's does, as a formula. Null if the grammar cannot spell it.
Json as_formula(const LayerSpec& layer);

}  // namespace mlp
