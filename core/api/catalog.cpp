#include "api/catalog.hpp"

#include "data/digits.hpp"
#include "nn/operations/operation.hpp"

namespace mlp::api {
namespace {

std::string math_element(std::string_view contents) { return text({"<math display=\"block\">", contents, "</math>"}); }

ActivationEntry describe(const Activation& activation) {
  const std::string_view usual = activation.default_mathml.empty() ? activation.mathml : activation.default_mathml;
  ActivationEntry entry{.entry = {{activation.name, activation.label, text({activation.helps, " ", activation.fails})}},
                        .helps = activation.helps,
                        .fails = activation.fails,
                        .formula = std::string(activation.formula),
                        .mathml = math_element(activation.mathml),
                        .default_mathml = math_element(usual),
                        .range = {if_finite(activation.low), if_finite(activation.high)},
                        .initializer = activation.initializer,
                        .has_bias = named(operations(), activation.sums).takes_bias,
                        .zero_gradient = activation.zero_gradient,
                        .is_common = activation.is_common};
  if (!activation.picture.empty()) entry.picture = activation.picture;
  if (const auto& option = activation.option) {
    entry.options.push_back({.name = option->name,
                             .description = option->description,
                             .default_ = option->fallback,
                             .slider = {option->slider},
                             .is_whole = option->kind == ActivationOption::Kind::pieces,
                             .is_positive = option->kind != ActivationOption::Kind::any});
  }
  for (const LearnedParameter& one : activation.learned)
    entry.learned.push_back({one.name, one.description, one.initial, {one.slider}});
  return entry;
}

}  // namespace

Catalog catalog() {
  Catalog all{.outputs = {kOutputActivations.begin(), kOutputActivations.end()},
              .factors = describe_factors(),
              .controls = describe_controls(),
              .mid_run = {kMidRunKeys.begin(), kMidRunKeys.end()}};
  for (const Activation& one : activations()) all.activations.push_back(describe(one));
  all.digits = {{entry_of(digits::kKind)}, digits::kTraining, digits::kTest, digits::kPerPiece};
  for (const Generator& one : generators()) {
    const DataTask task = one.classes > 0 ? DataTask::classification : DataTask::regression;
    all.datasets.push_back({{entry_of(one)}, task, one.inputs, one.classes, one.fixed_rows > 0});
  }
  for (const PlaneFeature& one : plane_features()) all.features.push_back({{entry_of(one)}, one.inputs});
  for (const Optimizer& one : optimizers()) {
    auto& options =
        all.optimizers.emplace_back(OptimizerEntry{{entry_of(one)}, one.usual_rate, one.direction, one.symbols})
            .options;
    for (const OptimizerOption& option : one.options)
      options.push_back({{entry_of(option)}, OptimizerOptions().*option.value, option.is_share});
  }
  all.schedules = {{"constant", "Constant", "The learning rate stays as it is set."},
                   {"step", "Step", "The learning rate is multiplied by a factor after every so many epochs."},
                   {"cosine", "Cosine", "The learning rate falls to zero along half a cosine wave, and stays there."}};
  all.norms = {
      {"none", "None", "The activation takes the weighted sums as they are."},
      {"batch", "Batch norm",
       "Standardizes each unit's sums over the rows of a batch, then scales and shifts them by learned numbers. "
       "Scoring uses running averages."},
      {"layer", "Layer norm",
       "Standardizes each row's sums over the units of the layer, then scales and shifts them by learned numbers."}};
  for (const Loss& one : losses()) all.losses.push_back({{entry_of(one)}, one.formula, one.needs_probabilities});
  for (const Initializer& one : initializers()) all.initializers.push_back(entry_of(one));
  for (const Measure& one : kMeasures)
    all.goals.push_back({one.name, one.label, one.on_test, one.is_accuracy, one.suggested});
  return all;
}

}  // namespace mlp::api
