#include "analysis/inspection/unit.hpp"

#include <algorithm>

#include "analysis/inspection/curve.hpp"
#include "analysis/inspection/pixels.hpp"
#include "analysis/survey.hpp"

namespace mlp {
namespace {

constexpr Size kBins = 40;

std::vector<UnitPiece> pieces_of(const Layer& layer, const Buffer& parameters, Size unit) {
  const Parameter& w = layer.parameter("w");
  std::vector<UnitPiece> pieces(layer.pieces());
  for (Size piece = 0; piece < pieces.size(); ++piece) {
    for (Size input = 0; input < layer.inputs; ++input) pieces[piece].w.push_back(parameters[w.at(unit, input, piece)]);
    if (layer.bias) pieces[piece].b = parameters[layer.parameter("b").at(unit, 0, piece)];
    for (const Operation* operation : layer.operations) {
      if (operation->bound == nullptr) continue;
      for (const Parameter& own : operation->parameters(layer))
        pieces[piece].norm.emplace_back(own.name, parameters[layer.parameter(own.name).at(unit, 0, piece)]);
    }
  }
  return pieces;
}

/// For maxout, the piece with the largest sum.
Size winning_piece(const Signals& signals, Size at) {
  Size winner = 0;
  for (Size piece = 1; piece < signals.pieces; ++piece) {
    if (signals.sum[piece * signals.size + at] > signals.sum[winner * signals.size + at]) winner = piece;
  }
  return winner;
}

/// The range is centred on zero and is a power of two, so the axis stays still while a bias moves the sums along it.
Histogram histogram_of(const std::vector<float>& sums, double lowest_possible) {
  const auto [lowest, highest] = std::ranges::minmax(sums);
  double to = 4;
  while (to < std::max(-lowest, highest)) to = std::min(limits::kNumber, 2 * to);
  const double from = std::max(lowest_possible, -to);
  std::vector<double> counts(kBins);
  for (const float sum : sums)
    ++counts[std::min(kBins - 1, static_cast<Size>(kBins * std::max(0.0, (sum - from) / (to - from))))];
  return {from, to, std::move(counts)};
}

UnitInputs describe_inputs(Trainer& trainer, UnitAddress address, const LayerSpec& layer) {
  const Matrix rows = trainer.dataset().train().rows.floats(sample_rows(trainer));

  UnitInputs inputs;
  std::vector<float> weighted_sums;
  Inference(trainer.network(), trainer.parameters()).over(rows, [&](const Pass& pass, Size) {
    const Signals& signals = pass.layer(address.layer);
    for (Size row = 0; row < pass.rows(); ++row) {
      const Size at = signals.grid.at(address.unit, row);
      const Size deciding = winning_piece(signals, at) * signals.size + at;
      weighted_sums.push_back(drawable(pass.tensor(address.layer, "sum")->values[deciding]));
      inputs.sums.push_back(drawable(signals.sum[deciding]));
      inputs.values.push_back(drawable(signals.value[at]));
    }
  });
  inputs.histogram = {histogram_of(inputs.sums, layer.sums().lowest)};
  inputs.curve = values_at_sums(layer, inputs.histogram.from, inputs.histogram.to);
  if (layer.norm != Norm::none) inputs.before_norm = histogram_of(weighted_sums, layer.sums().lowest);
  return inputs;
}

Metrics metrics_without(Trainer& trainer, UnitAddress address) {
  const Scorer& scorer = trainer.scorer();
  Inference inference(trainer.network(), trainer.parameters(), {address});
  const auto score = [&](const Subset& subset) {
    Score total;
    inference.over(subset.rows, [&](const Pass& pass, Size) { scorer.add(pass, total); });
    return total;
  };
  Metrics metrics = trainer.metrics();
  const Dataset& data = trainer.dataset();
  scorer.report({score(data.train()), score(data.validation()), score(data.test())}, metrics);
  return metrics;
}

}  // namespace

UnitView inspect_unit(Run& run, const UnitRequest& request) {
  Trainer& trainer = run.trainer;
  const Network& network = trainer.network();
  const UnitAddress address = find_unit(network, {request.layer, request.unit});
  const Layer& layer = network.layers()[address.layer];
  const Buffer& parameters = trainer.parameters();
  UnitView view{.pieces = pieces_of(layer, parameters, address.unit)};
  for (const LearnedParameter& learned : layer.activation->learned) {
    const Parameter& own = layer.parameter(learned.name);
    view.learned.emplace_back(own.path(), parameters[own.at(address.unit)]);
  }
  auto as_learned = static_cast<const LayerSpec&>(layer);
  for (Size p = 0; p < layer.activation->learned.size(); ++p)
    as_learned.learned_start[p] = parameters[layer.parameter(layer.activation->learned[p].name).at(address.unit)];
  view.inputs = describe_inputs(trainer, address, as_learned);

  const UnitSurvey seen = survey(trainer, parameters)[address.layer].units[address.unit];
  view.flat_share = seen.flat_share;
  view.dead = seen.is_dead();

  view.side = affordable_side(network, run.plane(), request.side);
  Inference(network, parameters).over(run.plane().grid(view.side), [&](const Pass& pass, Size) {
    for (Size row = 0; row < pass.rows(); ++row)
      view.output.push_back(drawable(pass.output_of(address.layer).value()(address.unit, row)));
  });
  if (trainer.experiment().data.image)
    view.output = unit_pictures(trainer, std::array{UnitRange{address.layer, address.unit, 1}}).front();
  if (request.without && address.layer + 1 < network.layers().size()) view.without = metrics_without(trainer, address);
  return view;
}

std::pair<const Parameter*, Size> find_parameter(const Network& network, const ParameterChoice& choice) {
  const UnitAddress address = find_unit(network, {choice.layer, choice.unit});
  const Layer& layer = network.layers()[address.layer];
  std::vector<std::string> paths;
  paths.reserve(layer.parameters.size());
  for (const Parameter& own : layer.parameters) paths.push_back(own.path());
  const Names names(paths.begin(), paths.end());

  const Parameter& chosen = layer.parameters[choice.name.one_of(names)];
  const Size piece = choice.piece.count(0, 0, chosen.pieces - 1);
  const Size input = chosen.role == Parameter::Role::weights ? choice.input.count({}, 0, chosen.inputs - 1) : 0;
  return {&chosen, chosen.at(address.unit, input, piece)};
}

Weights edited_weights(Trainer& trainer, const ParameterEdit& edit) {
  const auto [chosen, at] =
      find_parameter(trainer.network(), {edit.layer, edit.unit, edit.name, edit.piece, edit.input});
  Buffer parameters = trainer.parameters();
  parameters[at] = static_cast<float>(edit.value.number({}, chosen->least));
  return trainer.network().unpack(parameters);
}

}  // namespace mlp
