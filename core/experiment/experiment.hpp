#pragma once

#include "experiment/data_spec.hpp"
#include "experiment/layer_spec.hpp"
#include "experiment/settings.hpp"

namespace mlp {

inline constexpr int kFormatVersion = 1;
inline constexpr std::array<std::string_view, 4> kOutputActivations{"identity", "sigmoid", "softmax", "tanh"};

/// The output activation for this many classes, which is 0 for regression.
std::string_view default_output(Size classes);

Experiment read_experiment(const Field& field);
/// In full, so that no later default can change what it means.
Json to_json(const Experiment& experiment);

}  // namespace mlp
