#include "analysis/inspection/walkthrough.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/inspection/picture.hpp"

namespace mlp {
namespace {

/// A number for each unit, for the first row of a pass; with several pieces, each unit's follow one another.
std::vector<double> by_unit(const Grid& grid, const float* numbers, Size pieces = 1) {
  std::vector<double> values;
  for (Size unit = 0; unit < grid.units; ++unit) {
    for (Size piece = 0; piece < pieces; ++piece)
      values.push_back(drawable(numbers[piece * grid.size() + grid.at(unit, 0)]));
  }
  return values;
}

std::vector<double> by_unit(const Tensor& tensor) { return by_unit(tensor.grid, tensor.values, tensor.pieces); }

TraceLayer describe_forward(const Pass& pass, Size index) {
  TraceLayer layer{.sums = by_unit(*pass.tensor(index, "sum")), .values = by_unit(pass.output_of(index))};
  if (const Tensor* normalized = pass.tensor(index, "normalized")) layer.normalized = by_unit(*normalized);
  if (const Tensor* own = pass.tensor(index, "value"); own != &pass.output_of(index)) layer.activations = by_unit(*own);
  return layer;
}

GradientRule rule_of(const Layer& layer, bool is_output, const Loss& loss) {
  using enum GradientRule;
  if (is_output && loss.needs_probabilities) return fused;
  if (layer.sums().name == "distances") return distance;
  return layer.activation->is_elementwise() && layer.norm == Norm::none ? chain : joint;
}

WeightAddress find_weight(const Network& network, const Pass& pass, const WeightChoice& given) {
  const Size index = given.layer.count({}, 0, network.layers().size() - 1);
  const Layer& layer = network.layers()[index];
  const Size piece = given.piece.count(0, 0, layer.pieces() - 1);
  const auto deltas = pass.tensor(index, "sum")->gradient(piece);
  const auto inputs = pass.input_of(index).value();
  Size learning = 0, largest = 0;
  while (learning < layer.units && deltas(learning) == 0) ++learning;
  for (Size input = 1; input < layer.inputs; ++input) {
    if (std::abs(inputs(input)) > std::abs(inputs(largest))) largest = input;
  }
  return {index, given.unit.count(learning % layer.units, 0, layer.units - 1), piece,
          given.input.count(largest, 0, layer.inputs - 1)};
}

WeightedSum describe_sum(const Pass& pass, const Layer& layer, const Buffer& parameters, const WeightAddress& address,
                         GradientRule rule) {
  const auto [index, unit, piece, own] = address;
  const auto inputs = pass.input_of(index).value();
  WeightedSum sum{.input = drawable(inputs(own)), .value = drawable(pass.tensor(index, "sum")->value(piece)(unit))};
  double others = 0;
  for (Size input = 0; input < layer.inputs; ++input) {
    const double x = inputs(input), w = parameters[layer.parameter("w").at(unit, input, piece)];
    if (input != own) others += rule == GradientRule::distance ? (x - w) * (x - w) : w * x;
  }
  if (layer.inputs > 1) sum.other_inputs = drawable(others);
  if (layer.bias) sum.bias = parameters[layer.parameter("b").at(unit, 0, piece)];
  return sum;
}

/// The numbers whose product is the loss's gradient for a weight.
std::vector<GradientFactor> gradient_factors(const Pass& pass, const WeightAddress& address, GradientRule rule,
                                             float weight) {
  const Signals& layer = pass.layer(address.layer);
  const Size at = layer.grid.at(address.unit, 0);
  const double input = pass.input_of(address.layer).value()(address.input);
  const bool is_distance = rule == GradientRule::distance;

  std::vector<GradientFactor> factors;
  const auto add = [&](FactorName name, double value) { factors.push_back({name, drawable(value)}); };
  if (rule == GradientRule::fused) {
    add(FactorName::residual, layer.value[at] - pass.targets()[at]);
    // Cross-entropy takes the mean over sigmoid outputs, but softmax's outputs are one answer together.
    const Size terms = pass.rows() * (pass.output_activation().name == "softmax" ? 1 : layer.grid.units);
    if (terms > 1) add(FactorName::share, 1 / static_cast<double>(terms));
    if (pass.mask()[at] != 1) add(FactorName::classWeight, pass.mask()[at]);
  } else if (rule == GradientRule::joint) {
    add(FactorName::delta, pass.tensor(address.layer, "sum")->gradient(address.piece)(address.unit));
  } else {
    add(FactorName::error, pass.output_of(address.layer).gradients[at]);
    if (const Tensor* mask = pass.tensor(address.layer, "mask")) add(FactorName::mask, mask->values[at]);
    add(is_distance ? FactorName::distanceSlope : FactorName::slope, layer.slope[at]);
  }
  add(is_distance ? FactorName::offset : FactorName::input, is_distance ? input - weight : input);
  return factors;
}

/// What the optimizer makes of one parameter's gradient: how far it would move it back at a learning rate of 1.
float direction_of(const UpdateRule& rule, Moments moments, Size size, Size at, float gradient) {
  Buffer moved = zeros(size);
  Buffer gradients = zeros(size);
  gradients[at] = gradient;
  rule.optimizer->update(moved, gradients, moments, 1, rule.options);
  return 0 - moved[at];
}

/// The terms of the update of the weight at `at`. A test holds them to what the rule itself does.
WeightStep describe_update(const Settings& settings, Epoch epoch, const Descent::State& state, const Buffer& gradient,
                           Size at) {
  const UpdateRule rule(settings, epoch);
  const float before = state.parameters[at];
  const float clip_factor = rule.clip_factor(gradient);
  const float penalized = clip_factor * gradient[at] + rule.l2 * before;
  const float decay = rule.rate * rule.weight_decay * before;
  const float direction = direction_of(rule, state.moments, gradient.size(), at, penalized);
  WeightStep step{.before = before,
                  .gradient = drawable(gradient[at]),
                  .learning_rate = settings.rate_after(epoch),
                  .direction = drawable(direction)};
  if (clip_factor < 1) step.clip_factor = clip_factor;
  if (rule.l2 > 0) step.l2 = L2Penalty{settings.l2, drawable(penalized)};
  if (rule.weight_decay > 0) step.decay = drawable(decay);
  if (const float most = rule.rate * rule.l1; rule.l1 > 0)
    step.l1_pull = drawable(std::clamp(before - decay - rule.rate * direction, -most, most));
  return step;
}

StepLayer describe_layer(const Pass& pass, Size index, GradientRule rule) {
  const Signals& signals = pass.layer(index);
  const Tensor& sums = *pass.tensor(index, "sum");
  // Where the loss and the activation are differentiated as one, there is no error apart from δ.
  const float* errors = rule == GradientRule::fused ? signals.delta : pass.output_of(index).gradients;
  StepLayer layer{.forward = {describe_forward(pass, index)},
                  .rule = rule,
                  .errors = by_unit(signals.grid, errors),
                  .slopes = by_unit(signals.grid, signals.slope),
                  .deltas = by_unit(sums.grid, sums.gradients, sums.pieces)};
  if (const Tensor* mask = pass.tensor(index, "mask")) layer.mask = by_unit(*mask);
  return layer;
}

/// The training rows of the step: the chosen one, and as many more as the network needs.
std::vector<std::uint32_t> rows_from(Size first, const Trainer& trainer) {
  const Size count = trainer.dataset().train().count();
  const auto batch = static_cast<Size>(std::min(trainer.settings().batch_size, static_cast<std::int64_t>(count)));
  std::vector<std::uint32_t> order(trainer.network().needs_whole_batch() ? batch : 1);
  for (Size row = 0; row < order.size(); ++row) order[row] = static_cast<std::uint32_t>((first + row) % count);
  return order;
}

}  // namespace

Trace trace(Run& run, const Given<std::vector<double>>& given) {
  Trainer& trainer = run.trainer;
  const Field row = given.renamed("row");
  const std::vector<double> numbers = row.numbers();
  const Size inputs = trainer.experiment().data.inputs;
  if (numbers.size() != inputs)
    row.refuse({"expected ", count_text(static_cast<double>(inputs), "number"), ", got ", numbers.size()});
  Table table = zero_table(1, inputs);
  std::ranges::copy(numbers, table.data());
  Inference inference(trainer.network(), trainer.parameters());
  const Pass& pass = inference.block_at(trainer.dataset().encode(table, row.path(), Undefined::kept), 0);
  Trace trace{.features = by_unit(pass.input_of(0))};
  for (Size index = 0; index < trainer.network().layers().size(); ++index)
    trace.layers.push_back(describe_forward(pass, index));
  return trace;
}

Step explain_step(Run& run, const StepRequest& request) {
  Trainer& trainer = run.trainer;
  const Network& network = trainer.network();
  const auto& layers = network.layers();
  const WeightedLoss& loss = trainer.scorer().loss();
  const Subset& train = trainer.dataset().train();
  const Size index = request.row.count(0, 0, train.count() - 1);
  const std::vector<std::uint32_t> order = rows_from(index, trainer);
  const auto rows = static_cast<double>(order.size());

  Descent::State state = trainer.fork()->state();
  state.adopt(*trainer.settings().optimizer);
  Buffer gradient = zeros(network.size());
  Pass pass(network, state.parameters.data(), gradient.data(), order.size(), Lanes::rows, Mode::training);
  pass.step = {mask_key(static_cast<std::uint64_t>(trainer.experiment().seed), trainer.epoch()), index};
  pass.load(train.rows, order.data());
  pass.forward();
  loss.differentiate(pass, static_cast<float>(rows));
  pass.backward();

  const Examples& examples = trainer.dataset().examples();
  const Table inputs = examples.rows({&train.origin[index], 1});
  Step step{.inputs = {inputs.data(), inputs.data() + inputs.size()},
            .target = examples.targets[train.origin[index]],
            .wanted = by_unit(pass.output().grid, pass.targets()),
            .features = by_unit(pass.input_of(0)),
            .rows = order.size(),
            .loss = drawable(loss.total(pass) / rows)};
  for (const Layer& layer : layers)
    step.layers.push_back(describe_layer(pass, layer.number, rule_of(layer, &layer == &layers.back(), *loss.loss)));

  Size at = 0;
  if (request.weight.present()) {
    const WeightAddress address = find_weight(network, pass, read_request<WeightChoice>(request.weight));
    const GradientRule rule = step.layers[address.layer].rule;
    at = layers[address.layer].parameter("w").at(address.unit, address.input, address.piece);
    WeightStep& weight = step.weight.emplace(describe_update(trainer.settings(), trainer.epoch(), state, gradient, at));
    weight.address = address;
    weight.sum = describe_sum(pass, layers[address.layer], state.parameters, address, rule);
    weight.factors = gradient_factors(pass, address, rule, state.parameters[at]);
    double own_share = 1;
    for (const GradientFactor& factor : weight.factors) own_share *= factor.value;
    if (order.size() > 1) weight.other_rows = drawable(weight.gradient - own_share);
  }

  // The same rows go through again with the same masks, so that only the update makes the difference.
  UpdateRule(trainer.settings(), trainer.epoch()).apply(network, state.parameters, gradient, state.moments);
  pass.forward();
  step.loss_after = drawable(loss.total(pass) / rows);
  for (const Layer& layer : layers) step.layers[layer.number].values_after = by_unit(pass.output_of(layer.number));
  if (step.weight) step.weight->after = drawable(state.parameters[at]);
  return step;
}

}  // namespace mlp
