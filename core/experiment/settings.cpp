#include "experiment/settings.hpp"

#include "experiment/layer_spec.hpp"

namespace mlp {
namespace {

void read_optimizer(const Field& field, Change& change) {
  change.optimizer = &field["kind"].entry(optimizers(), Settings().optimizer->name);
  Names keys{"kind", "learningRate"};
  for (const OptimizerOption& option : change.optimizer->options) keys.push_back(option.name);
  field.allow_only(keys);
  change.learning_rate = field["learningRate"].number(change.optimizer->usual_rate, 0);
  for (const OptimizerOption& option : change.optimizer->options) {
    double& value = change.optimizer_options.*option.value;
    value = option.is_share ? field[option.name].share_below_one(value) : field[option.name].number(value, 0);
  }
}

/// An object, or the name of a kind alone.
Schedule read_schedule(const Field& field) {
  Schedule schedule;
  const bool is_name = field.json().is_string();
  schedule.kind = (is_name ? field : field["kind"]).choice(schedule.kind);
  if (is_name) return schedule;
  if (schedule.kind == ScheduleKind::constant) field.allow_only({"kind"});
  if (schedule.kind == ScheduleKind::step) field.allow_only({"kind", "every", "factor"});
  if (schedule.kind == ScheduleKind::cosine) field.allow_only({"kind", "epochs"});
  schedule.every = field["every"].whole(schedule.every, 1);
  schedule.factor = field["factor"].number(schedule.factor, 0);
  schedule.epochs = field["epochs"].whole(schedule.epochs, 1);
  return schedule;
}

Stop read_stop(const Field& field, const DataSpec& data) {
  field.allow_only({"epochs", "patience"});
  Stop stop;
  if (field["epochs"].present()) stop.epochs = field["epochs"].whole({}, 1);
  if (field["patience"].present()) stop.patience = field["patience"].whole({}, 1);
  if (stop.patience && data.validation_count() == 0)
    field["patience"].refuse(
        {"early stopping watches validation rows, and there are none; set data.validationFraction"});
  return stop;
}

/// Why the network cannot train on batches of this size, if it cannot.
std::string fault_of_batch(std::int64_t batch_size, const Experiment& experiment) {
  if (!experiment.has_batch_norm()) return "";
  if (batch_size == 1) return "batch norm needs at least 2 rows in a batch, since one row has no variance";
  Size sums = 0;
  for (const LayerSpec& layer : experiment.layers) sums += layer.units * layer.pieces();
  const Size most = std::max<Size>(limits::kBatchSums / sums, 2);
  if (std::cmp_less_equal(batch_size, most) || experiment.data.train_count() <= most) return "";
  return text({"batch norm holds a whole batch in memory, and for this network the limit is ", most, " rows"});
}

/// The settings that `field` has keys for.
Change read_stated(const Field& field, const Experiment& experiment) {
  Change change;
  if (field["optimizer"].present()) read_optimizer(field["optimizer"], change);
  if (const Field size = field["batchSize"]; size.present()) {
    const std::string fault = fault_of_batch(change.batch_size.emplace(size.whole({}, 1)), experiment);
    if (!fault.empty()) size.refuse({fault});
  }
  if (field["l1"].present()) change.l1 = field["l1"].number({}, 0);
  if (field["l2"].present()) change.l2 = field["l2"].number({}, 0);
  if (field["goal"].present()) change.goal = read_goal(field["goal"], experiment.data);
  if (field["schedule"].present()) change.schedule = read_schedule(field["schedule"]);
  if (field["clip"].present()) change.clip = field["clip"].number({}, 0);
  if (field["stop"].present()) change.stop = read_stop(field["stop"], experiment.data);
  return change;
}

/// An option is left out while it has its default, so that the rest can be given to another optimizer.
Json optimizer_json(const Change& change) {
  Json json = object({{"kind", change.optimizer->name}, {"learningRate", change.learning_rate}});
  for (const OptimizerOption& option : change.optimizer->options) {
    const double value = change.optimizer_options.*option.value;
    if (value != OptimizerOptions().*option.value) json[option.name] = value;
  }
  return json;
}

Json to_json(const Schedule& schedule) {
  Json json = object({{"kind", magic_enum::enum_name(schedule.kind)}});
  if (schedule.kind == ScheduleKind::step)
    json.update(object({{"every", schedule.every}, {"factor", schedule.factor}}));
  if (schedule.kind == ScheduleKind::cosine) json["epochs"] = schedule.epochs;
  return json;
}

Json to_json(const Stop& stop) {
  Json json = Json::object();
  if (stop.epochs) json["epochs"] = *stop.epochs;
  if (stop.patience) json["patience"] = *stop.patience;
  return json;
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
    if (measure.on_test && !data.has_test()) level.refuse({"this data has no test rows; set a training goal"});
  }
  return goal;
}

bool suits(const Goal& goal, const DataSpec& data) {
  return (data.classes > 0 || !goal.uses_accuracy()) && (data.has_test() || !goal.uses_test());
}

void keep_what_suits(Change& change, const Experiment& experiment) {
  if (change.goal && !suits(*change.goal, experiment.data)) change.goal.reset();
  if (change.batch_size && !fault_of_batch(*change.batch_size, experiment).empty()) change.batch_size.reset();
  if (change.stop && experiment.data.validation_count() == 0) change.stop->patience.reset();
}

Settings read_settings(const Field& field, const Experiment& experiment) {
  Settings settings;
  read_stated(field, experiment).apply_to(settings);
  return settings;
}

Change read_change(const Field& field, const Experiment& experiment) {
  if (!field.present() || !field.json().is_object()) field.expected("a change, which is an object");
  field.allow_only(Names(kMidRunKeys.begin(), kMidRunKeys.end()));
  Change change = read_stated(field, experiment);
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
  if (change.optimizer != nullptr) json["optimizer"] = optimizer_json(change);
  if (change.batch_size) json["batchSize"] = *change.batch_size;
  if (change.l1) json["l1"] = *change.l1;
  if (change.l2) json["l2"] = *change.l2;
  if (change.goal) json["goal"] = to_json(*change.goal);
  if (change.schedule) json["schedule"] = to_json(*change.schedule);
  if (change.clip) json["clip"] = *change.clip;
  if (change.stop) json["stop"] = to_json(*change.stop);
  if (change.weights) json["weights"] = to_json(*change.weights, layers);
  return json;
}

Json to_json(const Settings& settings) {
  Change all{.optimizer = settings.optimizer,
             .learning_rate = settings.learning_rate,
             .batch_size = settings.batch_size,
             .l1 = settings.l1,
             .l2 = settings.l2,
             .goal = settings.goal,
             .optimizer_options = settings.optimizer_options};
  if (settings.schedule.kind != ScheduleKind::constant) all.schedule = settings.schedule;
  if (settings.clip > 0) all.clip = settings.clip;
  if (settings.stop.epochs || settings.stop.patience) all.stop = settings.stop;
  return to_json(all, {});
}

}  // namespace mlp
