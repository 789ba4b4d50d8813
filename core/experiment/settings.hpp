#pragma once

#include "data/data_spec.hpp"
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
  const Optimizer* optimizer = nullptr;
  double learning_rate = 0;
  std::int64_t batch_size = 10;
  double l1 = 0, l2 = 0;
  Goal goal;
};

/// Whether this data has the rows and classes that the goal is measured on.
bool suits(const Goal& goal, const DataSpec& data);

/// Replaces the settings that `field` has keys for.
void read_settings(const Field& field, const DataSpec& data, Settings& settings);
Json to_json(const Settings& settings);
Json to_json(const Goal& goal);

}  // namespace mlp
