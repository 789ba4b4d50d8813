#include "experiment/setting.hpp"

namespace mlp {
namespace {

/// The object that holds a setting's value, or null. `Tree` is Json, const or not.
template <class Tree>
Tree* holder_of(const Setting& setting, Tree& experiment) {
  if (!experiment.is_object()) return nullptr;
  if (setting.member == nullptr) return &experiment;
  const auto part = experiment.find(setting.key);
  if (part == experiment.end()) return nullptr;
  Tree* holder = &*part;
  if (setting.layer > 0) {
    if (!part->is_array() || part->size() < setting.layer) return nullptr;
    holder = &(*part)[setting.layer - 1];
  }
  return holder->is_object() ? holder : nullptr;
}

bool belongs_to_activation(const std::string& member) {
  static constexpr std::array kOthers{"units", "bias", "norm", "dropout", "residual"};
  return std::ranges::find(kOthers, member) == kOthers.end();
}

void spell_out_options(const Optimizer& optimizer, Json& json) {
  for (const OptimizerOption& option : optimizer.options)
    json["optimizer"].emplace(option.name, OptimizerOptions().*option.value);
}

}  // namespace

Json Setting::get(const Json& experiment) const {
  const Json* holder = holder_of(*this, experiment);
  Json value;
  if (holder == nullptr) return value;
  if (control == "dataset" && holder->contains("formula"))
    return object({{"kind", kFormulaKind}, {"formula", holder->at("formula")}});
  for (const auto& [name, part] : holder->get_ref<const Json::object_t&>()) {
    if (control == "activation") {
      if (belongs_to_activation(name)) value[name] = part;
    } else if (name == (member != nullptr ? member : key)) {
      value = part;
    }
  }
  return value;
}

void Setting::set(Json& experiment, const Json& value) const {
  if (member != nullptr && layer == 0 && !experiment.contains(key)) experiment[key] = Json::object();
  Json* holder = holder_of(*this, experiment);
  if (holder == nullptr) return;
  if (control == "dataset") holder->erase("formula");
  if (control == "dataset" && value.is_object()) {
    holder->update(value);
  } else if (control == "activation") {
    Json replaced = value.is_object() ? value : Json::object();
    for (const auto& [name, part] : holder->get_ref<const Json::object_t&>()) {
      if (!belongs_to_activation(name)) replaced[name] = part;
    }
    *holder = std::move(replaced);
  } else if (const char* name = member != nullptr ? member : key; value.is_null()) {
    holder->erase(name);
  } else {
    (*holder)[name] = value;
  }
}

std::string Setting::path() const {
  const std::string part = layer > 0 ? text({key, "[", layer - 1, "]"}) : key;
  return member == nullptr || control == "activation" ? part : text({part, ".", member});
}

std::string Setting::name_for(const DataSpec& data, bool is_fixed) const {
  const bool is_built_in = data.table == nullptr;
  const bool is_random = is_built_in && data.generator->fixed_rows == 0;
  if (member != nullptr && std::string_view(member) == "testCount") return data.is_digits() ? "testCount" : "";
  if (data.is_digits() && control == "count") return "count:digits";
  if (data.is_digits() && (control == "noise" || control == "testFraction" || control == "standardize")) return "";
  if (data.image && control == "features") return "";
  if (control == "dataset" && !is_built_in) return "";
  if ((control == "noise" || control == "count") && !is_random) return "";
  // Each table comes with its own test share and scaling, unless a teacher has fixed them.
  if (control == "testFraction" && !(is_built_in ? is_random : is_fixed)) return "";
  if (control == "validationFraction" && !(is_built_in ? is_random : is_fixed)) return "";
  if (control == "labelNoise" && (data.classes == 0 || !(is_built_in ? is_random : is_fixed))) return "";
  const std::string_view scope = data.image && !is_fixed && differs_for_pictures() ? kForPictures : "";
  if (control == "optimizerOptions") return text({control, ":", member, scope});
  if (control == "standardize" && !is_built_in && !is_fixed) return "";
  if (control == "features") return text({control, ":", std::to_string(data.inputs)});
  if (control == "output" || control == "loss") return text({control, ":", data.classes});
  return layer > 0 ? text({control, ":", layer, scope}) : text({control, scope});
}

bool Setting::differs_for_pictures() const {
  static constexpr std::array<std::string_view, 5> kKeys{"layers", "optimizer", "batchSize", "l1", "l2"};
  return std::ranges::find(kKeys, key) != kKeys.end();
}

std::span<const Setting> settings() {
  static const std::vector<Setting> kAll = [] {
    std::vector<Setting> all;
    const auto add = [&](std::string control, const char* key, const char* member = nullptr, Size layer = 0,
                         Json unstated = {}) {
      all.push_back({std::move(control), key, member, layer, std::move(unstated)});
    };
    add("dataset", "data", "kind");
    for (const char* member : {"noise", "count", "testFraction", "standardize"}) add(member, "data", member);
    add("testFraction", "data", "testCount");
    add("output", "output", "activation");
    add("bias", "output", "bias");
    add("optimizer", "optimizer", "kind");
    add("learningRate", "optimizer", "learningRate");
    for (const char* key : {"seed", "features", "loss", "batchSize", "l1", "l2", "goal", "init", "shuffle"})
      add(key, key);
    for (const char* member : {"validationFraction", "labelNoise"}) add(member, "data", member, 0, 0);
    for (const OptimizerOption& option : optimizer_options())
      add("optimizerOptions", "optimizer", option.name, 0, OptimizerOptions().*option.value);
    add("schedule", "schedule", nullptr, 0, object({{"kind", "constant"}}));
    add("clip", "clip", nullptr, 0, 0);
    add("classWeights", "classWeights", nullptr, 0, "none");
    add("stop", "stop", nullptr, 0, Json::object());
    for (Size layer = 1; layer <= limits::kHiddenLayers; ++layer) {
      add(text({"units", layer}), "layers", "units", layer);
      add("activation", "layers", "activation", layer);
      add("bias", "layers", "bias", layer);
      add("norm", "layers", "norm", layer, "none");
      add("dropout", "layers", "dropout", layer, 0);
      add("residual", "layers", "residual", layer, false);
    }
    return all;
  }();
  return kAll;
}

Json spelled_out(const Experiment& experiment) {
  Json json = to_json(experiment);
  spell_out_options(*experiment.settings.optimizer, json);
  for (const Setting& setting : settings()) {
    if (!setting.unstated.is_null() && setting.control != "optimizerOptions" && setting.get(json).is_null())
      setting.set(json, setting.unstated);
  }
  return json;
}

Json spelled_out(const Change& change, std::span<const LayerSpec> layers) {
  Json json = to_json(change, layers);
  if (change.optimizer != nullptr) spell_out_options(*change.optimizer, json);
  return json;
}

}  // namespace mlp
