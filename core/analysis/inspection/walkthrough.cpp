#include "analysis/inspection/walkthrough.hpp"

#include <algorithm>

#include "analysis/inspection/picture.hpp"

namespace mlp {
namespace {

/// A number for each unit of a pass of one row; with several pieces, each unit's follow one another.
std::vector<double> by_unit(const Signals& signals, const float* grid, Size pieces = 1) {
  std::vector<double> values;
  for (Size unit = 0; unit < signals.grid.units; ++unit) {
    for (Size piece = 0; piece < pieces; ++piece)
      values.push_back(drawable(grid[piece * signals.size + signals.grid.at(unit, 0)]));
  }
  return values;
}

TraceLayer describe_forward(const Signals& layer) {
  return {by_unit(layer, layer.sum, layer.pieces), by_unit(layer, layer.value)};
}

GradientRule rule_of(const Layer& layer, bool is_output, const Loss& loss) {
  using enum GradientRule;
  if (is_output && loss.needs_probabilities) return fused;
  if (layer.sums().name == "distances") return distance;
  return layer.activation->is_elementwise() ? chain : joint;
}

struct WeightIndex {
  Size layer, unit, piece, input;
};

WeightIndex find_weight(const Network& network, const WeightAddress& given) {
  const auto [index, unit] = find_unit(network, {given.layer, given.unit});
  const Layer& layer = network.layers()[index];
  return {index, unit, given.piece.count(0, 0, layer.pieces() - 1), given.input.count({}, 0, layer.inputs - 1)};
}

/// The numbers whose product is the loss's gradient for a weight.
std::vector<GradientFactor> gradient_factors(const Pass& pass, const WeightIndex& address, GradientRule rule,
                                             float weight) {
  const Signals& layer = pass.layer(address.layer);
  const Signals& before = address.layer == 0 ? pass.inputs() : pass.layer(address.layer - 1);
  const Size at = layer.grid.at(address.unit, 0);
  const double input = before.value[before.grid.at(address.input, 0)];
  const bool is_distance = rule == GradientRule::distance;

  std::vector<GradientFactor> factors;
  const auto add = [&](FactorName name, double value) { factors.push_back({name, drawable(value)}); };
  if (rule == GradientRule::fused) {
    add(FactorName::residual, layer.value[at] - pass.targets()[at]);
    // Cross-entropy takes the mean over sigmoid outputs, but softmax's outputs are one answer together.
    if (layer.grid.units > 1 && pass.output_activation().name != "softmax")
      add(FactorName::share, 1 / static_cast<double>(layer.grid.units));
  } else if (rule == GradientRule::joint) {
    add(FactorName::delta, layer.delta[address.piece * layer.size + at]);
  } else {
    add(FactorName::error, layer.error[at]);
    add(is_distance ? FactorName::distanceSlope : FactorName::slope, layer.slope[at]);
  }
  add(is_distance ? FactorName::offset : FactorName::input, is_distance ? input - weight : input);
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
WeightStep describe_update(const Settings& settings, const Descent::State& state, Size at, float gradient) {
  const float before = state.parameters[at];
  const auto rate = static_cast<float>(settings.learning_rate);
  const float penalized = gradient + static_cast<float>(settings.l2) * before;
  const float direction = direction_of(*settings.optimizer, state, at, penalized);
  WeightStep step{.before = before,
                  .gradient = drawable(gradient),
                  .learning_rate = settings.learning_rate,
                  .direction = drawable(direction)};
  if (settings.l2 > 0) step.l2 = L2Penalty{settings.l2, drawable(penalized)};
  if (settings.l1 > 0) {
    const float most = rate * static_cast<float>(settings.l1);
    step.l1_pull = drawable(std::clamp(before - rate * direction, -most, most));
  }
  return step;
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
  const Pass& pass = inference.block_at(trainer.dataset().encode(table, row.path()), 0);
  Trace trace{.features = by_unit(pass.inputs(), pass.inputs().value)};
  for (Size index = 0; index < trainer.network().layers().size(); ++index)
    trace.layers.push_back(describe_forward(pass.layer(index)));
  return trace;
}

Step explain_step(Run& run, const StepRequest& request) {
  Trainer& trainer = run.trainer;
  const Network& network = trainer.network();
  const Loss& loss = *trainer.experiment().loss;
  const Subset& train = trainer.dataset().train();
  const Size index = request.row.count(0, 0, train.count() - 1);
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
  const double* inputs = &examples.inputs(train.origin[index], 0);
  Step step{.inputs = {inputs, inputs + examples.inputs.shape(1)},
            .target = examples.targets[train.origin[index]],
            .wanted = by_unit(pass.output(), pass.targets()),
            .features = by_unit(pass.inputs(), pass.inputs().value),
            .loss = drawable(loss.total(pass)),
            .loss_after = drawable(loss.total(updated))};
  for (Size layer = 0; layer < layers.size(); ++layer) {
    const Signals& signals = pass.layer(layer);
    const GradientRule rule = rule_of(layers[layer], layer + 1 == layers.size(), loss);
    // Where the loss and the activation are differentiated as one, there is no error apart from δ.
    const float* errors = rule == GradientRule::fused ? signals.delta : signals.error;
    step.layers.push_back({.forward = {describe_forward(signals)},
                           .rule = rule,
                           .errors = by_unit(signals, errors),
                           .slopes = by_unit(signals, signals.slope),
                           .deltas = by_unit(signals, signals.delta, signals.pieces),
                           .values_after = by_unit(updated.layer(layer), updated.layer(layer).value)});
  }

  if (request.weight.present()) {
    const WeightIndex address = find_weight(network, read_request<WeightAddress>(request.weight));
    const Layer& layer = layers[address.layer];
    const Size at = layer.parameter("w").at(address.unit, address.input, address.piece);
    WeightStep& weight = step.weight.emplace(describe_update(trainer.settings(), start, at, gradient[at]));
    weight.factors = gradient_factors(pass, address, step.layers[address.layer].rule, before[at]);
    weight.after = drawable(after[at]);
  }
  return step;
}

}  // namespace mlp
