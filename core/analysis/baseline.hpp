#pragma once

#include "training/experiment.hpp"

namespace mlp {

/// What counts as a good fit on some training rows, found without any network. Noisy data cannot be fitted
/// perfectly, and a fixed threshold would blame the network for that.
class Baseline {
 public:
  Baseline(const Experiment& experiment, const Dataset& dataset);

  /// The training loss of ignoring the inputs.
  [[nodiscard]] double guessing_loss() const { return guessing_loss_; }
  /// Training accuracy, or for regression the share of the targets' variance that is explained.
  [[nodiscard]] double quality(const Metrics& metrics) const;
  /// The quality of predicting each row from its nearest neighbours.
  [[nodiscard]] double reachable() const { return reachable_; }
  [[nodiscard]] bool is_good(double quality) const { return quality >= reachable_ - kMargin; }
  /// On data that can be classified exactly, a good fit must also be sure of its answers.
  [[nodiscard]] bool is_good(const Metrics& metrics) const {
    const bool is_unsure =
        metrics.train_accuracy && reachable_ == 1 && metrics.train_loss > kUnsureLoss * guessing_loss_;
    return is_good(quality(metrics)) && !is_unsure;
  }

 private:
  static constexpr double kMargin = 0.05;
  /// As a share of the loss of guessing.
  static constexpr double kUnsureLoss = 0.45;

  double guessing_loss_, reachable_;
};

}  // namespace mlp
