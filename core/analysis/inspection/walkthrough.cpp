#include "analysis/inspection/walkthrough.hpp"

#include <algorithm>

#include "analysis/inspection/picture.hpp"
#include "analysis/inspection/unit.hpp"

namespace mlp {
namespace {

/// A number for each unit of a pass of one row; with several pieces, each unit's follow one another.
Json by_unit(const Signals& signals, const float* grid, Size pieces = 1) {
  std::vector<double> values;
  for (Size unit = 0; unit < signals.grid.units; ++unit) {
    for (Size piece = 0; piece < pieces; ++piece)
      values.push_back(drawable(grid[piece * signals.size + signals.grid.at(unit, 0)]));
  }
  return pack_list(values);
}

Json describe_forward(const Pass& pass, Size layers) {
  Json json = object({{"features", by_unit(pass.inputs(), pass.inputs().value)}, {"layers", Json::array()}});
  for (Size index = 0; index < layers; ++index) {
    const Signals& layer = pass.layer(index);
    json["layers"].push_back(
        object({{"sums", by_unit(layer, layer.sum, layer.pieces)}, {"values", by_unit(layer, layer.value)}}));
  }
  return json;
}

/// Which formula links a unit's error to a weight's gradient.
std::string_view rule_of(const Layer& layer, bool is_output, const Loss& loss) {
  if (is_output && loss.needs_probabilities) return "fused";
  if (layer.sums().name == "distances") return "distance";
  return layer.activation->is_elementwise() ? "chain" : "joint";
}

struct WeightAddress {
  Size layer, unit, piece, input;
};

WeightAddress read_weight(const Field& field, const Network& network) {
  field.allow_only({"layer", "unit", "piece", "input"});
  const auto [index, unit] = read_unit(field, network);
  const Layer& layer = network.layers()[index];
  return {index, unit, field["piece"].count(0, 0, layer.pieces() - 1), field["input"].count({}, 0, layer.inputs - 1)};
}

/// The numbers whose product is the loss's gradient for a weight.
Json gradient_factors(const Pass& pass, const WeightAddress& address, std::string_view rule, float weight) {
  const Signals& layer = pass.layer(address.layer);
  const Signals& before = address.layer == 0 ? pass.inputs() : pass.layer(address.layer - 1);
  const Size at = layer.grid.at(address.unit, 0);
  const double input = before.value[before.grid.at(address.input, 0)];

  Json factors = Json::array();
  const auto add = [&](const char* name, double value) {
    factors.push_back(object({{"name", name}, {"value", drawable(value)}}));
  };
  if (rule == "fused") {
    add("residual", layer.value[at] - pass.targets()[at]);
    // Cross-entropy takes the mean over sigmoid outputs, but softmax's outputs are one answer together.
    if (layer.grid.units > 1 && pass.output_activation().name != "softmax")
      add("share", 1 / static_cast<double>(layer.grid.units));
  } else if (rule == "joint") {
    add("delta", layer.delta[address.piece * layer.size + at]);
  } else {
    add("error", layer.error[at]);
    add(rule == "distance" ? "distanceSlope" : "slope", layer.slope[at]);
  }
  add(rule == "distance" ? "offset" : "input", rule == "distance" ? input - weight : input);
  return factors;
}

/// What the optimizer makes of one parameter's gradient: how far it would move it back at a learning rate of 1.
float direction_of(const Optimizer& optimizer, const Descent::State& state, Size at, float gradient) {
  const Size size = state.parameters.size();
  Moments moments = state.optimizer == &optimizer ? state.moments : optimizer.start(size);
  Buffer moved = zeros(size);
  Buffer gradients = zeros(size);
  gradients[at] = gradient;
  optimizer.update(moved, gradients, moments, 1);
  return 0 - moved[at];
}

/// The terms of after = before − learningRate · direction − l1Pull, for the weight at `at`.
Json describe_update(const Settings& settings, const Descent::State& state, Size at, float gradient) {
  const float before = state.parameters[at];
  const auto rate = static_cast<float>(settings.learning_rate);
  const float penalized = gradient + static_cast<float>(settings.l2) * before;
  const float direction = direction_of(*settings.optimizer, state, at, penalized);
  Json json = object({{"before", before},
                      {"gradient", drawable(gradient)},
                      {"learningRate", settings.learning_rate},
                      {"direction", drawable(direction)}});
  if (settings.l2 > 0) json["l2"] = object({{"strength", settings.l2}, {"gradient", drawable(penalized)}});
  if (settings.l1 > 0) {
    const float most = rate * static_cast<float>(settings.l1);
    json["l1Pull"] = drawable(std::clamp(before - rate * direction, -most, most));
  }
  return json;
}

}  // namespace

Json trace(Trainer& trainer, const Field& row) {
  const std::vector<double> numbers = row.numbers();
  const Size inputs = trainer.experiment().data.inputs;
  if (numbers.size() != inputs)
    row.refuse({"expected ", count_text(static_cast<double>(inputs), "number"), ", got ", numbers.size()});
  Table table = zero_table(1, inputs);
  std::ranges::copy(numbers, table.data());
  Inference inference(trainer.network(), trainer.parameters());
  return describe_forward(inference.block_at(trainer.dataset().encode(table, row.path()), 0),
                          trainer.network().layers().size());
}

Json explain_step(Trainer& trainer, const Field& request) {
  request.allow_only({"row", "weight"});
  const Network& network = trainer.network();
  const Loss& loss = *trainer.experiment().loss;
  const Subset& train = trainer.dataset().train();
  const Size index = request["row"].count(0, 0, train.count() - 1);
  Rows row = zero_matrix(1, train.rows.shape(1));
  copy_vectors(&train.rows(index, 0), row.size(), row.data());

  const Buffer& before = trainer.parameters();
  Buffer gradient = zeros(network.size());
  Pass pass(network, before.data(), gradient.data(), 1, Lanes::rows, Mode::training);
  pass.load(row, Size{0});
  pass.forward();
  loss.differentiate(pass, 1);
  pass.backward();

  const std::unique_ptr<Descent> copy = trainer.fork(row);
  const Descent::State start = copy->state();
  Work work = kAllWork;
  copy->run_epoch(0, work);
  const Buffer& after = copy->state().parameters;
  Inference again(network, after);
  const Pass& updated = again.block_at(row, 0);

  const auto& layers = network.layers();
  const Examples& examples = trainer.dataset().examples();
  Json json = describe_forward(pass, layers.size());
  for (Size layer = 0; layer < layers.size(); ++layer) {
    const Signals& signals = pass.layer(layer);
    const std::string_view rule = rule_of(layers[layer], layer + 1 == layers.size(), loss);
    // Where the loss and the activation are differentiated as one, there is no error apart from δ.
    const float* errors = rule == "fused" ? signals.delta : signals.error;
    json["layers"][layer].update(object({{"rule", rule},
                                         {"errors", by_unit(signals, errors)},
                                         {"slopes", by_unit(signals, signals.slope)},
                                         {"deltas", by_unit(signals, signals.delta, signals.pieces)},
                                         {"valuesAfter", by_unit(updated.layer(layer), updated.layer(layer).value)}}));
  }
  json.update(object({{"inputs", pack_list({&examples.inputs(train.origin[index], 0), examples.inputs.shape(1)})},
                      {"target", examples.targets[train.origin[index]]},
                      {"wanted", by_unit(pass.output(), pass.targets())},
                      {"loss", drawable(loss.total(pass))},
                      {"lossAfter", drawable(loss.total(updated))}}));

  if (request["weight"].present()) {
    const WeightAddress address = read_weight(request["weight"], network);
    const Layer& layer = layers[address.layer];
    const Size at = layer.parameter("w").at(address.unit, address.input, address.piece);
    const std::string_view rule = rule_of(layer, &layer == &layers.back(), loss);
    json["weight"] = describe_update(trainer.settings(), start, at, gradient[at]);
    json["weight"].update(
        object({{"factors", gradient_factors(pass, address, rule, before[at])}, {"after", drawable(after[at])}}));
  }
  return json;
}

}  // namespace mlp
