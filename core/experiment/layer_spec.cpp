#include "experiment/layer_spec.hpp"

namespace mlp {
namespace {

/// One over its square must fit in float32.
constexpr double kSmallestPositiveOption = 1e-15;

double read_option(const Field& field, const ActivationOption& option) {
  switch (option.kind) {
    case ActivationOption::Kind::pieces:
      return static_cast<double>(field.count(static_cast<Size>(option.fallback), 1, limits::kPieces));
    case ActivationOption::Kind::positive:
      return field.number(option.fallback, kSmallestPositiveOption);
    case ActivationOption::Kind::any:
      break;
  }
  return field.number(option.fallback);
}

std::vector<double> read_vector(const Field& field, Size length, double fallback) {
  std::vector<double> values = field.present() ? field.numbers() : std::vector(length, fallback);
  if (values.size() != length) {
    field.refuse({"expected ", count_text(static_cast<double>(length), "number"), ", got ", values.size()});
  }
  return values;
}

void read_learned_start(const Field& field, LayerSpec& layer) {
  Names names;
  for (const LearnedParameter& parameter : layer.activation->learned) {
    const double start = field[parameter.name].number(parameter.initial);
    if (start != parameter.initial) layer.learned_start[names.size()] = start;
    names.push_back(parameter.name);
  }
  field.allow_only(names);
}

LayerWeights read_layer_weights(const Field& field, const LayerSpec& layer) {
  const auto learned = layer.activation->learned;
  Names keys{"w"};
  if (layer.bias) keys.emplace_back("b");
  for (const LearnedParameter& parameter : learned) keys.push_back(parameter.name);
  field.allow_only(keys);

  const Size rows = layer.units * layer.pieces();
  LayerWeights weights{.w = field["w"].table(layer.inputs, limits::kParameters, limits::kParameters)};
  if (weights.w.shape(0) != rows) {
    field["w"].refuse({"expected ", count_text(static_cast<double>(rows), "row"), ", one for each ",
                       layer.pieces() > 1 ? "piece of each unit" : "unit", ", got ", weights.w.shape(0)});
  }
  if (layer.bias) weights.b = read_vector(field["b"], rows, 0);
  for (Size p = 0; p < learned.size(); ++p) {
    weights.learned[p] = read_vector(field[learned[p].name], layer.units, layer.start_of_learned(p));
  }
  return weights;
}

}  // namespace

Size LayerSpec::pieces() const {
  const auto& own = activation->option;
  return own && own->kind == ActivationOption::Kind::pieces ? static_cast<Size>(option) : 1;
}

double LayerSpec::parameters() const {
  const double for_each_piece = static_cast<double>(inputs) + (bias ? 1 : 0);
  return static_cast<double>(units) *
         (static_cast<double>(pieces()) * for_each_piece + static_cast<double>(activation->learned.size()));
}

LayerSpec read_hidden_layer(const Field& field, Size inputs) {
  const Activation& activation = field["activation"].entry(activations(), "tanh");
  Names keys{"units", "activation", "bias"};
  if (activation.option) keys.push_back(activation.option->name);
  if (!activation.learned.empty()) keys.emplace_back("learned");
  field.allow_only(keys);

  LayerSpec layer{.activation = &activation, .inputs = inputs, .units = field["units"].count(4, 1, limits::kUnits)};
  if (activation.option) layer.option = read_option(field[activation.option->name], *activation.option);
  layer.bias = field["bias"].boolean(true) && !activation.measures_distance;
  read_learned_start(field["learned"], layer);
  return layer;
}

Json to_json(const LayerSpec& layer) {
  Json json = object({{"units", layer.units}, {"activation", layer.activation->name}});
  if (const auto& option = layer.activation->option) json[option->name] = layer.option;
  for (Size p = 0; p < layer.activation->learned.size(); ++p) {
    if (const auto& start = layer.learned_start[p]) json["learned"][layer.activation->learned[p].name] = *start;
  }
  if (!layer.activation->measures_distance) json["bias"] = layer.bias;
  return json;
}

Weights read_weights(const Field& field, std::span<const LayerSpec> layers) {
  const std::vector<Field> items = field.items();
  if (items.size() != layers.size()) {
    field.refuse(
        {"expected ", layers.size(), " entries, one for each hidden layer and one for the output, got ", items.size()});
  }
  Weights weights;
  for (Size index = 0; index < layers.size(); ++index)
    weights.push_back(read_layer_weights(items[index], layers[index]));
  return weights;
}

Json to_json(const Weights& weights, std::span<const LayerSpec> layers) {
  Json list = Json::array();
  for (Size index = 0; index < layers.size(); ++index) {
    Json& entry = list.emplace_back();
    entry["w"] = pack_table(weights[index].w);
    if (layers[index].bias) entry["b"] = pack_list(weights[index].b);
    const auto learned = layers[index].activation->learned;
    for (Size p = 0; p < learned.size(); ++p) entry[learned[p].name] = pack_list(weights[index].learned[p]);
  }
  return list;
}

}  // namespace mlp
