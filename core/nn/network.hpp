#pragma once

#include "nn/layer.hpp"

namespace mlp {

/// A buffer of parameters is a multiple of this long, so that an optimizer can take several vectors a turn.
inline constexpr Size kParameterBlock = 3 * kLanes;

/// The shape of a network. Its parameters, their gradients and an optimizer's moments are each one Buffer of
/// `size()` floats, in which the padding stays zero.
class Network {
 public:
  explicit Network(std::span<const LayerSpec> specs);

  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  [[nodiscard]] Size size() const { return size_; }
  /// Whether a forward pass can give other values in training than in scoring.
  [[nodiscard]] bool differs_by_mode() const { return differs_by_mode_; }
  /// Whether a batch must go through it in one block, which then needs at least two rows.
  [[nodiscard]] bool needs_whole_batch() const { return needs_whole_batch_; }

  [[nodiscard]] Buffer pack(const Weights& weights) const;
  [[nodiscard]] Weights unpack(const Buffer& parameters) const;

  /// Calls visit(place in the buffer) for each vector of weights, but of no bias or other parameter.
  template <class Visit>
  void each_weight_vector(Visit visit) const {
    for (const auto [first, end] : weight_ranges_) {
      for (Size at = first; at < end; at += kLanes) visit(at);
    }
  }

  /// While no parameter is larger than this, no value can overflow on features and targets within ±`largest_input`.
  [[nodiscard]] float safe_parameter_size(float largest_input) const;
  /// A closer look, for parameters that are larger than that: false if it can prove that no value overflows.
  [[nodiscard]] bool may_overflow(const Buffer& parameters, float largest_input) const;

 private:
  void place(std::span<Parameter> parameters);

  std::vector<Layer> layers_;
  std::vector<std::array<Size, 2>> weight_ranges_;
  Size size_ = 0;
  bool differs_by_mode_ = false, needs_whole_batch_ = false;
};

}  // namespace mlp
