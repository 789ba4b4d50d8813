#include "experiment/settings.hpp"

#include "experiment/layer_spec.hpp"

namespace mlp {
namespace {

void read_optimizer(const Field& field, Change& change) {
  field.allow_only({"kind", "learningRate"});
  change.optimizer = &field["kind"].entry(optimizers(), Settings().optimizer->name);
  change.learning_rate = field["learningRate"].number(change.optimizer->usual_rate, 0);
}

/// The settings that `field` has keys for.
Change read_stated(const Field& field, const DataSpec& data) {
  Change change;
  if (field["optimizer"].present()) read_optimizer(field["optimizer"], change);
  if (field["batchSize"].present()) change.batch_size = field["batchSize"].whole({}, 1);
  if (field["l1"].present()) change.l1 = field["l1"].number({}, 0);
  if (field["l2"].present()) change.l2 = field["l2"].number({}, 0);
  if (field["goal"].present()) change.goal = read_goal(field["goal"], data);
  return change;
}

}  // namespace

Goal read_goal(const Field& field, const DataSpec& data) {
  Names names;
  for (const Measure& measure : kMeasures) names.push_back(measure.name);
  field.allow_only(names);

  Goal goal;
  for (Size index = 0; index < kMeasures.size(); ++index) {
    const Measure& measure = kMeasures[index];
    const Field level = field[measure.name];
    if (!level.present()) continue;
    goal.levels[index] = level.number({}, 0, measure.is_accuracy ? 1 : limits::kNumber);
    if (measure.is_accuracy && data.classes == 0) level.refuse({"regression has no accuracy; set a loss instead"});
    if (measure.on_test && data.test_count() == 0) level.refuse({"this data has no test rows; set a training goal"});
  }
  return goal;
}

bool suits(const Goal& goal, const DataSpec& data) {
  return (data.classes > 0 || !goal.uses_accuracy()) && (data.test_count() > 0 || !goal.uses_test());
}

Settings read_settings(const Field& field, const DataSpec& data) {
  Settings settings;
  read_stated(field, data).apply_to(settings);
  return settings;
}

Change read_change(const Field& field, const Experiment& experiment) {
  if (!field.present() || !field.json().is_object()) field.expected("a change, which is an object");
  field.allow_only(Names(kMidRunKeys.begin(), kMidRunKeys.end()));
  Change change = read_stated(field, experiment.data);
  if (field["weights"].present()) change.weights = read_weights(field["weights"], experiment.layers);
  return change;
}

Json to_json(const Goal& goal) {
  Json json = Json::object();
  for (Size index = 0; index < kMeasures.size(); ++index) {
    if (const auto& level = goal.levels[index]) json[kMeasures[index].name] = *level;
  }
  return json;
}

Json to_json(const Change& change, std::span<const LayerSpec> layers) {
  Json json = Json::object();
  if (change.optimizer != nullptr)
    json["optimizer"] = object({{"kind", change.optimizer->name}, {"learningRate", change.learning_rate}});
  if (change.batch_size) json["batchSize"] = *change.batch_size;
  if (change.l1) json["l1"] = *change.l1;
  if (change.l2) json["l2"] = *change.l2;
  if (change.goal) json["goal"] = to_json(*change.goal);
  if (change.weights) json["weights"] = to_json(*change.weights, layers);
  return json;
}

Json to_json(const Settings& settings) {
  const auto& [optimizer, learning_rate, batch_size, l1, l2, goal] = settings;
  return to_json(Change{0, optimizer, learning_rate, batch_size, l1, l2, goal}, {});
}

}  // namespace mlp
