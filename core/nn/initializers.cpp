#include "nn/initializers.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/random.hpp"

namespace mlp {
namespace {

double one(double /*inputs*/, double /*units*/) { return 1; }

constexpr std::array kInitializers{
    Initializer{"auto", "Automatic", "He for the ReLU family, LeCun for SELU and Xavier for the rest.", false, nullptr},
    Initializer{"xavier", "Xavier",
                "Uniform in ±√(6 / (inputs + units)), which suits tanh and sigmoid. Also called Glorot.", false,
                [](double inputs, double units) { return std::sqrt(6 / (inputs + units)); }},
    Initializer{"he", "He", "Normal with variance 2 / inputs, which makes up for the half that ReLU cuts off.", true,
                [](double inputs, double) { return std::sqrt(2 / inputs); }},
    Initializer{"lecun", "LeCun", "Normal with variance 1 / inputs.", true,
                [](double inputs, double) { return std::sqrt(1 / inputs); }},
    Initializer{"uniform", "Uniform", "Uniform in ±scale, whatever the size of the layer.", false, one},
    Initializer{"normal", "Normal", "Normal with a standard deviation of scale, whatever the size of the layer.", true,
                one},
    Initializer{"zeros", "Zeros", "Every weight starts at 0, so the units of a layer can never differ.", false,
                [](double, double) { return 0.0; }},
};

LayerWeights draw_layer(const LayerSpec& layer, const Init& init, Random random) {
  const Initializer& kind =
      init.kind->spread != nullptr ? *init.kind : named(initializers(), layer.activation->initializer);
  const double spread = init.scale * kind.spread(static_cast<double>(layer.inputs), static_cast<double>(layer.units));
  const auto draw = [&] {
    const double value = spread * (kind.normal ? random.normal() : random.within(1));
    // Adding zero turns −0 into 0.
    return std::clamp(value, -limits::kNumber, limits::kNumber) + 0.0;
  };

  LayerWeights weights;
  for (const Parameter& parameter : parameters_of(layer)) {
    Table& table = weights[parameter.name] = starting_table(parameter);
    if (parameter.role != Parameter::Role::weights && parameter.role != Parameter::Role::bias) continue;
    for (double& value : table.storage())
      value = parameter.role == Parameter::Role::bias && init.bias ? *init.bias : draw();
  }
  return weights;
}

}  // namespace

std::span<const Initializer> initializers() { return kInitializers; }

Weights draw_weights(std::span<const LayerSpec> layers, const Init& init, std::uint64_t seed) {
  Weights weights;
  for (Size index = 0; index < layers.size(); ++index) {
    weights.push_back(draw_layer(layers[index], init, Random(seed, Stream::weights, index)));
  }
  return weights;
}

}  // namespace mlp
