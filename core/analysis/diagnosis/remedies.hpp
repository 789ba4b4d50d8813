#pragma once

#include <algorithm>

#include "analysis/diagnosis/diagnose.hpp"

namespace mlp {

/// A learning rate is high or low if it differs from the optimizer's usual one by this factor.
inline constexpr double kUnusualRate = 5;

inline bool has_low_rate(const Settings& settings) {
  return settings.learning_rate <= settings.optimizer->usual_rate / kUnusualRate;
}

/// Collects changes to a run's experiment, the most promising first. One that would change nothing, or that the core
/// would refuse, is left out.
class Remedies {
 public:
  explicit Remedies(const Trainer& trainer)
      : trainer_(&trainer), current_(with_changes_made(trainer.experiment(), trainer.epoch())) {
    // The weights and the table are left out of the JSON, because they may be large and no remedy reads them.
    current_.weights.reset();
    Experiment light = current_;
    light.data.table.reset();
    light.data.generator = &generators().front();
    full_ = to_json(light);
  }

  [[nodiscard]] const std::vector<Remedy>& list() const { return list_; }

  Remedies& lower_rate() {
    const Settings& settings = current_.settings;
    if (settings.learning_rate == 0) return *this;
    return set_rate("Lower", tidy(std::min(settings.learning_rate / 10, settings.optimizer->usual_rate)));
  }

  Remedies& lower_rate_if_high() {
    const Settings& settings = current_.settings;
    return settings.learning_rate >= kUnusualRate * settings.optimizer->usual_rate ? lower_rate() : *this;
  }

  Remedies& raise_rate_if_low() {
    return has_low_rate(current_.settings) ? set_rate("Raise", current_.settings.optimizer->usual_rate) : *this;
  }

  Remedies& use_adam() {
    const Optimizer& adam = named(optimizers(), "adam");
    if (current_.settings.optimizer == &adam) return *this;
    return offer("Use Adam", "optimizer", object({{"kind", adam.name}, {"learningRate", adam.usual_rate}}));
  }

  Remedies& larger_batches() {
    const auto rows = static_cast<std::int64_t>(trainer_->dataset().train().count());
    const std::int64_t size = current_.settings.batch_size;
    const std::int64_t larger = std::min(rows, 5 * size);
    return size < rows ? offer(text({"Use batches of ", larger}), "batchSize", larger) : *this;
  }

  Remedies& weaken_penalties() {
    const Settings& settings = current_.settings;
    const Size before = list_.size();
    const char* key = settings.l1 > settings.l2 ? "l1" : "l2";
    const double strongest = std::max(settings.l1, settings.l2);
    offer(settings.l1 > 0 && settings.l2 > 0 ? "Remove the penalties" : "Remove the penalty", key, 0.0);
    if (list_.size() > before && settings.l1 > 0 && settings.l2 > 0)
      list_.back().change.update(object({{"l1", 0}, {"l2", 0}}));
    const double weaker = tidy(std::min(strongest / 10, 0.001));
    return strongest > 0 ? offer(text({"Lower ", settings.l1 > settings.l2 ? "L1" : "L2", " to ", weaker}), key, weaker)
                         : *this;
  }

  Remedies& add_penalty(double least) {
    const double l2 = tidy(std::max(least, 3 * current_.settings.l2));
    return offer(text({"Set an L2 penalty of ", l2}), "l2", l2);
  }

  Remedies& usual_init() {
    const Json usual = to_json(read_init(Field()));
    // Choosing an initializer drops weights that were set by hand. With such weights, even the same one is a change.
    if (trainer_->experiment().weights) full_["init"] = Json();
    return offer("Use the usual starting weights", "init", usual);
  }

  Remedies& new_seed() { return offer("Try another seed", "seed", (current_.seed + 1) % limits::kWhole); }

  Remedies& standardize_if_large() {
    constexpr float kLarge = 20;
    if (current_.data.standardize || trainer_->dataset().largest_value() < kLarge) return *this;
    Json data = to_json(current_.data);
    data["standardize"] = true;
    return offer("Standardize the inputs", "data", data);
  }

