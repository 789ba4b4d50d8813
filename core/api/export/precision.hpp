#pragma once

// An export agrees with `predict` to 1e-4. Float32 holds about seven digits, which is too few for that where numbers
// lie close together and far from zero, as timestamps do.

#include "training/trainer.hpp"

namespace mlp {

/// Whether rounding rows like the data's to float32 would change this network's outputs too much.
bool input_needs_float64(Trainer& trainer);

/// Whether rounding a prediction to float32 would lose too much of the target's deviation.
bool output_needs_float64(const Scale& target);

}  // namespace mlp
