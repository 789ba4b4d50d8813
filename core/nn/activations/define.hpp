#pragma once

// Turns a definition into a registry entry. A definition is a struct with an `info` and one of:
//   Point at(Vec z)                                  a function of one number
//   Point at(Vec z, Vec option)                      the same, with the layer's option
//   LearnedPoint at(Vec z, Learned parameters)       the same, with parameters that each unit learns
//   forward(Signals) and backward(Signals)           anything else

#include "nn/activations/activation.hpp"

namespace mlp {

/// f(z) and f′(z)
struct Point {
  Vec value, slope;
};

using Learned = std::array<Vec, kMostLearned>;

struct LearnedPoint {
  Point point;
  /// ∂f/∂parameter
  Learned learned_slope;
};

template <class Definition>
void apply_to_each(const Signals& layer) {
  const Vec option(layer.option);
  const float* sum = layer.sum;
  float* value = layer.value;
  float* slope = layer.slope;
  each_vector(layer.size, [&](Size at) {
    Point point;
    if constexpr (Definition::info.option.has_value()) {
      point = Definition::at(load(sum + at), option);
    } else {
      point = Definition::at(load(sum + at));
    }
    store(value + at, point.value);
    store(slope + at, point.slope);
  });
}

template <class Definition>
void apply_with_learned(const Signals& signals) {
  constexpr Size kCount = Definition::info.learned.size();
  const Signals layer = signals;
  layer.grid.each_cell([&](auto cell) {
    Learned parameters{};
    for (Size p = 0; p < kCount; ++p) parameters[p] = cell.of_unit(layer.learned[p]);
    const LearnedPoint result = Definition::at(load(layer.sum + cell.at), parameters);
    store(layer.value + cell.at, result.point.value);
    store(layer.slope + cell.at, result.point.slope);
    for (Size p = 0; p < kCount; ++p) store(layer.learned_slope + p * layer.size + cell.at, result.learned_slope[p]);
  });
}

template <class Definition>
constexpr Activation define() {
  constexpr Size kLearned = Definition::info.learned.size();
  static_assert(kLearned <= kMostLearned);
  constexpr ActivationForms kForms = Definition::info.exports;
  static_assert(!kForms.onnx.empty() && !kForms.pytorch.empty() && !kForms.keras.empty() && !kForms.js.empty(),
                "an activation needs a form for each export format");
  static_assert(!Definition::info.formula.empty() && !Definition::info.mathml.empty(),
                "an activation needs its formula as text and as MathML");
  if constexpr (requires { &Definition::forward; }) {
    return {Definition::info, Kernel<Signals>::of<Definition::forward>(), Kernel<Signals>::of<Definition::backward>()};
  } else if constexpr (kLearned > 0) {
    return {Definition::info, Kernel<Signals>::of<apply_with_learned<Definition>>()};
  } else {
    return {Definition::info, Kernel<Signals>::of<apply_to_each<Definition>>()};
  }
}

}  // namespace mlp
