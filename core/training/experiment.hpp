#pragma once

#include "data/dataset.hpp"
#include "nn/initializers.hpp"
#include "nn/losses.hpp"
#include "training/settings.hpp"

namespace mlp {

/// Everything that decides a run. `read_experiment` makes one from JSON, and validates it.
struct Experiment {
  std::int64_t seed = 1;
  DataSpec data;
  std::vector<Feature> features;
  /// The hidden layers, then the output.
  std::vector<LayerSpec> layers;
  const Loss* loss = nullptr;
  /// Whether each class counts alike in the loss, however few rows it has.
  bool balances_classes = false;
  Settings settings;
  bool shuffle = true;
  Init init;
  std::optional<Weights> weights;
  /// In order of epoch.
  std::vector<Change> changes;

  [[nodiscard]] const LayerSpec& output() const { return layers.back(); }
  [[nodiscard]] std::span<const LayerSpec> hidden() const { return {layers.data(), layers.size() - 1}; }
  [[nodiscard]] Dataset dataset() const;
  [[nodiscard]] WeightedLoss loss_on(const Dataset& dataset) const;
  [[nodiscard]] bool has_batch_norm() const;
  [[nodiscard]] double parameters() const;
  [[nodiscard]] bool gives_probabilities() const;
  [[nodiscard]] std::string_view default_loss() const { return gives_probabilities() ? "cross_entropy" : "mse"; }
  /// The target of an output whose class a row is not in; it is 1 for the row's own class.
  [[nodiscard]] float absent_class_target() const { return output().activation->name == "tanh" ? -1.0F : 0.0F; }
  /// The weighted sum above which a single output says class 1.
  [[nodiscard]] float class_threshold() const { return output().activation->name == "identity" ? 0.5F : 0.0F; }
};

/// The settings that `experiment` has reached after `epoch` epochs, as an experiment without `changes`. Weights that
/// were set at epoch 0 become its starting weights; later ones belong to the run that is being left.
Experiment with_changes_made(Experiment experiment, Epoch epoch);

/// As `with_changes_made`, but weights that were set at exactly `epoch` come along too, since they are on show.
Experiment hand_out(const Experiment& experiment, Epoch epoch);

}  // namespace mlp
