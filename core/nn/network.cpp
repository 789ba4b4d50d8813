#include "nn/network.hpp"

#include <algorithm>
#include <cmath>

namespace mlp {
namespace {

/// Calls visit(the value in `weights`, its place in the buffer) for each parameter of a layer.
template <class LayerWeightsRef, class Visit>
void each_parameter(const Layer& layer, LayerWeightsRef& weights, Visit visit) {
  const Size pieces = layer.pieces();
  for (Size unit = 0; unit < layer.units; ++unit) {
    for (Size piece = 0; piece < pieces; ++piece) {
      const Size row = unit * pieces + piece;
      const Size first = layer.weights_at(piece) + unit;
      for (Size input = 0; input < layer.inputs; ++input) visit(weights.w(row, input), first + input * layer.pitch);
      if (layer.bias) visit(weights.b[row], layer.piece_at(piece) + unit);
    }
    for (Size p = 0; p < layer.activation->learned.size(); ++p)
      visit(weights.learned[p][unit], layer.learned_at(p) + unit);
  }
}

}  // namespace

Network::Network(std::span<const LayerSpec> specs) {
  for (const LayerSpec& spec : specs) {
    // Lines whose length is a large power of two would all fall into the same few sets of the cache.
    const Size pitch = padded(spec.units) + (padded(spec.units) % 128 == 0 ? 2 * kLanes : 0);
    layers_.push_back({spec, size_, pitch});
    size_ = layers_.back().learned_at(spec.activation->learned.size());
  }
  size_ = (size_ + kParameterBlock - 1) / kParameterBlock * kParameterBlock;
}

Buffer Network::pack(const Weights& weights) const {
  Buffer parameters = zeros(size_);
  for (Size index = 0; index < layers_.size(); ++index) {
    each_parameter(layers_[index], weights[index],
                   [&](double value, Size at) { parameters[at] = static_cast<float>(value); });
  }
  return parameters;
}

Weights Network::unpack(const Buffer& parameters) const {
  Weights weights;
  for (const Layer& layer : layers_) {
    const Size rows = layer.units * layer.pieces();
    LayerWeights& own =
        weights.emplace_back(zero_table(rows, layer.inputs), std::vector<double>(layer.bias ? rows : 0));
    for (Size p = 0; p < layer.activation->learned.size(); ++p) own.learned[p].resize(layer.units);
    // Adding zero turns −0, which JSON cannot hold, into 0.
    each_parameter(layer, own, [&](double& value, Size at) { value = parameters[at] + 0.0; });
  }
  return weights;
}

float Network::safe_parameter_size(float reach) const {
  // With parameters within ±B, a layer multiplies the largest value by at most (inputs + 1) · B · gain, where
  // the gain of an activation is at most 2, its option, or its learned parameter.
  constexpr double kCeiling = 1e36;
  double room = std::log(kCeiling / std::max(reach, 1.0F));
  double factors = 0;
  for (const Layer& layer : layers_) {
    room -= std::log(static_cast<double>(layer.inputs + 1) * std::max(2.0, std::abs(layer.option)));
    factors += layer.activation->learned.empty() ? 1 : 2;
  }
  // The bound needs B ≥ 1; without room for that, no size is safe.
  return room < 0 ? -1.0F : static_cast<float>(std::exp(room / factors));
}

}  // namespace mlp
