#include "analysis/inspection/unit.hpp"

#include <algorithm>

#include "analysis/inspection/curve.hpp"
#include "analysis/inspection/picture.hpp"
#include "analysis/survey.hpp"

namespace mlp {
namespace {

constexpr Size kBins = 40;

Json describe_parameters(const Layer& layer, const Buffer& parameters, Size unit) {
  Json pieces = Json::array();
  for (Size piece = 0; piece < layer.pieces(); ++piece) {
    std::vector<double> weights(layer.inputs);
    for (Size input = 0; input < layer.inputs; ++input)
      weights[input] = parameters[layer.parameter("w").at(unit, input, piece)];
    pieces.push_back(object({{"w", pack_list(weights)},
                             {"b", layer.bias ? Json(parameters[layer.parameter("b").at(unit, 0, piece)]) : Json()}}));
  }
  Json learned = Json::object();
  for (const Parameter& own : layer.parameters) {
    if (own.role == Parameter::Role::other) learned[own.name] = parameters[own.at(unit)];
  }
  return object({{"pieces", pieces}, {"learned", learned}});
}

/// For maxout, the sum of the piece that wins.
float deciding_sum(const Signals& signals, Size at) {
  float sum = signals.sum[at];
  for (Size piece = 1; piece < signals.pieces; ++piece) sum = std::max(sum, signals.sum[piece * signals.size + at]);
  return drawable(sum);
}

/// The sums on the training rows, and the curve that they fall on.
Json describe_sums(Trainer& trainer, UnitAddress address, const Json& learned) {
  const Layer& layer = trainer.network().layers()[address.layer];
  const Rows& train = trainer.dataset().train().rows;
  const std::vector<std::uint32_t> order = sample_rows(trainer.network(), trainer.dataset());
  Rows rows = zero_matrix(order.size(), train.shape(1));
  for (Size row = 0; row < order.size(); ++row) copy_vectors(&train(order[row], 0), train.shape(1), &rows(row, 0));

  std::vector<float> sums;
  std::vector<float> values;
  Inference(trainer.network(), trainer.parameters()).over(rows, [&](const Pass& pass, Size) {
    const Signals& signals = pass.layer(address.layer);
    for (Size row = 0; row < pass.rows(); ++row) {
      sums.push_back(deciding_sum(signals, signals.grid.at(address.unit, row)));
      values.push_back(drawable(signals.value[signals.grid.at(address.unit, row)]));
    }
  });

  // Always about zero, and doubling only when it must, so that a bias is seen to move the sums along the curve.
  const auto [lowest, highest] = std::ranges::minmax(sums);
  const double to = std::min(limits::kNumber, std::exp2(std::ceil(std::log2(std::max<double>({4, -lowest, highest})))));
  const double from = std::max(layer.sums().lowest, -to);
  std::vector<double> counts(kBins);
  for (const float sum : sums)
    ++counts[std::min(kBins - 1, static_cast<Size>(kBins * std::max(0.0, (sum - from) / (to - from))))];
  return object({{"from", from},
                 {"to", to},
                 {"counts", pack_list(counts)},
                 {"sums", pack_floats(sums)},
                 {"values", pack_floats(values)},
                 {"curve", pack_floats(values_at_sums(layer, Field(learned), from, to))}});
}

Json metrics_without(Trainer& trainer, UnitAddress address) {
  const Scorer scorer(trainer.experiment());
  Inference inference(trainer.network(), trainer.parameters(), {address});
  const auto score = [&](const Subset& subset) {
    Score total;
    inference.over(subset.rows, [&](const Pass& pass, Size) { scorer.add(pass, total); });
    return total;
  };
  Metrics metrics = trainer.metrics();
  scorer.report(score(trainer.dataset().train()), score(trainer.dataset().test()), metrics);
  return to_json(metrics);
}

}  // namespace

UnitAddress read_unit(const Field& field, const Network& network) {
  const Size layer = field["layer"].count({}, 0, network.layers().size() - 1);
  return {layer, field["unit"].count({}, 0, network.layers()[layer].units - 1)};
}

std::vector<UnitAddress> read_silenced(const Field& field, const Network& network) {
  std::vector<UnitAddress> units;
  for (const Field& item : field.items()) {
    item.allow_only({"layer", "unit"});
    units.push_back(read_unit(item, network));
    if (units.back().layer + 1 == network.layers().size()) item["layer"].refuse({"the output cannot be switched off"});
  }
  return units;
}

Json inspect_unit(Trainer& trainer, const Plane& plane, const Field& request) {
  request.allow_only({"layer", "unit", "side", "without"});
  const Network& network = trainer.network();
  const UnitAddress address = read_unit(request, network);
  Json json = describe_parameters(network.layers()[address.layer], trainer.parameters(), address.unit);
  json["inputs"] = describe_sums(trainer, address, json["learned"]);

  const UnitSurvey seen =
      survey(network, trainer.parameters(), trainer.dataset(), *trainer.experiment().loss)[address.layer]
          .units[address.unit];
  json["flatShare"] = seen.flat_share;
  json["dead"] = seen.is_dead();

  const Size side = affordable_side(network, plane, request["side"].count(64, 2, 256));
  std::vector<float> output;
  Inference(network, trainer.parameters()).over(plane.grid(side), [&](const Pass& pass, Size) {
    const Signals& signals = pass.layer(address.layer);
    for (Size row = 0; row < pass.rows(); ++row)
      output.push_back(drawable(signals.value[signals.grid.at(address.unit, row)]));
  });
  json["side"] = side;
  json["output"] = pack_floats(output);
  const bool is_hidden = address.layer + 1 < network.layers().size();
  json["without"] = is_hidden && request["without"].boolean(true) ? metrics_without(trainer, address) : Json();
  return json;
}

Json edit_parameter(Trainer& trainer, const Field& request) {
  request.allow_only({"layer", "unit", "name", "piece", "input", "value"});
  const Network& network = trainer.network();
  const UnitAddress address = read_unit(request, network);
  const Layer& layer = network.layers()[address.layer];
  Names names;
  for (const Parameter& own : layer.parameters) names.push_back(own.name);

  const Parameter& chosen = layer.parameters[request["name"].one_of(names)];
  const Size piece = request["piece"].count(0, 0, chosen.pieces - 1);
  const Size input = chosen.role == Parameter::Role::weights ? request["input"].count({}, 0, chosen.inputs - 1) : 0;
  Buffer parameters = trainer.parameters();
  parameters[chosen.at(address.unit, input, piece)] = static_cast<float>(request["value"].number({}));
  return object({{"weights", to_json(network.unpack(parameters), trainer.experiment().layers)}});
}

}  // namespace mlp
