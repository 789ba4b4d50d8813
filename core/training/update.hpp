#pragma once

// The textbook's third step: from a batch's gradient to new parameters.

#include "nn/network.hpp"
#include "training/settings.hpp"

namespace mlp {

/// The settings of one epoch's updates, as the floats that they are applied in.
struct UpdateRule {
  const Optimizer* optimizer;
  OptimizerOptions options;
  float rate, clip, l1, l2, weight_decay;
  /// Whether there is nothing to do but the optimizer's own step.
  bool is_plain;

  UpdateRule(const Settings& settings, Epoch epoch)
      : optimizer(settings.optimizer),
        options(settings.optimizer_options),
        rate(static_cast<float>(settings.rate_after(epoch))),
        clip(static_cast<float>(settings.clip)),
        l1(static_cast<float>(settings.l1)),
        l2(static_cast<float>(settings.l2)),
        weight_decay(optimizer->takes(&OptimizerOptions::weight_decay) ? static_cast<float>(options.weight_decay) : 0),
        is_plain(clip == 0 && l1 == 0 && l2 == 0 && weight_decay == 0) {}

  /// Moves the parameters, and clears the gradient.
  void apply(const Network& network, Buffer& parameters, Buffer& gradient, Moments& moments) const {
    if (is_plain) {
      optimizer->update(parameters, gradient, moments, rate, options);
    } else {
      apply_all(network, parameters, gradient, moments);
    }
  }

  /// What clipping multiplies this gradient by: 1 unless its norm is above `clip`.
  [[nodiscard]] float clip_factor(const Buffer& gradient) const;

 private:
  void apply_all(const Network& network, Buffer& parameters, Buffer& gradient, Moments& moments) const;
};

}  // namespace mlp
