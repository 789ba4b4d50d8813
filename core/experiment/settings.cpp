#include "experiment/settings.hpp"

namespace mlp {
namespace {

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

}  // namespace

bool suits(const Goal& goal, const DataSpec& data) {
  return (data.classes > 0 || !goal.uses_accuracy()) && (data.test_count() > 0 || !goal.uses_test());
}

void read_settings(const Field& field, const DataSpec& data, Settings& settings) {
  if (const Field optimizer = field["optimizer"]; optimizer.present() || settings.optimizer == nullptr) {
    optimizer.allow_only({"kind", "learningRate"});
    settings.optimizer = &optimizer["kind"].entry(optimizers(), "adam");
    settings.learning_rate = optimizer["learningRate"].number(settings.optimizer->usual_rate, 0);
  }
  settings.batch_size = field["batchSize"].whole(settings.batch_size, 1);
  settings.l1 = field["l1"].number(settings.l1, 0);
  settings.l2 = field["l2"].number(settings.l2, 0);
  if (field["goal"].present()) settings.goal = read_goal(field["goal"], data);
}

Json to_json(const Goal& goal) {
  Json json = Json::object();
  for (Size index = 0; index < kMeasures.size(); ++index) {
    if (const auto& level = goal.levels[index]) json[kMeasures[index].name] = *level;
  }
  return json;
}

Json to_json(const Settings& settings) {
  return object({
      {"optimizer", object({{"kind", settings.optimizer->name}, {"learningRate", settings.learning_rate}})},
      {"batchSize", settings.batch_size},
      {"l1", settings.l1},
      {"l2", settings.l2},
      {"goal", to_json(settings.goal)},
  });
}

}  // namespace mlp
