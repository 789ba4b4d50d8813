#include "experiment/experiment.hpp"

#include <algorithm>

namespace mlp {
namespace {

void read_hidden_layers(const Field& field, Experiment& experiment) {
  // With 4 units in the second layer, one seed in forty fails on the XOR table, or with ReLU on the circle.
  static const Json kDefault = Json::array({object({{"units", 8}}), object({{"units", 6}})});
  const std::vector<Field> items = (field.present() ? field : Field(kDefault)).items();
  if (items.size() > limits::kHiddenLayers) {
    field.refuse({"has ", items.size(), " hidden layers; the limit is ", limits::kHiddenLayers});
  }
  Size inputs = experiment.features.size();
  for (const Field& item : items) inputs = experiment.layers.emplace_back(read_hidden_layer(item, inputs)).units;
  for (Size index = 0; index < items.size() && experiment.data.train_count() < 2; ++index) {
    if (experiment.layers[index].norm == Norm::batch)
      items[index]["norm"].refuse({"batch norm needs at least 2 training rows"});
  }
}

bool reads_all_in_order(const Experiment& experiment) {
  Size column = 0;
  for (const Feature& feature : experiment.features) {
    if (feature.derived != nullptr || feature.column != column++) return false;
  }
  return column == experiment.data.inputs;
}

void read_output(const Field& field, Experiment& experiment) {
  field.allow_only({"activation", "bias"});
  const Size classes = experiment.data.classes;
  const Names names(kOutputActivations.begin(), kOutputActivations.end());
  const std::string_view name = names[field["activation"].one_of(names, default_output(classes))];
  if (classes == 0 && name == "softmax") {
    field["activation"].refuse({"softmax needs classes; for regression choose from identity, sigmoid, tanh"});
  }
  experiment.layers.push_back({
      .activation = &named(activations(), name),
      .inputs = experiment.layers.empty() ? experiment.features.size() : experiment.layers.back().units,
      .units = classes > 2 || name == "softmax" ? classes : 1,
      .bias = field["bias"].boolean(true),
  });
}

void read_loss(const Field& field, Experiment& experiment) {
  experiment.loss = &field.entry(losses(), experiment.default_loss());
  if (experiment.loss->needs_probabilities && !experiment.gives_probabilities()) {
    field.refuse({experiment.loss->name, " needs classes and a sigmoid or softmax output; choose from mse, half_mse"});
  }
}

/// A typed feature need not be finite everywhere, as log(x1) is not, but it must be on every row of the data.
void check_typed_features(const Field& field, const Experiment& experiment) {
  const auto is_typed = [](const Feature& feature) { return feature.derived && feature.example() == nullptr; };
  if (std::ranges::none_of(experiment.features, is_typed)) return;
  try {
    std::ignore = experiment.dataset();
  } catch (const Refusal& refusal) {
    if (!refusal.path().starts_with("data.inputs")) throw;
    field.refuse({"a row of the data ", experiment.data.standardize ? "(standardized) " : "",
                  "cannot be used: ", refusal.reason()});
  }
}

void read_changes(const Field& field, Experiment& experiment) {
  for (const Field& item : field.items()) {
    item.allow_only({"epoch", "change"});
    const Epoch epoch = item["epoch"].whole({}, 0);
    Change change = read_change(item["change"], experiment);
    change.epoch = epoch;
    auto& changes = experiment.changes;
    changes.insert(std::ranges::upper_bound(changes, epoch, {}, &Change::epoch), std::move(change));
  }
}

}  // namespace

std::string_view default_output(Size classes) {
  if (classes == 0) return "identity";
  return classes == 2 ? "sigmoid" : "softmax";
}

Experiment read_experiment(const Field& field) {
  if (field.present() && !field.json().is_object()) field.expected("an experiment, which is an object");
  // First, because a later version's keys would be unknown here.
  if (field["version"].whole(kFormatVersion, 1) > kFormatVersion) {
    field["version"].refuse({"this was saved by a newer release; this one reads version ", kFormatVersion});
  }
  field.allow_only({"version",     "seed",           "data",       "features", "layers",       "output", "loss",
                    "optimizer",   "batchSize",      "shuffle",    "l1",       "l2",           "init",   "goal",
                    "weights",     "changes",        "schedule",   "clip",     "classWeights", "stop",   "student",
                    "explanation", "challengeTitle", "earlierRows"});
  // An answer that was handed in says whose it is, why it works and what it answers. These are no settings.
  for (const char* words : {"student", "explanation", "challengeTitle"}) std::ignore = field[words].string("");
  // Only training on another table reads these, in api/tables.cpp.
  if (field["earlierRows"].present()) std::ignore = field["earlierRows"].numbers();
  Experiment experiment;
  experiment.seed = field["seed"].whole(experiment.seed, 0);
  experiment.data = read_data(field["data"]);
  experiment.features = read_features(field["features"], experiment.data.inputs);
  if (experiment.data.image && !reads_all_in_order(experiment))
    field["features"].refuse({"a network reads all of a picture's pixels; leave this key out"});
  read_hidden_layers(field["layers"], experiment);
  read_output(field["output"], experiment);
  if (experiment.parameters() > limits::kParameters) {
    field["layers"].refuse(
        {"the network has ", experiment.parameters(), " parameters; the limit is ", limits::kParameters});
  }
  check_typed_features(field["features"], experiment);
  read_loss(field["loss"], experiment);
  experiment.balances_classes = field["classWeights"].one_of({"none", "balanced"}, "none") == 1;
  if (experiment.balances_classes && experiment.data.classes == 0)
    field["classWeights"].refuse({"regression has no classes to balance"});
  experiment.settings = read_settings(field, experiment);
  experiment.shuffle = field["shuffle"].boolean(experiment.shuffle);
  experiment.init = read_init(field["init"]);
  if (field["weights"].present()) experiment.weights = read_weights(field["weights"], experiment.layers);
  read_changes(field["changes"], experiment);
  return experiment;
}

Json to_json(const Experiment& experiment) {
  Json json = object({{"version", kFormatVersion}, {"seed", experiment.seed}});
  json["data"] = to_json(experiment.data);
  // The names of a picture's pixels would be most of a link.
  if (!experiment.data.image)
    json["features"] = list_of(experiment.features, [](const Feature& feature) { return feature.name; });
  json["layers"] = list_of(experiment.hidden(), [](const LayerSpec& layer) { return to_json(layer); });
  json["output"] = object({{"activation", experiment.output().activation->name}, {"bias", experiment.output().bias}});
  json["loss"] = experiment.loss->name;
  if (experiment.balances_classes) json["classWeights"] = "balanced";
  json.update(to_json(experiment.settings));
  if (!experiment.settings.goal.is_set()) json.erase("goal");
  json["shuffle"] = experiment.shuffle;
  json["init"] = to_json(experiment.init);
  if (experiment.weights) json["weights"] = to_json(*experiment.weights, experiment.layers);
  if (!experiment.changes.empty()) {
    json["changes"] = list_of(experiment.changes, [&](const Change& change) {
      return object({{"epoch", change.epoch}, {"change", to_json(change, experiment.layers)}});
    });
  }
  return json;
}

}  // namespace mlp
