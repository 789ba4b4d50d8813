#include "api/export/model.hpp"

#include <algorithm>

#include "api/export/precision.hpp"
#include "experiment/experiment.hpp"
#include "training/trainer.hpp"

namespace mlp {
namespace {

Json floats_of(const Table& numbers) {
  return pack_floats(std::vector<float>(numbers.data(), numbers.data() + numbers.size()));
}

Json describe_forms(const LayerSpec& layer) {
  const Activation& activation = *layer.activation;
  const bool is_usual = activation.option && layer.option == activation.option->fallback;
  const bool has_idioms = activation.idioms_hold != nullptr ? activation.idioms_hold(layer.option) : is_usual;
  const auto form = [&](std::string_view ActivationForms::* format) {
    const std::string_view idiom = activation.idioms.*format;
    return has_idioms && !idiom.empty() ? idiom : activation.exports.*format;
  };
  return object({{"onnx", form(&ActivationForms::onnx)},
                 {"pytorch", form(&ActivationForms::pytorch)},
                 {"keras", form(&ActivationForms::keras)},
                 {"js", form(&ActivationForms::js)},
                 {"jsHelper", form(&ActivationForms::js_helper)}});
}

Json describe_layer(const LayerSpec& layer, const LayerWeights& weights) {
  const Activation& activation = *layer.activation;
  Json json = object({{"activation", activation.name},
                      {"inputs", layer.inputs},
                      {"units", layer.units},
                      {"sums", layer.units * layer.pieces()},
                      {"measuresDistance", layer.sums().name == "distances"},
                      {"forms", describe_forms(layer)},
                      {"learned", Json::array()}});
  if (activation.option) json["option"] = object({{"name", activation.option->name}, {"value", layer.option}});
  json["w"] = floats_of(weights.at("w"));
  if (layer.bias) json["b"] = floats_of(weights.at("b"));
  for (Size p = 0; p < activation.learned.size(); ++p) {
    json["learned"].push_back(object({{"name", activation.learned[p].name},
                                      {"initial", activation.learned[p].initial},
                                      {"values", floats_of(weights.at(activation.learned[p].name))}}));
  }
  return json;
}

Json describe_feature(const Feature& feature) {
  if (feature.derived == nullptr) return object({{"column", feature.column}});
  const FeatureForms& forms = feature.derived->exports;
  return object({{"forms", object({{"onnx", forms.onnx}, {"numpy", forms.numpy}, {"js", forms.js}})}});
}

Json describe_scale(const Scale& scale) { return object({{"mean", scale.mean}, {"deviation", scale.deviation}}); }

Json describe_training(const Experiment& experiment) {
  const auto describe = [](const TrainingForms& forms) {
    return object({{"pytorch", forms.pytorch}, {"keras", forms.keras}});
  };
  const Loss& loss = *experiment.loss;
  const bool after_softmax = loss.needs_probabilities && experiment.output().activation->name == "softmax";
  const Settings& settings = experiment.settings;
  return object({{"loss", describe(after_softmax ? loss.softmax_exports : loss.exports)},
                 {"lossReadsSums", loss.needs_probabilities},
                 {"absentTarget", experiment.absent_class_target()},
                 {"optimizer", describe(settings.optimizer->exports)},
                 {"learningRate", settings.learning_rate},
                 {"batchSize", settings.batch_size},
                 {"l1", settings.l1},
                 {"l2", settings.l2},
                 {"shuffle", experiment.shuffle},
                 {"seed", experiment.seed}});
}

/// A row each: its inputs in the user's units, then its target.
Json describe_rows(const Examples& examples, const Subset& subset) {
  const Size inputs = examples.inputs.shape(1);
  Table rows = zero_table(subset.count(), inputs + 1);
  for (Size row = 0; row < subset.count(); ++row) {
    std::copy_n(&examples.inputs(subset.origin[row], 0), inputs, &rows(row, 0));
    rows(row, inputs) = examples.targets[subset.origin[row]];
  }
  return pack_table(rows);
}

}  // namespace

Json describe_model(const Field& request) {
  const Field given = request["saved"].renamed("");
  Experiment experiment = read_experiment(given);
  if (!experiment.weights) {
    given["weights"].refuse({"there are none to export; train the experiment, and export what the trainer saves"});
  }
  // Going through a trainer gives the very weights and scales that `predict` uses.
  Trainer trainer(std::move(experiment));
  const Experiment saved = trainer.save();
  const Dataset& dataset = trainer.dataset();

  Json model = object({{"names", to_json(saved.data.names)},
                       {"inputs", saved.data.inputs},
                       {"classes", saved.data.classes},
                       {"features", list_of(saved.features, describe_feature)},
                       {"layers", Json::array()},
                       {"training", describe_training(saved)}});
  if (saved.data.standardize) {
    model["inputScales"] = list_of(dataset.input_scales(), describe_scale);
    if (saved.data.classes == 0) model["targetScale"] = describe_scale(dataset.target_scale());
  }
  for (Size index = 0; saved.weights && index < saved.layers.size(); ++index) {
    model["layers"].push_back(describe_layer(saved.layers[index], (*saved.weights)[index]));
  }
  if (request["withRows"].boolean(false)) {
    model["trainRows"] = describe_rows(dataset.examples(), dataset.train());
    model["testRows"] = describe_rows(dataset.examples(), dataset.test());
  }
  if (request["withPrecision"].boolean(false)) {
    const auto type = [](bool needs_float64) { return needs_float64 ? "float64" : "float32"; };
    model["precision"] = object({{"input", type(input_needs_float64(trainer))},
                                 {"output", type(output_needs_float64(dataset.target_scale()))}});
  }
  return model;
}

}  // namespace mlp
