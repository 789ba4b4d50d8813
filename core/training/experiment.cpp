#include "training/experiment.hpp"

namespace mlp {

Dataset Experiment::dataset() const {
  return {data, static_cast<std::uint64_t>(seed), {features, output().units, absent_class_target()}};
}

WeightedLoss Experiment::loss_on(const Dataset& dataset) const {
  return {loss, balances_classes ? dataset.balancing_weights(data.classes) : std::vector<float>()};
}

bool Experiment::has_batch_norm() const {
  return std::ranges::find(layers, Norm::batch, &LayerSpec::norm) != layers.end();
}

bool Experiment::gives_probabilities() const {
  const std::string_view name = output().activation->name;
  return data.classes > 0 && (name == "sigmoid" || name == "softmax");
}

double Experiment::parameters() const {
  double total = 0;
  for (const LayerSpec& layer : layers) total += layer.parameter_count();
  return total;
}

Experiment with_changes_made(Experiment experiment, Epoch epoch) {
  for (const Change& change : std::exchange(experiment.changes, {})) {
    if (change.epoch <= epoch) change.apply_to(experiment.settings);
    if (change.epoch == 0 && change.weights) experiment.weights = change.weights;
  }
  return experiment;
}

Experiment hand_out(const Experiment& experiment, Epoch epoch) {
  Experiment exercise = with_changes_made(experiment, epoch);
  for (const Change& change : experiment.changes) {
    if (change.epoch == epoch && change.weights) exercise.weights = change.weights;
  }
  return exercise;
}

}  // namespace mlp
