#pragma once

#include "nn/layer.hpp"
#include "nn/optimizers.hpp"
#include "training/schedule.hpp"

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

/// When a run ends by itself, whether or not it has met a goal.
struct Stop {
  std::optional<Epoch> epochs;
  /// Early stopping: how many epochs to wait for a new lowest validation loss.
  std::optional<Epoch> patience;
};

/// The part of an experiment that can change in the middle of a run.
struct Settings {
  const Optimizer* optimizer = &named(optimizers(), "adam");
  double learning_rate = optimizer->usual_rate;
  std::int64_t batch_size = 10;
  double l1 = 0, l2 = 0;
  Goal goal;
  OptimizerOptions optimizer_options;
  Schedule schedule;
  /// The largest norm that a batch's gradient may have, or 0 for any.
  double clip = 0;
  Stop stop;

  /// The learning rate of the epoch that follows `done` others.
  [[nodiscard]] double rate_after(Epoch done) const { return learning_rate * schedule.share_after(done); }
};

/// Settings or weights that take effect once `epoch` epochs are done. What it leaves empty stays as it was.
struct Change {
  Epoch epoch = 0;
  /// The learning rate and the options come with the optimizer.
  const Optimizer* optimizer = nullptr;
  double learning_rate = 0;
  std::optional<std::int64_t> batch_size;
  std::optional<double> l1, l2;
  std::optional<Goal> goal;
  std::optional<Weights> weights;
  OptimizerOptions optimizer_options;
  std::optional<Schedule> schedule;
  std::optional<double> clip;
  std::optional<Stop> stop;

  /// Whether it changes anything but when the run ends.
  [[nodiscard]] bool alters_training() const {
    return optimizer != nullptr || batch_size || l1 || l2 || weights || schedule || clip;
  }
  [[nodiscard]] bool empty() const { return !alters_training() && !goal && !stop; }

  /// Puts the settings that it states into Settings, or into an earlier Change.
  template <class Target>
  void apply_to(Target& target) const {
    if (optimizer != nullptr) {
      target.optimizer = optimizer;
      target.learning_rate = learning_rate;
      target.optimizer_options = optimizer_options;
    }
    take(batch_size, target.batch_size);
    take(l1, target.l1);
    take(l2, target.l2);
    take(goal, target.goal);
    take(schedule, target.schedule);
    take(clip, target.clip);
    take(stop, target.stop);
  }

 private:
  template <class Value>
  static void take(const std::optional<Value>& stated, Value& setting) {
    if (stated) setting = *stated;
  }
  template <class Value>
  static void take(const std::optional<Value>& stated, std::optional<Value>& earlier) {
    if (stated) earlier = stated;
  }
};

}  // namespace mlp
