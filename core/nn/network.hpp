#pragma once

#include "experiment/layer_spec.hpp"

namespace mlp {

/// A buffer of parameters is a multiple of this long, so that an optimizer can take several vectors a turn.
inline constexpr Size kParameterBlock = 3 * kLanes;

/// Where a layer's parameters lie in the network's one buffer. They are stored as lines of units: for each
/// piece the biases and then a line for each input; after those, a line for each learned parameter.
struct Layer : LayerSpec {
  Size offset, pitch;

  [[nodiscard]] Size lines_per_piece() const { return inputs + (bias ? 1 : 0); }
  [[nodiscard]] Size piece_at(Size piece) const { return offset + piece * lines_per_piece() * pitch; }
  [[nodiscard]] Size weights_at(Size piece) const { return piece_at(piece) + (bias ? pitch : 0); }
  [[nodiscard]] Size learned_at(Size parameter) const { return piece_at(pieces()) + parameter * padded(units); }
};

/// The shape of a network. Its parameters, their gradients and an optimizer's moments are each one Buffer of
/// `size()` floats, in which the padding stays zero.
class Network {
 public:
  explicit Network(std::span<const LayerSpec> specs);

  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  [[nodiscard]] Size size() const { return size_; }

  [[nodiscard]] Buffer pack(const Weights& weights) const;
  [[nodiscard]] Weights unpack(const Buffer& parameters) const;

  /// While no parameter is larger than this, no value can overflow on features and targets within ±`reach`.
  [[nodiscard]] float safe_parameter_size(float reach) const;

 private:
  std::vector<Layer> layers_;
  Size size_ = 0;
};

}  // namespace mlp