  Remedies& more_data() {
    const DataSpec& data = current_.data;
    if (data.table || data.generator->fixed_rows > 0 || 4 * data.count > limits::kRows) return *this;
    Json more = to_json(data);
    more["count"] = 4 * data.count;
    return offer("Use four times the points", "data", more);
  }

  Remedies& all_inputs() {
    const auto plain = std::ranges::count(current_.features, nullptr, &Feature::derived);
    if (static_cast<Size>(plain) == current_.data.inputs) return *this;
    return offer("Use every input", "features",
                 list_of(read_features(Field(), current_.data.inputs), [](const Feature& one) { return one.name; }));
  }

  Remedies& curved_features() {
    if (current_.data.inputs > 2) return *this;
    Json names = Json::array();
    for (const PlaneFeature& feature : plane_features()) {
      if (feature.inputs <= current_.data.inputs) names.push_back(feature.name);
    }
    return offer("Add curved features", "features", names);
  }

  /// In every hidden layer that has the same activation as `like`.
  Remedies& replace_activation(Size like, const char* name) {
    const Activation& activation = named(activations(), name);
    Json layers = full_["layers"];
    for (Size index = 0; index < layers.size(); ++index) {
      if (current_.layers[index].activation->name != current_.layers[like].activation->name) continue;
      const Json plain = object({{"units", current_.layers[index].units}, {"activation", name}});
      layers[index] = to_json(read_hidden_layer(Field(plain), 1));
    }
    const bool is_same = current_.layers[like].activation == &activation;
    return offer(text({"Use ", is_same ? "plain " : "", activation.label}), "layers", layers);
  }

  Remedies& bending_layers() {
    if (current_.hidden().empty())
      return offer("Add a hidden layer", "layers", Json::array({object({{"units", 8}, {"activation", "tanh"}})}));
    return offer("Use Tanh", "layers", list_of(current_.hidden(), [](const LayerSpec& layer) {
                   return object({{"units", layer.units}, {"activation", "tanh"}});
                 }));
  }

  Remedies& more_units() {
    // Doubling the units about quadruples the parameters; the floor of 8 can add more on a very wide table.
    const double widened =
        4 * current_.parameters() + 8 * static_cast<double>(current_.features.size() * current_.layers[0].pieces());
    if (widened > limits::kParameters) return *this;
    return scale_units("Add more units", [](Size units) { return std::clamp<Size>(2 * units, 8, limits::kUnits); });
  }

  Remedies& fewer_units() {
    return scale_units("Use fewer units", [](Size units) { return std::min(units, std::max<Size>(units / 4, 3)); });
  }

 private:
  static constexpr Size kMostOffered = 3;

  /// Rounded to two digits, so that a tenth of 0.3 is 0.03.
  static double tidy(double value) {
    const double scale = std::pow(10.0, 1 - std::floor(std::log10(value)));
    return std::round(value * scale) / scale;
  }

  Remedies& offer(const std::string& label, const char* key, const Json& value) {
    const bool is_new = std::ranges::none_of(list_, [&](const Remedy& remedy) { return remedy.label == label; });
    if (full_[key] == value || !is_new || list_.size() == kMostOffered) return *this;
    Json change = Json::object();
    // A remedy starts again from the settings in force, and earlier changes must not undo it on the way.
    if (!trainer_->experiment().changes.empty()) {
      change = to_json(current_.settings);
      change["changes"] = Json::array();
    }
    change[key] = value;
    list_.push_back({label, std::move(change)});
    return *this;
  }

  Remedies& set_rate(const char* verb, double rate) {
    return offer(text({verb, " the learning rate to ", rate}), "optimizer",
                 object({{"kind", current_.settings.optimizer->name}, {"learningRate", rate}}));
  }

  Remedies& scale_units(const char* label, Size (*units)(Size)) {
    Json layers = full_["layers"];
    for (Size index = 0; index < layers.size(); ++index) layers[index]["units"] = units(current_.layers[index].units);
    return offer(label, "layers", layers);
  }

  const Trainer* trainer_;
  Experiment current_;
  Json full_;
  std::vector<Remedy> list_;
};

}  // namespace mlp
