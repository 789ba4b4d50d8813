#pragma once

#include "nn/layer.hpp"
#include "nn/optimizers.hpp"
#include "training/metrics.hpp"

namespace mlp {

/// A level for any of kMeasures. It is met when all of them are.
struct Goal {
  std::array<std::optional<double>, kMeasures.size()> levels;

  std::optional<double>& level(std::string_view measure) {
    return levels[static_cast<Size>(&named(std::span<const Measure>(kMeasures), measure) - kMeasures.data())];
  }

  [[nodiscard]] bool uses_train() const { return levels[0] || levels[2]; }
  [[nodiscard]] bool uses_test() const { return levels[1] || levels[3]; }
  [[nodiscard]] bool uses_loss() const { return levels[0] || levels[1]; }
  [[nodiscard]] bool uses_accuracy() const { return levels[2] || levels[3]; }
  [[nodiscard]] bool is_set() const { return uses_train() || uses_test(); }

  [[nodiscard]] bool met_by(const Metrics& metrics) const {
    for (Size index = 0; index < kMeasures.size(); ++index) {
      const auto& level = levels[index];
      const auto& value = metrics.*kMeasures[index].of;
      if (level && !(value && (kMeasures[index].is_accuracy ? *value >= *level : *value <= *level))) return false;
    }
    return is_set();
  }
};

/// The part of an experiment that can change in the middle of a run.
struct Settings {
  const Optimizer* optimizer = &named(optimizers(), "adam");
  double learning_rate = optimizer->usual_rate;
  std::int64_t batch_size = 10;
  double l1 = 0, l2 = 0;
  Goal goal;
};

/// Settings or weights that take effect once `epoch` epochs are done. What it leaves empty stays as it was.
struct Change {
  Epoch epoch = 0;
  /// The learning rate comes with the optimizer.
  const Optimizer* optimizer = nullptr;
  double learning_rate = 0;
  std::optional<std::int64_t> batch_size;
  std::optional<double> l1, l2;
  std::optional<Goal> goal;
  std::optional<Weights> weights;

  /// Whether it changes anything but the goal.
  [[nodiscard]] bool alters_training() const { return optimizer != nullptr || batch_size || l1 || l2 || weights; }
  [[nodiscard]] bool empty() const { return !alters_training() && !goal; }

  void apply_to(Settings& settings) const {
    if (optimizer != nullptr) settings.optimizer = optimizer;
    if (optimizer != nullptr) settings.learning_rate = learning_rate;
    if (batch_size) settings.batch_size = *batch_size;
    if (l1) settings.l1 = *l1;
    if (l2) settings.l2 = *l2;
    if (goal) settings.goal = *goal;
  }
};

}  // namespace mlp
