#include "analysis/survey.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/inspection/curve.hpp"
#include "analysis/sample.hpp"

namespace mlp {
namespace {

constexpr float kFlat = 0.05F;

void add_block(const Signals& signals, float steepest, Size first_row, LayerSurvey& layer) {
  for (Size unit = 0; unit < signals.grid.units; ++unit) {
    UnitSurvey& seen = layer.units[unit];
    for (Size row = 0; row < signals.grid.rows; ++row) {
      const Size at = signals.grid.at(unit, row);
      const float slope = std::abs(signals.slope[at]);
      seen.flat_share += slope <= kFlat * steepest ? 1 : 0;
      seen.largest_value = std::max(seen.largest_value, std::abs(signals.value[at]));
      seen.largest_slope = std::max(seen.largest_slope, slope);
      seen.signature[0] += signals.sum[at];
      seen.signature[1] += signals.sum[at] * static_cast<double>((first_row + row) % 7 + 1);
      for (Size piece = 0; piece < signals.pieces; ++piece)
        layer.delta += std::pow(static_cast<double>(signals.delta[piece * signals.size + at]), 2);
    }
  }
}

void measure_weights(const Layer& layer, const Buffer& parameters, const Buffer& gradient, LayerSurvey& into) {
  const Parameter& w = layer.parameter("w");
  for (Size piece = 0; piece < layer.pieces(); ++piece) {
    for (Size input = 0; input < layer.inputs; ++input) {
      for (Size at = w.at(0, input, piece), end = at + layer.units; at < end; ++at) {
        into.weights += static_cast<double>(parameters[at]) * parameters[at];
        into.gradient += static_cast<double>(gradient[at]) * gradient[at];
        into.zero_weight_share += parameters[at] == 0 ? 1 : 0;
      }
    }
  }
  const auto count = static_cast<double>(layer.pieces() * layer.inputs * layer.units);
  into.weights = std::sqrt(into.weights / count);
  into.gradient = std::sqrt(into.gradient / count);
  into.zero_weight_share /= count;
}

}  // namespace

double size_of_weights(const Layer& layer, const Buffer& parameters) {
  LayerSurvey measured;
  measure_weights(layer, parameters, parameters, measured);
  return measured.weights;
}

std::vector<std::uint32_t> sample_rows(const Trainer& trainer) {
  constexpr Work kWork = 40'000'000;
  constexpr Size kFewestRows = 32, kMostRows = 4096;
  const Size rows = trainer.dataset().train().count();
  const auto affordable = static_cast<Size>(kWork / work_per_row(trainer.network()));
  return spread_sample(rows, std::min(rows, std::clamp(affordable, kFewestRows, kMostRows)));
}

std::vector<LayerSurvey> survey(const Trainer& trainer, const Buffer& parameters) {
  const Network& network = trainer.network();
  const auto& layers = network.layers();
  const std::vector<std::uint32_t> order = sample_rows(trainer);
  const auto rows = static_cast<double>(order.size());
  std::vector<LayerSurvey> result;
  std::vector<float> steepest;
  for (const Layer& layer : layers) {
    result.push_back({.units = std::vector<UnitSurvey>(layer.units)});
    steepest.push_back(steepest_slope(layer));
  }

  Buffer gradient = zeros(network.size());
  std::optional<Pass> pass;
  for (Size first = 0; first < order.size(); first += kBlockRows) {
    const Size count = std::min(kBlockRows, order.size() - first);
    if (!pass || pass->rows() != count)
      pass.emplace(network, parameters.data(), gradient.data(), count, Lanes::rows, Mode::probing);
    pass->load(trainer.dataset().train().rows, order.data() + first);
    pass->forward();
    trainer.scorer().loss().differentiate(*pass, 1);
    pass->backward();
    for (Size index = 0; index < layers.size(); ++index)
      add_block(pass->layer(index), steepest[index], first, result[index]);
  }

  for (Size index = 0; index < layers.size(); ++index) {
    LayerSurvey& layer = result[index];
    for (UnitSurvey& unit : layer.units) unit.flat_share /= rows;
    measure_weights(layers[index], parameters, gradient, layer);
    layer.gradient /= rows;
    layer.delta = std::sqrt(layer.delta / (rows * static_cast<double>(layer.units.size())));
  }
  return result;
}

}  // namespace mlp
