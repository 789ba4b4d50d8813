#include "experiment/choices.hpp"

#include <algorithm>

#include "data/gaps.hpp"
#include "experiment/held_tables.hpp"
#include "experiment/pictures.hpp"
#include "experiment/suggestion.hpp"

namespace mlp {
namespace {

/// Reads a draft. Where a remembered choice does not suit the rest, as a goal of accuracy does not suit regression,
/// the default takes its place.
Experiment read_draft(Json& draft, std::vector<const Setting*> remembered) {
  while (true) {
    try {
      return read_experiment(Field(draft));
    } catch (const Refusal& refusal) {
      // From the back, since an activation's path is its layer's, and so also fits the layer's norm and skip.
      const auto blamed = std::find_if(remembered.rbegin(), remembered.rend(), [&](const Setting* setting) {
        return refusal.path().starts_with(setting->path());
      });
      if (blamed == remembered.rend()) throw;
      (*blamed)->set(draft, Json());
      remembered.erase(std::next(blamed).base());
    }
  }
}

/// Nothing, if the weights have a parameter that this network lacks.
std::optional<Weights> weights_if_they_fit(const Json& weights, const Experiment& experiment) {
  try {
    if (!weights.is_null()) return read_weights(Field(weights), experiment.layers);
  } catch (const Refusal&) {
    return {};
  }
  return {};
}

Json weights_of(const Experiment& experiment) {
  return experiment.weights ? to_json(*experiment.weights, experiment.layers) : Json();
}

bool has_same_rows(const DataSpec& a, const DataSpec& b) {
  if (!a.table || !b.table || a.classes != b.classes || a.scales != b.scales || a.split != b.split) return false;
  return a.group_copies == b.group_copies &&
         (a.table == b.table || (a.table->targets == b.table->targets && are_equal(a.table->inputs, b.table->inputs) &&
                                 std::ranges::equal(pixels_of(*a.table), pixels_of(*b.table))));
}

/// Equal for the same examples, split and scaled in the same way and given to the network as the same features.
std::string fingerprint(const Experiment& experiment) {
  const DataSpec& data = experiment.data;
  std::string print = data.table ? text({hash_of_rows(*data.table), hash_of(std::span(data.scales)),
                                         hash_of(std::span(data.split)), data.group_copies ? "grouped" : ""})
                                 : std::string(data.generator->name);
  print += text({" ", data.count, " ", data.noise, " ", data.test_count(), data.standardize ? " standardized" : ""});
  if (data.validation_count() > 0 || data.label_noise > 0)
    print += text({" ", data.validation_count(), " ", data.label_noise});
  if (data.formula) print += " " + data.formula->formula.source();
  for (const Feature& feature : experiment.features) print += " " + feature.name;
  return print;
}

/// The values that nobody need have chosen, for this data.
Json defaults_for(const DataSpec& data) {
  Json plain = object({{"data", to_json(data)}, {"layers", Json::array()}});
  if (!data.table) plain["data"] = object({{"kind", data.generator->name}});
  if (data.formula) plain["data"]["formula"] = data.formula->formula.source();
  return spelled_out(data.image ? suggest_experiment(read_data(Field(plain)["data"])) : read_experiment(Field(plain)));
}

/// Whether one of them is pictures and the other is not.
bool crosses_to_or_from_pictures(const DataSpec& a, const DataSpec& b) {
  return a.image.has_value() != b.image.has_value();
}

/// The name under which the number of hidden layers is remembered, while the other kind of data is in use.
std::string name_of_depth(const DataSpec& data) { return text({"layers", data.image ? kForPictures : ""}); }

/// Those keys of an experiment, or null if any of them takes a new run. New weights do, when they are chosen like this.
Json mid_run_change(const std::vector<ExperimentKey>& keys, const Json& experiment) {
  Json change = Json::object();
  for (const std::string& key : keys) {
    if (key == "weights" || std::ranges::find(kMidRunKeys, key) == kMidRunKeys.end()) return {};
    change[key] = experiment.contains(key) ? experiment[key] : Json::object();
  }
  return change;
}

const Setting& in_layer_before(const Setting& setting) { return *(&setting - kSettingsOfALayer); }

}  // namespace

Choices::Choices(Experiment base, ControlNames fixed, const Field& aside)
    : base_(std::move(base)), base_json_(spelled_out(base_)), fixed_(std::move(fixed)) {
  if (aside.present() && !aside.json().is_object()) aside.expected("an object");
  if (aside.present()) chosen_ = aside.json();
  for (const Setting& setting : settings()) {
    const std::string name = name_of(setting, base_.data);
    if (!name.empty() && !chosen_.contains(name)) chosen_[name] = implied(setting, base_, base_json_);
  }
  if (base_.weights) chosen_[name_of_weights(base_)] = base_json_["weights"];
}

std::string Choices::name_of(const Setting& setting, const DataSpec& data) const {
  return setting.name_for(data, is_fixed(setting.control));
}

/// The name under which weights are remembered. It changes with the seed, the initializer and the network's shape,
/// and also with the data unless a teacher has fixed the weights.
std::string Choices::name_of_weights(const Experiment& experiment) const {
  const Init& init = experiment.init;
  std::string name = text({"weights:", std::to_string(experiment.seed), " ", init.kind->name, " ", init.scale, " ",
                           init.bias ? Phrase(*init.bias) : Phrase("random")});
  if (!is_fixed("weights")) name += " " + fingerprint(experiment);
  std::string sizes = " /";
  for (const LayerSpec& layer : experiment.layers) {
    name += text({" ", layer.inputs, "x", layer.units});
    sizes += text({" ", layer.parameter_count()});
  }
  return name + sizes;
}

/// Naming weights takes a pass over a table, which is spared where there are none.
bool Choices::knows_weights() const {
  return std::ranges::any_of(chosen_.get_ref<const Json::object_t&>(),
                             [](const auto& choice) { return choice.first.starts_with("weights:"); });
}

/// The weights that were chosen for this network. One whose units have only gained a parameter, such as a bias, goes
/// on from the base's.
std::optional<Weights> Choices::weights_for(const Experiment& experiment) const {
  if (!knows_weights()) return {};
  const std::string name = name_of_weights(experiment), before = name_of_weights(base_);
  const bool has_same_units = name.starts_with(before.substr(0, before.find('/') + 1));
  return weights_if_they_fit(chosen(has_same_units && !chosen_.contains(name) ? before : name), experiment);
}

Json Choices::chosen(const std::string& name) const {
  const auto found = chosen_.find(name);
  return found != chosen_.end() ? *found : Json();
}

/// A setting's value in the experiment. For a layer that it lacks, the value is that of the layer before.
Json Choices::implied(const Setting& setting, const Experiment& experiment, const Json& json) const {
  if (setting.layer <= experiment.hidden().size()) {
    // Another optimizer's options are at their defaults.
    const Json value = setting.get(json);
    return value.is_null() ? setting.unstated : value;
  }
  if (setting.layer > 1) return chosen(name_of(in_layer_before(setting), experiment.data));
  if (!setting.unstated.is_null()) return setting.unstated;
  return setting.get(object({{"layers", Json::array({to_json(read_hidden_layer(Field(), 1))})}}));
}

/// On coming to pictures or leaving them, fills in what was never chosen for that kind of data with the values that it
/// starts with. Returns the number of hidden layers that it had.
Size Choices::recall_network_for(const DataSpec& data) {
  const Experiment start = data.image ? suggest_experiment(data) : read_experiment(Field());
  const Json json = spelled_out(start);
  for (const Setting& setting : settings()) {
    const std::string name = name_of(setting, data);
    if (setting.differs_for_pictures() && !chosen_.contains(name)) chosen_[name] = implied(setting, start, json);
  }
  if (is_fixed("layers")) return base_.hidden().size();
  const Json depth = chosen(name_of_depth(data));
  return depth.is_null() ? start.hidden().size() : Field(depth, "aside.layers").count({}, 0, limits::kHiddenLayers);
}

/// Keeps the number of layers that the base had, and spares the aside the layers that only repeat the one before.
void Choices::set_network_aside(Revision& revision) const {
  Json& aside = revision.aside;
  aside.erase(name_of_depth(revision.experiment.data));
  if (!is_fixed("layers")) aside[name_of_depth(base_.data)] = base_.hidden().size();
  const Size spelled = std::max(base_.hidden().size(), read_experiment(Field()).hidden().size());
  for (const Setting& setting : settings()) {
    const std::string name = name_of(setting, base_.data);
    if (setting.layer > spelled && chosen(name) == implied(setting, base_, base_json_)) aside.erase(name);
  }
}

Revision Choices::revise(const Field& change) && {
  if (change.present() && !change.json().is_object()) change.expected("a change, which is an object");
  Json stated = change.present() ? change.json() : Json::object();
  // A list of layers repeats what is already there. That is no new choice, and so a skip or a norm can still give way
  // to the units or the activation that the list does change.
  for (const Setting& setting : settings()) {
    if (setting.layer > 0 && !setting.unstated.is_null() && setting.get(stated) == setting.get(base_json_))
      setting.set(stated, Json());
  }
  const DataSpec data = change["data"].present() ? read_data(change["data"]) : base_.data;
  Json draft = base_json_;
  for (const char* key : {"weights", "changes"}) draft.erase(key);
  draft.update(stated);
  if (data.image && !stated.contains("features")) draft.erase("features");
  if (crosses_to_or_from_pictures(data, base_.data)) {
    const Size depth = recall_network_for(data);
    if (!stated.contains("layers")) draft["layers"] = Json::array_t(depth, Json::object());
  }
  std::vector<const Setting*> remembered;
  for (const Setting& setting : settings()) {
    const std::string name = name_of(setting, data);
    if (name.empty() || !setting.get(stated).is_null()) continue;
    setting.set(draft, chosen(name));
    remembered.push_back(&setting);
  }
  Experiment wanted = read_draft(draft, std::move(remembered));

  const bool has_weights = knows_weights() || !base_.changes.empty();
  const bool weights_belong = has_weights && name_of_weights(wanted) == name_of_weights(base_);
  // Choosing the initializer that is already there is the way to ask for its weights in place of given ones.
  if (weights_belong && stated.contains("init") && !is_fixed("weights")) chosen_.erase(name_of_weights(base_));
  if (!stated.contains("weights")) wanted.weights = weights_for(wanted);
  if (!stated.contains("changes")) {
    for (Change made : base_.changes) {
      if (!weights_belong) made.weights.reset();
      if (made.weights) made.weights = weights_if_they_fit(to_json(*made.weights, base_.layers), wanted);
      keep_what_suits(made, wanted);
      if (!made.empty()) wanted.changes.push_back(std::move(made));
    }
  }
  return conclude(wanted, stated);
}

Revision Choices::hold(const Field& wanted) && {
  const Experiment experiment = read_experiment(wanted);
  // A key that is missing stands for its default. Within a key, as in `{ "kind": "adam" }`, a fixed value that is
  // missing is the teacher's.
  Json stated = spelled_out(experiment);
  Json given = stated;
  if (wanted.present()) given.update(wanted.json());
  for (const Setting& setting : settings()) {
    if (is_fixed(setting.control) && setting.get(given).is_null()) setting.set(stated, Json());
  }
  stated.emplace("goal", Json::object());
  stated.emplace("weights", Json());
  return conclude(experiment, stated);
}

/// Whether a fixed choice of data set, or a fixed table, can stay.
bool Choices::keeps_source(const DataSpec& data) const {
  if (data.table) return !is_fixed("ownData") || has_same_rows(data, base_.data);
  // Typed data is the user's own, as a drawing is.
  const auto& before = base_.data.formula;
  if (data.formula && is_fixed("ownData") && !(before && before->formula.source() == data.formula->formula.source()))
    return false;
  return !is_fixed("dataset") || chosen("dataset") == settings().front().get(object({{"data", to_json(data)}}));
}

/// The one place that decides what a locked or hidden control is worth: on the page, in resumed work and in grading.
Json Choices::hold_fixed(const Experiment& wanted, const Json& stated, ControlNames& overruled) const {
  const Json asked = spelled_out(wanted);
  Json held = asked;
  for (const char* key : {"weights", "changes"}) held.erase(key);
  if (!keeps_source(wanted.data))
    add_control(overruled, wanted.data.table || !is_fixed("dataset") ? "ownData" : "dataset");
  if (is_fixed("layers") && wanted.layers.size() != base_.layers.size()) {
    add_control(overruled, "layers");
    Json& layers = held["layers"];
    while (layers.size() > base_.hidden().size()) layers.get_ref<Json::array_t&>().pop_back();
    while (layers.size() < base_.hidden().size()) layers.push_back(base_json_["layers"][layers.size()]);
  }
  std::vector<const Setting*> remembered;
  for (const Setting& setting : settings()) {
    const std::string name = name_of(setting, wanted.data);
    if (name.empty() || setting.control == "dataset") continue;
    // What an overruled change would have forced aside stays too.
    if (is_fixed(setting.control) || setting.get(stated).is_null()) setting.set(held, chosen(name));
    remembered.push_back(&setting);
  }
  // A fixed batch size of one must not give way to batch norm, as a free one does.
  for (const Setting& setting : settings()) {
    if (is_fixed("batchSize") && held["batchSize"] == 1 && setting.control == "norm" && setting.get(held) == "batch") {
      setting.set(held, Json());
      if (setting.get(stated) == "batch") add_control(overruled, "batchSize");
    }
  }
  Experiment result = read_draft(held, std::move(remembered));
  const bool is_same_network = name_of_weights(result) == name_of_weights(wanted);
  if (is_fixed("weights") || !stated.contains("weights")) {
    result.weights = weights_for(result);
  } else if (is_same_network) {
    result.weights = weights_if_they_fit(weights_of(wanted), result);
  }
  held = spelled_out(result);

  for (const Setting& setting : settings()) {
    const Json value = setting.get(held);
    const bool is_there = setting.layer == 0 || !value.is_null();
    if (is_fixed(setting.control) && is_there && !setting.get(stated).is_null() && value != setting.get(asked))
      add_control(overruled, setting.control);
  }
  if (is_fixed("weights") && (wanted.weights || is_same_network) && weights_of(wanted) != weights_of(result))
    add_control(overruled, "weights");
  for (Change made : wanted.changes) {
    keep_what_suits(made, result);
    Json change = spelled_out(made, wanted.layers);
    if (is_fixed("weights") && change.contains("weights")) add_control(overruled, "weights");
    if (is_fixed("weights") || !is_same_network) change.erase("weights");
    for (const Setting& setting : settings()) {
      const Json value = setting.get(change);
      Json teachers = setting.control == "goal" ? to_json(result.settings.goal) : setting.get(held);
      if (setting.control == "optimizerOptions") teachers = chosen(name_of(setting, result.data));
      if (!is_fixed(setting.control) || value.is_null() || value == teachers) continue;
      add_control(overruled, setting.control);
      setting.set(change, teachers);
    }
    // The teacher's optimizer has no use for the options of the one that the change named.
    if (made.optimizer != nullptr && change["optimizer"]["kind"] != made.optimizer->name) {
      const Json rate = change["optimizer"]["learningRate"];
      (change["optimizer"] = held["optimizer"])["learningRate"] = rate;
    }
    if (!change.empty()) held["changes"].push_back(object({{"epoch", made.epoch}, {"change", change}}));
  }
  return held;
}

/// Takes what the change has chosen into the choices.
void Choices::remember(const Experiment& result, const Json& json, const Json& stated) {
  bool has_other_layers = false;
  for (const Setting& setting : settings()) {
    const std::string name = name_of(setting, result.data);
    if (name.empty() || (is_fixed(setting.control) && chosen_.contains(name))) continue;
    const Json value = setting.get(json);
    const bool is_new = name != name_of(setting, base_.data) || value != setting.get(base_json_);
    // A layer that has no use for a bias says nothing about it.
    const bool is_chosen = is_new && !setting.get(stated).is_null() && (setting.layer == 0 || !value.is_null());
    has_other_layers = has_other_layers || (is_chosen && setting.layer > 0);
    // Layers that were removed come back as they were, but only behind the layers that they had before them.
    const bool is_outdated = has_other_layers && setting.layer > result.hidden().size();
    if (is_chosen || is_outdated || !chosen_.contains(name)) chosen_[name] = implied(setting, result, json);
  }
}

Revision Choices::conclude(const Experiment& wanted, const Json& stated) {
  Revision revision{.experiment = wanted};
  if (!fixed_.empty()) {
    const Json held = hold_fixed(wanted, stated, revision.overruled);
    revision.experiment = keeps_source(wanted.data) ? read_experiment(Field(held)) : base_;
  }
  const Experiment& result = revision.experiment;
  const Json json = spelled_out(result);
  remember(result, json, stated);

  Json& aside = revision.aside = chosen_;
  if (result.weights) aside.erase(name_of_weights(result));
  const Json defaults = json["data"] != base_json_["data"] ? defaults_for(base_.data) : Json();
  for (const Setting& setting : settings()) {
    const std::string before = name_of(setting, base_.data);
    const std::string now = name_of(setting, result.data);
    if (chosen(now) == implied(setting, result, json)) aside.erase(now);
    const Json value = setting.get(base_json_);
    const bool can_give_way =
        setting.layer == 0 || (!setting.unstated.is_null() && setting.layer <= result.hidden().size());
    if (!can_give_way || !aside.contains(before) || chosen(before) != value) continue;
    // A default that no longer applies is no loss, and comes back by itself.
    const bool is_default = before != now && value == setting.get(defaults);
    if (is_default && !is_fixed(setting.control)) aside.erase(before);
    const bool is_altered = setting.differs_for_pictures() ? setting.get(json) != value : !is_default;
    if (is_altered && setting.get(stated).is_null()) add_control(revision.displaced, setting.control);
  }
  if (crosses_to_or_from_pictures(result.data, base_.data)) {
    set_network_aside(revision);
    if (!stated.contains("layers") && json["layers"] != base_json_["layers"]) add_control(revision.displaced, "layers");
  }
  if (base_.weights && !result.weights) add_control(revision.displaced, "weights");

  for (const Json* one : {&json, static_cast<const Json*>(&base_json_)}) {
    for (const auto& member : one->get_ref<const Json::object_t&>()) {
      const std::string& key = member.first;
      if (!json.contains(key) || !base_json_.contains(key) || json[key] != base_json_[key])
        add_control(revision.changed, key);
    }
  }
  revision.mid_run = mid_run_change(revision.changed, json);
  return revision;
}

Json aside_for_first_layer(const Json& activation) {
  const Json layers = object({{"layers", Json::array({to_json(read_hidden_layer(Field(activation), 1))})}});
  const Setting& setting = *std::ranges::find(settings(), "activation", &Setting::control);
  return object({{setting.name_for(read_data(Field()), false).c_str(), setting.get(layers)}});
}

}  // namespace mlp
