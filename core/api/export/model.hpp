#pragma once

#include "experiment/field.hpp"

namespace mlp {

/// { saved, withRows, withPrecision } → all that a writer of a model file needs: names, scales, features, layers with
/// their weights and forms, and the settings to train on with. `withRows` adds the data as it was split, and
/// `withPrecision` the types that raw rows and predictions need.
Json describe_model(const Field& request);

}  // namespace mlp
