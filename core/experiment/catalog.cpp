#include "experiment/catalog.hpp"

#include <cmath>

#include "analysis/comparison/factors.hpp"
#include "experiment/controls.hpp"
#include "experiment/experiment.hpp"
#include "nn/operations/operation.hpp"

namespace mlp {
namespace {

/// The name, label and description that every entry has, and then what is particular to its kind.
template <class Entry>
Json entry(const Entry& of, std::initializer_list<Member> more = {}) {
  Json json = object({{"name", of.name}, {"label", of.label}, {"description", of.description}});
  json.update(object(more));
  return json;
}

Json slider(Slider range) { return object({{"min", range.min}, {"max", range.max}, {"step", range.step}}); }

Json number(std::string_view name, std::string_view description, double fallback, Slider range) {
  Json json = object({{"name", name}, {"description", description}, {"default", fallback}});
  json.update(slider(range));
  return json;
}

Json describe_activation(const Activation& activation) {
  const auto bound = [](double value) { return std::isfinite(value) ? Json(value) : Json(); };
  Json options = Json::array();
  if (const auto& option = activation.option) {
    options.push_back(number(option->name, option->description, option->fallback, option->slider));
  }
  return object({
      {"name", activation.name},
      {"label", activation.label},
      {"description", text({activation.helps, " ", activation.fails})},
      {"helps", activation.helps},
      {"fails", activation.fails},
      {"formula", activation.formula},
      {"mathml", text({"<math display=\"block\">", activation.mathml, "</math>"})},
      {"picture", activation.picture.empty() ? Json() : Json(activation.picture)},
      {"range", Json::array({bound(activation.low), bound(activation.high)})},
      {"options", options},
      {"learned", list_of(activation.learned,
                          [](const LearnedParameter& learned) {
                            return number(learned.name, learned.description, learned.initial, learned.slider);
                          })},
      {"initializer", activation.initializer},
      {"hasBias", named(operations(), activation.sums).takes_bias},
      {"zeroGradient", activation.zero_gradient},
  });
}

Json describe_dataset(const Generator& generator) {
  return entry(generator, {{"task", DataSpec{.classes = generator.classes}.task()},
                           {"inputs", generator.inputs},
                           {"classes", generator.classes},
                           {"fixed", generator.fixed_rows > 0}});
}

Json stops(std::initializer_list<double> values) { return pack_list(values); }

Json ranges() {
  return object({
      {"noise", slider({0, 0.5, 0.01})},
      {"count", slider({20, 2000, 20})},
      {"testFraction", slider({0, 0.9, 0.05})},
      {"learningRate", stops({0.00001, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10})},
      {"batchSize", stops({1, 2, 4, 5, 10, 20, 32, 50, 100, 250, 1000})},
      {"penalty", stops({0, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10})},
  });
}

}  // namespace

Json catalog() {
  return object({
      {"activations", list_of(activations(), describe_activation)},
      {"outputs", kOutputActivations},
      {"datasets", list_of(generators(), describe_dataset)},
      {"features",
       list_of(plane_features(), [](const PlaneFeature& of) { return entry(of, {{"inputs", of.inputs}}); })},
      {"optimizers",
       list_of(optimizers(), [](const Optimizer& of) { return entry(of, {{"learningRate", of.usual_rate}}); })},
      {"losses", list_of(losses(),
                         [](const Loss& of) {
                           return entry(of, {{"formula", of.formula}, {"needsProbabilities", of.needs_probabilities}});
                         })},
      {"initializers", list_of(initializers(), [](const Initializer& of) { return entry(of); })},
      {"goals", list_of(kMeasures,
                        [](const Measure& of) {
                          return object({{"name", of.name},
                                         {"label", of.label},
                                         {"onTest", of.on_test},
                                         {"isAccuracy", of.is_accuracy},
                                         {"suggested", of.suggested}});
                        })},
      {"factors", describe_factors()},
      {"controls", describe_controls()},
      {"midRun", kMidRunKeys},
      {"ranges", ranges()},
      {"limits", object({{"hiddenLayers", limits::kHiddenLayers},
                         {"units", limits::kUnits},
                         {"parameters", limits::kParameters},
                         {"rows", limits::kRows},
                         {"cells", limits::kCells},
                         {"classes", limits::kClasses},
                         {"runs", limits::kRuns}})},
  });
}

}  // namespace mlp
