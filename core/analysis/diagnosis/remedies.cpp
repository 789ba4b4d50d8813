#include "analysis/diagnosis/remedies.hpp"

#include <algorithm>
#include <cmath>

#include "data/digits.hpp"
#include "experiment/experiment.hpp"

namespace mlp {
namespace {

Json tanh_layer() { return object({{"units", 8}, {"activation", "tanh"}}); }

}  // namespace

Json with_whole_data(Json change, const DataSpec& data) {
  if (change.contains("data")) {
    Json whole = to_json(data);
    whole.update(change["data"]);
    change["data"] = std::move(whole);
  }
  return change;
}

Remedies& Remedies::add(const std::string& label, const Json& change, CandidateRole role) {
  if (std::ranges::find(list_, label, &Candidate::label) != list_.end()) return *this;
  Json whole = Json::object();
  // A remedy starts again from the settings in force, and earlier changes must not undo it on the way.
  if (!evidence_->trainer.experiment().changes.empty()) {
    whole = to_json(current_->settings);
    // These are left out while they are off, but the run may have begun with them on.
    const Json began = to_json(evidence_->trainer.experiment().settings);
    const Json off = object({{"schedule", "constant"}, {"clip", 0}, {"stop", Json::object()}});
    for (const char* key : {"schedule", "clip", "stop"}) {
      if (began.contains(key) && !whole.contains(key)) whole[key] = off[key];
    }
    whole["changes"] = Json::array();
  }
  whole.update(change);
  list_.push_back({label, std::move(whole), role});
  return *this;
}

Remedies& Remedies::offer(const std::string& label, const char* key, const Json& value) {
  const Json& json = evidence_->json;
  return json.contains(key) && json[key] == value ? *this : add(label, object({{key, value}}), role_);
}

Remedies& Remedies::in_general() {
  role_ = CandidateRole::general;
  return *this;
}

Remedies& Remedies::group_from(Size first) {
  for (Size index = first + 1; index < list_.size(); ++index) list_[index].role = CandidateRole::other_strength;
  return *this;
}

Remedies& Remedies::set_in_layers(const std::string& label, const char* member, const Json& value) {
  Json layers = evidence_->json["layers"];
  for (Json& layer : layers) layer[member] = value;
  return offer(label, "layers", layers);
}

Remedies& Remedies::start_again() { return add("Start again with these settings", Json::object(), role_); }
Remedies& Remedies::train_longer() { return add("Train for longer", Json::object(), CandidateRole::longer); }

Remedies& Remedies::new_seed() {
  return add("Try another seed", object({{"seed", (current_->seed + 1) % limits::kWhole}}), CandidateRole::seed);
}

void Remedies::set_rate(const char* verb, double rate) {
  if (!(rate > 0 && rate < limits::kNumber)) return;
  Json optimizer = evidence_->json["optimizer"];
  optimizer["learningRate"] = rounded(rate);
  offer(text({verb, " the learning rate to ", rounded(rate)}), "optimizer", optimizer);
}

Remedies& Remedies::lower_rate() {
  const Settings& settings = current_->settings;
  const Size first = list_.size();
  const double rate = std::min(settings.learning_rate / 10, settings.optimizer->usual_rate);
  for (const double factor : {1.0, 3.0, 0.1}) set_rate("Lower", factor * rate);
  return group_from(first);
}

Remedies& Remedies::lower_rate_if_high() { return has_high_rate(current_->settings) ? lower_rate() : *this; }

Remedies& Remedies::raise_rate() {
  const Settings& settings = current_->settings;
  const Size first = list_.size();
  const double rate = std::max(3 * settings.learning_rate, settings.optimizer->usual_rate);
  for (const double factor : {1.0, 10.0 / 3, 100.0 / 3}) set_rate("Raise", factor * rate);
  return group_from(first);
}

Remedies& Remedies::use_adam() {
  // Optimizers that divide by the size of the gradient are much alike.
  if (current_->settings.optimizer->uses_second) return *this;
  return offer("Use Adam", "optimizer",
               object({{"kind", "adam"}, {"learningRate", named(optimizers(), "adam").usual_rate}}));
}

Remedies& Remedies::larger_batches() {
  const auto rows = static_cast<std::int64_t>(current_->data.train_count());
  const std::int64_t size = current_->settings.batch_size;
  const std::int64_t larger = std::min(rows, 5 * size);
  return size < rows ? offer(text({"Use batches of ", larger}), "batchSize", larger) : *this;
}

Remedies& Remedies::clip() { return current_->settings.clip > 0 ? *this : offer("Clip the gradient at 1", "clip", 1); }

Remedies& Remedies::weaken_penalties() {
  const Settings& settings = current_->settings;
  const char* key = settings.l1 > settings.l2 ? "l1" : "l2";
  if (settings.l1 > 0 && settings.l2 > 0) return add("Remove the penalties", object({{"l1", 0}, {"l2", 0}}), role_);
  const double weaker = rounded(std::min(std::max(settings.l1, settings.l2) / 10, 0.001));
  return offer("Remove the penalty", key, 0).offer(text({"Lower L", key + 1, " to ", weaker}), key, weaker);
}

Remedies& Remedies::add_penalty(const char* key, double first, double second) {
  const Size start = list_.size();
  for (const double least : {first, second}) {
    const double strength = rounded(std::max(least, 3 * evidence_->json[key].get<double>()));
    offer(text({"Set an L", key + 1, " penalty of ", strength}), key, strength);
  }
  return group_from(start);
}

Remedies& Remedies::add_dropout() {
  constexpr double kDropout = 0.3;
  const bool has_less =
      std::ranges::all_of(current_->hidden(), [](const LayerSpec& layer) { return layer.dropout < kDropout; });
  return has_less ? set_in_layers(text({"Add dropout of ", kDropout}), "dropout", kDropout) : *this;
}

Remedies& Remedies::stop_early() {
  constexpr Size kFewestRows = 40, kMostCells = 1'000'000;
  const DataSpec& data = current_->data;
  if (current_->settings.stop.patience) return *this;
  Json stop = evidence_->json.value("stop", Json::object());
  stop["patience"] = 20;
  if (data.validation_count() > 0) return offer("Stop early", "stop", stop);
  if (data.train_count() < kFewestRows || data.count * data.inputs > kMostCells) return *this;
  // The test rows must have no say in when to stop, so a fifth of the training rows is set aside for it.
  const Json aside = object({{"validationFraction", rounded((1 - data.test_fraction) / 5)}});
  return add("Stop early, by validation loss", object({{"stop", stop}, {"data", aside}}), role_);
}

Remedies& Remedies::usual_init() {
  const char* label = "Use the default initialization";
  const Json usual = to_json(read_init(Field()));
  // Choosing an initializer drops weights that were set by hand. With such weights, even the same one is a change.
  return current_->weights ? add(label, object({{"init", usual}}), role_) : offer(label, "init", usual);
}

Remedies& Remedies::add_biases() {
  Json change = object({{"layers", evidence_->json["layers"]}, {"output", evidence_->json["output"]}});
  for (Size index = 0; index < current_->hidden().size(); ++index) {
    if (current_->layers[index].takes_bias()) change["layers"][index]["bias"] = true;
  }
  change["output"]["bias"] = true;
  return add("Add biases", change, role_);
}

Remedies& Remedies::batch_norm() {
  const bool suits = std::ranges::all_of(
      current_->hidden(), [](const LayerSpec& layer) { return layer.norm == Norm::none && layer.takes_bias(); });
  const bool has_batches = current_->settings.batch_size > 1 && current_->data.train_count() > 1;
  return suits && has_batches ? set_in_layers("Add batch norm", "norm", "batch") : *this;
}

Remedies& Remedies::more_data() {
  const DataSpec& data = current_->data;
  if (data.table || data.generator->fixed_rows > 0) return *this;
  // The digits' count leaves out their test pictures.
  const Size count = 4 * (data.is_digits() ? data.count - data.test_count() : data.count);
  if (count > (data.is_digits() ? digits::kTraining : limits::kRows)) return *this;
  return offer("Use four times the data", "data", object({{"count", count}}));
}

Remedies& Remedies::all_inputs() {
  if (current_->layers[0].residual) return *this;
  Json names = evidence_->json["features"];
  for (Size column = 0; column < current_->data.inputs; ++column) {
    const Json name = column_feature(column).name;
    const bool is_there = column < names.size() && names[column] == name;
    if (!is_there && std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
  }
  return offer("Use every input", "features", names);
}

Remedies& Remedies::curved_features() {
  if (current_->data.inputs > 2 || current_->layers[0].residual) return *this;
  Json names = Json::array();
  for (const PlaneFeature& feature : plane_features()) {
    if (feature.inputs <= current_->data.inputs) names.push_back(feature.name);
  }
  return offer("Add curved features", "features", names);
}

Remedies& Remedies::replace_activation(Size like, const char* name) {
  const Activation* replaced = current_->layers[like].activation;
  Json layers = evidence_->json["layers"];
  for (Size index = 0; index < layers.size(); ++index) {
    const LayerSpec& old = current_->layers[index];
    if (old.activation->name != replaced->name) continue;
    const Json plain = object({{"units", old.units}, {"activation", name}});
    LayerSpec layer = read_hidden_layer(Field(plain), old.inputs);
    layer.bias = old.bias || !old.takes_bias();
    layer.norm = old.norm;
    layer.dropout = old.dropout;
    layer.residual = old.residual;
    layers[index] = to_json(layer);
  }
  const Activation& activation = named(activations(), name);
  return offer(text({"Use ", replaced == &activation ? "plain " : "", activation.label}), "layers", layers);
}

Remedies& Remedies::bending_layers() {
  if (!current_->hidden().empty()) return replace_activation(0, "tanh");
  const Size first = list_.size();
  offer("Add a hidden layer", "layers", Json::array({tanh_layer()}));
  return offer("Add two hidden layers", "layers", Json::array({tanh_layer(), tanh_layer()})).group_from(first);
}

void Remedies::scale_units(const char* label, double factor, Size least) {
  // A first layer that adds its input must stay as wide as the features.
  if (current_->layers[0].residual) return;
  Json layers = evidence_->json["layers"];
  double parameters = 0;
  Size inputs = current_->features.size();
  for (Size index = 0; index < current_->layers.size(); ++index) {
    LayerSpec layer = current_->layers[index];
    if (index < layers.size()) {
      const auto scaled = static_cast<Size>(factor * static_cast<double>(layer.units));
      layer.units = std::min(std::max(scaled, least), factor > 1 ? limits::kUnits : layer.units);
      layers[index]["units"] = layer.units;
    }
    layer.inputs = std::exchange(inputs, layer.units);
    parameters += layer.parameter_count();
  }
  if (parameters <= limits::kParameters) offer(label, "layers", layers);
}

Remedies& Remedies::more_units() {
  const Size first = list_.size();
  scale_units("Add more units", 2, 8);
  scale_units("Add many more units", 4, 24);
  return group_from(first);
}

Remedies& Remedies::fewer_units() {
  scale_units("Use fewer units", 0.25, 3);
  return *this;
}

}  // namespace mlp
