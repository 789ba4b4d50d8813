#include "experiment/layer_spec.hpp"

#include "experiment/formula_layer.hpp"
#include "nn/activations/formula.hpp"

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

void read_learned_start(const Field& field, LayerSpec& layer) {
  Names names;
  for (const LearnedParameter& parameter : layer.activation->learned) {
    const double start = field[parameter.name].number(parameter.initial);
    if (start != parameter.initial) layer.learned_start[names.size()] = start;
    names.push_back(parameter.name);
  }
  field.allow_only(names);
}

/// Weights are a list of rows. Any other parameter is a list of numbers, and may be left at its start.
Table read_parameter(const Field& field, const Parameter& parameter) {
  const Size rows = parameter.units * parameter.pieces;
  if (parameter.role == Parameter::Role::weights) {
    Table table = field.table(parameter.inputs, limits::kParameters, limits::kParameters);
    if (table.shape(0) == rows) return table;
    field.refuse({"expected ", count_text(static_cast<double>(rows), "row"), ", one for each ",
                  parameter.pieces > 1 ? "piece of each unit" : "unit", ", got ", table.shape(0)});
  }
  Table table = starting_table(parameter);
  if (!field.present()) return table;
  const std::vector<double> values = field.numbers();
  if (values.size() != rows)
    field.refuse({"expected ", count_text(static_cast<double>(rows), "number"), ", got ", values.size()});
  for (Size row = 0; row < rows; ++row) {
    if (values[row] < parameter.least)
      field.place(row).refuse({"expected a number of at least ", parameter.least, ", got ", values[row]});
  }
  std::ranges::copy(values, table.data());
  return table;
}

LayerWeights read_layer_weights(const Field& field, const LayerSpec& layer) {
  const std::vector<Parameter> parameters = parameters_of(layer);
  Names keys, typed_names;
  for (const Parameter& parameter : parameters) {
    if (parameter.typed_name.empty()) keys.push_back(parameter.name);
    if (!parameter.typed_name.empty()) typed_names.push_back(parameter.typed_name);
  }
  if (!typed_names.empty()) keys.emplace_back("learned");
  field.allow_only(keys);
  field["learned"].allow_only(typed_names);
  LayerWeights weights;
  for (const Parameter& parameter : parameters) {
    const Field own = parameter.typed_name.empty() ? field[parameter.name] : field["learned"][parameter.typed_name];
    weights[parameter.name] = read_parameter(own, parameter);
  }
  return weights;
}

}  // namespace

LayerSpec read_activation_of(const Field& field) {
  const Activation& activation = field["activation"].entry(activations(), "tanh");
  Names keys{"units", "activation", "bias"};
  if (activation.option) keys.push_back(activation.option->name);
  const bool is_formula = activation.name == kFormulaInfo.name;
  if (is_formula) keys.emplace_back("formula");
  if (is_formula || !activation.learned.empty()) keys.emplace_back("learned");
  keys.insert(keys.end(), {"norm", "dropout", "residual"});
  field.allow_only(keys);

  LayerSpec layer{.activation = &activation, .inputs = 1, .units = field["units"].count(4, 1, limits::kUnits)};
  if (activation.option) layer.option = read_option(field[activation.option->name], *activation.option);
  layer.bias = field["bias"].boolean(true) && layer.takes_bias();
  if (is_formula) {
    read_formula_layer(field, layer);
  } else {
    read_learned_start(field["learned"], layer);
  }
  return layer;
}

LayerSpec read_hidden_layer(const Field& field, Size inputs) {
  LayerSpec layer = read_activation_of(field);
  layer.inputs = inputs;
  layer.norm = field["norm"].choice(Norm::none);
  if (layer.norm != Norm::none && !layer.takes_bias())
    field["norm"].refuse({layer.activation->name, " takes no norm, since a distance must not become negative"});
  layer.dropout = field["dropout"].share_below_one(0);
  layer.residual = field["residual"].boolean(false);
  if (layer.residual && layer.units != inputs) {
    field["residual"].refuse({"a layer's input can only be added to as many units; this one has ",
                              count_text(static_cast<double>(inputs), "input"), " and ",
                              count_text(static_cast<double>(layer.units), "unit")});
  }
  return layer;
}

Json to_json(const LayerSpec& layer) {
  Json json = object({{"units", layer.units}, {"activation", layer.activation->name}});
  if (const auto& option = layer.activation->option) json[option->name] = layer.option;
  if (const Formula* formula = layer.activation->typed) json["formula"] = formula->source();
  for (Size p = 0; p < layer.activation->learned.size(); ++p) {
    if (const auto& start = layer.learned_start[p]) json["learned"][layer.activation->learned[p].users_name()] = *start;
  }
  if (layer.takes_bias()) json["bias"] = layer.bias;
  if (layer.norm != Norm::none) json["norm"] = magic_enum::enum_name(layer.norm);
  if (layer.dropout > 0) json["dropout"] = layer.dropout;
  if (layer.residual) json["residual"] = true;
  return json;
}

Init read_init(const Field& field) {
  field.allow_only({"kind", "scale", "bias"});
  Init init;
  init.kind = &field["kind"].entry(initializers(), init.kind->name);
  init.scale = field["scale"].number(init.scale, 0);
  const Field bias = field["bias"];
  if (bias.is("random")) {
    init.bias.reset();
  } else {
    if (bias.present() && !bias.json().is_number()) bias.expected("a number or \"random\"");
    init.bias = bias.number(init.bias);
  }
  return init;
}

Json to_json(const Init& init) {
  return object(
      {{"kind", init.kind->name}, {"scale", init.scale}, {"bias", init.bias ? Json(*init.bias) : Json("random")}});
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
    for (const Parameter& parameter : parameters_of(layers[index])) {
      const Table& table = weights[index].at(parameter.name);
      (parameter.typed_name.empty() ? entry[parameter.name] : entry["learned"][parameter.typed_name]) =
          parameter.role == Parameter::Role::weights ? pack_table(table) : pack_list({table.data(), table.size()});
    }
  }
  return list;
}

}  // namespace mlp
