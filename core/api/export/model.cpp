#include "api/export/model.hpp"

#include <algorithm>

#include "data/gaps.hpp"
#include "experiment/experiment.hpp"

namespace mlp {
namespace {

/// A typed name gets a prefix, so that it cannot be taken for a keyword or for anything else in a script.
std::string name_in_code(const LearnedParameter& learned) {
  return learned.typed_name.empty() ? text({learned.name}) : text({"learned_", learned.typed_name});
}

LayerForms forms_of(const Formula& formula, std::span<const LearnedParameter> learned) {
  std::vector<std::string> names{"z"};
  for (const LearnedParameter& one : learned) names.push_back(name_in_code(one));
  const std::string keras = formula.code(Language::keras, names);
  return {formula.code(Language::onnx, names), formula.code(Language::pytorch, names), keras == "z" ? "linear" : keras,
          formula.code(Language::js, names), formula.helpers(Language::js)};
}

FeatureForms forms_of(const Formula& feature) {
  return {feature.code(Language::onnx), feature.code(Language::numpy), feature.code(Language::js),
          feature.helpers(Language::numpy), feature.helpers(Language::js)};
}

LayerForms forms_of(const LayerSpec& layer) {
  const Activation& activation = *layer.activation;
  if (activation.typed != nullptr) return forms_of(*activation.typed, activation.learned);
  const bool is_usual = activation.option && layer.option == activation.option->fallback;
  const bool has_idioms = activation.idioms_hold != nullptr ? activation.idioms_hold(layer.option) : is_usual;
  const auto form = [&](std::string_view ActivationForms::* format) {
    const std::string_view idiom = activation.idioms.*format;
    return std::string(has_idioms && !idiom.empty() ? idiom : activation.exports.*format);
  };
  return {form(&ActivationForms::onnx),
          form(&ActivationForms::pytorch),
          form(&ActivationForms::keras),
          form(&ActivationForms::js),
          {activation.exports.js_helper}};
}

ModelLayer describe_layer(const Layer& layer, const LayerWeights& weights) {
  const auto floats = [&](std::string_view name) {
    const auto& numbers = weights.at(name).storage();
    return std::vector<float>(numbers.begin(), numbers.end());
  };
  const Activation& activation = *layer.activation;
  ModelLayer described{.activation = activation.name,
                       .inputs = layer.inputs,
                       .units = layer.units,
                       .sums = layer.units * layer.pieces(),
                       .sum_forms = layer.sums().exports(layer),
                       .forms = forms_of(layer),
                       .w = floats("w"),
                       .dropout = layer.dropout,
                       .residual = layer.residual};
  if (activation.option) described.option = ModelOption{activation.option->name, layer.option};
  if (layer.bias) described.b = floats("b");
  for (const LearnedParameter& one : activation.learned)
    described.learned.push_back({name_in_code(one), one.initial, floats(one.name)});
  bool is_before_activation = true;
  for (const Operation* operation : std::span(layer.operations).subspan(1)) {
    is_before_activation = is_before_activation && operation->name != "activation";
    if (operation->exports == nullptr) continue;
    ModelStep& step = (is_before_activation ? described.norm : described.drop).emplace(operation->exports(layer));
    for (const Parameter& own : operation->parameters(layer))
      step.parameters.push_back({std::string(own.name), own.start, floats(own.name)});
  }
  return described;
}

Training describe_training(const Experiment& experiment, const Trainer& trainer) {
  const Loss& loss = *experiment.loss;
  const bool after_softmax = loss.needs_probabilities && experiment.output().activation->name == "softmax";
  const Settings& settings = experiment.settings;
  Record<std::string_view, double> options;
  for (const OptimizerOption& option : settings.optimizer->options)
    options.emplace_back(option.name, settings.optimizer_options.*option.value);
  return {.loss = after_softmax ? loss.softmax_exports : loss.exports,
          .loss_reads_sums = loss.needs_probabilities,
          .absent_target = experiment.absent_class_target(),
          .optimizer = settings.optimizer->exports,
          .learning_rate = settings.learning_rate,
          .batch_size = settings.batch_size,
          .l1 = settings.l1,
          .l2 = settings.l2,
          .shuffle = experiment.shuffle,
          .seed = experiment.seed,
          .optimizer_options = std::move(options),
          .schedule = settings.schedule,
          .clip = settings.clip,
          .stop = settings.stop,
          .class_weights = trainer.scorer().loss().class_weights,
          .has_modes = trainer.network().differs_by_mode(),
          .needs_whole_batch = trainer.network().needs_whole_batch()};
}

Table describe_rows(const Dataset& data, const Subset& subset) {
  const Examples& examples = data.examples();
  const bool is_listed = examples.are_pictures();
  const Size inputs = is_listed ? 1 : examples.inputs.shape(1);
  Table rows = zero_table(subset.count(), inputs + 1);
  for (Size row = 0; row < subset.count(); ++row) {
    for (Size column = 0; column < inputs; ++column)
      rows(row, column) = is_listed ? subset.origin[row] : examples.input(subset.origin[row], column);
    rows(row, inputs) = examples.targets[subset.origin[row]];
  }
  return rows;
}

/// Going through a trainer gives the very weights and scales that `predict` uses.
Trainer trainer_of(const Field& saved) {
  const Field given = saved.renamed("");
  Experiment experiment = read_experiment(given);
  if (!experiment.weights) {
    given["weights"].refuse({"there are none to export; train the experiment, and export what the trainer saves"});
  }
  return Trainer(std::move(experiment));
}

Model model_of(Trainer& trainer) {
  const Experiment saved = trainer.save();
  Model model{.names = to_json(saved.data.names),
              .inputs = saved.data.inputs,
              .classes = saved.data.classes,
              .training = describe_training(saved, trainer)};
  if (saved.data.table && has_gaps(saved.data.table->inputs)) model.gap_means = trainer.dataset().input_means();
  if (saved.data.image && trainer.dataset().examples().are_pictures()) model.image = *saved.data.image;
  model.is_digits = saved.data.is_digits();
  if (saved.data.standardize) {
    model.input_scales = trainer.dataset().input_scales();
    if (saved.data.classes == 0) model.target_scale = trainer.dataset().target_scale();
  }
  for (const Feature& feature : saved.features) {
    auto& described = model.features.emplace_back(PlainFeature{feature.column});
    if (feature.derived) described = ComputedFeature{forms_of(*feature.derived)};
  }
  for (Size index = 0; saved.weights && index < saved.layers.size(); ++index)
    model.layers.push_back(describe_layer(trainer.network().layers()[index], (*saved.weights)[index]));
  return model;
}

}  // namespace

Model describe_model(const Given<ExperimentJson>& saved) {
  Trainer trainer = trainer_of(saved);
  return model_of(trainer);
}

ModelWithRows describe_model_with_rows(const Given<ExperimentJson>& saved) {
  Trainer trainer = trainer_of(saved);
  const Dataset& data = trainer.dataset();
  return {{model_of(trainer)},
          describe_rows(data, data.train()),
          describe_rows(data, data.validation()),
          describe_rows(data, data.test())};
}

ModelWithPrecision describe_model_with_precision(const Given<ExperimentJson>& saved) {
  Trainer trainer = trainer_of(saved);
  return {{model_of(trainer)}, precision_for(trainer)};
}

}  // namespace mlp
