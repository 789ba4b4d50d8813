#pragma once

#include "training/experiment.hpp"

namespace mlp {

/// What counts as a good fit on some training rows, found without any network. Noisy data cannot be fitted
/// perfectly, and a fixed threshold would blame the network for that.
class Yardstick {
 public:
  Yardstick(const Experiment& experiment, const Dataset& dataset);

  /// The training loss of ignoring the inputs.
  [[nodiscard]] double guessing_loss() const { return guessing_loss_; }
  /// Training accuracy, or for regression the share of the targets' variance that is explained.
  [[nodiscard]] double quality(const Metrics& metrics) const;
  /// The quality of predicting each row from its nearest neighbours.
  [[nodiscard]] double reachable() const { return reachable_; }
  [[nodiscard]] bool is_good(double quality) const { return quality >= reachable_ - kMargin; }
  /// Also, on data that can be fitted exactly, the answers must be more than barely on the right side.
  [[nodiscard]] bool is_good(const Metrics& metrics) const {
    const bool hesitates = metrics.train_accuracy && reachable_ == 1 && metrics.train_loss > 0.45 * guessing_loss_;
    return is_good(quality(metrics)) && !hesitates;
  }

 private:
  static constexpr double kMargin = 0.05;

  double guessing_loss_, reachable_;
};

}  // namespace mlp
