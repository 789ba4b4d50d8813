#include "analysis/inspection/curve.hpp"

#include <algorithm>
#include <cmath>

#include "nn/activations/formula.hpp"
#include "nn/pass.hpp"

namespace mlp {
namespace {

constexpr Size kUnits = 3;
constexpr Size kFieldSide = 48;

bool is_joint(const LayerSpec& layer) { return layer.activation->name == "softmax"; }

auto evenly(double from, double to, Size count) {
  return [=](Size index) { return from + (to - from) * static_cast<double>(index) / static_cast<double>(count - 1); };
}

/// A small layer whose first unit is on show. An identity layer comes before it, so that backpropagation
/// leaves the unit's derivative by each input in that layer's error.
class SampleLayer {
 public:
  SampleLayer(const LayerSpec& like, Size rows)
      : network_(layers_for(like)),
        parameters_(network_.pack(weights_for(network_.layers().back()))),
        gradient_(zeros(network_.size())),
        inputs_(zero_matrix(rows, 2 * kLanes)),
        pass_(network_, parameters_.data(), gradient_.data(), rows, Lanes::rows, Mode::probing) {}

  /// Takes the points (x(row), y(row)) forward and backward.
  template <class X, class Y>
  const Pass& run(X x, Y y) {
    for (Size row = 0; row < pass_.rows(); ++row) {
      inputs_(row, 0) = static_cast<float>(x(row));
      inputs_(row, 1) = static_cast<float>(y(row));
    }
    pass_.load(inputs_, Size{0});
    pass_.forward();
    std::fill_n(pass_.output().error, pass_.rows(), 1.0F);
    pass_.differentiate_output();
    pass_.backward();
    return pass_;
  }

  /// Applies the activation alone to these sums, in every piece.
  template <class Sum>
  const Signals& activate(Sum sum) {
    const Signals& layer = pass_.output();
    for (Size piece = 0; piece < layer.pieces; ++piece) {
      for (Size row = 0; row < pass_.rows(); ++row) layer.sum[piece * layer.size + row] = static_cast<float>(sum(row));
    }
    Program activation;
    plan_activation(activation, pass_.output_activation(), layer);
    activation.run();
    return layer;
  }

 private:
  static std::array<LayerSpec, 2> layers_for(LayerSpec layer) {
    layer.inputs = 2;
    layer.units = kUnits;
    layer.bias = layer.takes_bias();
    layer.norm = Norm::none;
    layer.dropout = 0;
    layer.residual = false;
    return {LayerSpec{.activation = &named(activations(), "identity"), .inputs = 2, .units = 2, .bias = false}, layer};
  }

  static Weights weights_for(const LayerSpec& layer) {
    const Size pieces = layer.pieces();
    LayerWeights own{{"w", zero_table(kUnits * pieces, 2)}, {"b", zero_table(kUnits * pieces, 1)}};
    own["w"](0, 0) = layer.sums().name == "distances" ? 0 : 1;
    own["b"].back() = -1;
    for (Size piece = 0; pieces > 1 && piece < pieces; ++piece) {
      // The tangent of x²/2 at t is t·x − t²/2.
      const double touch = (pieces > 2 ? evenly(-1.5, 1.5, pieces) : evenly(-0.5, 1.5, pieces))(piece);
      own["w"](piece, 0) = touch;
      own["b"](piece, 0) = -touch * touch / 2;
    }
    for (Size p = 0; p < layer.activation->learned.size(); ++p)
      own[layer.activation->learned[p].name] = Table(Table::shape_type{kUnits, 1}, layer.start_of_learned(p));
    Table identity = zero_table(2, 2);
    identity(0, 0) = identity(1, 1) = 1;
    return {LayerWeights{{"w", identity}}, own};
  }

  Network network_;
  Buffer parameters_, gradient_;
  Matrix inputs_;
  Pass pass_;
};

using Reading = const float* (*)(const Pass&);

const float* value_of(const Pass& pass) { return pass.output().value; }
/// A formula's slope is read directly, since a NaN in one of the other units would spoil the error.
const float* slope_of(const Pass& pass) {
  return pass.output_activation().typed != nullptr ? pass.output().slope : pass.layer(0).error;
}

/// Halves each gap between two points again and again, keeping the half that changes more. Only a jump survives.
std::vector<Jump> find_jumps(SampleLayer& line, Reading read, double from, double to, Size count) {
  constexpr Size kHalvings = 30;
  constexpr float kSmallestJump = 1e-3F;
  // A jump's place is rounded, so that a threshold of 0.3 is met exactly.
  constexpr double kPlacesPerUnit = 1e5;
  std::vector<double> left(count);
  for (Size row = 0; row < count; ++row) left[row] = evenly(from, to, count)(row);
  const auto measure = [&](double offset) {
    const float* values = read(line.run([&](Size row) { return left[row] + offset; }, [](Size) { return 0; }));
    return std::vector(values, values + count);
  };

  double gap = left[1] - left[0];
  std::vector<float> before = measure(0);
  std::vector<float> after = measure(gap);
  for (Size halving = 0; halving < kHalvings; ++halving) {
    gap /= 2;
    const std::vector<float> middle = measure(gap);
    for (Size row = 0; row < count; ++row) {
      const bool is_right = std::abs(after[row] - middle[row]) > std::abs(middle[row] - before[row]);
      (is_right ? before : after)[row] = middle[row];
      if (is_right) left[row] += gap;
    }
  }
  for (double& x : left) x = std::round(x * kPlacesPerUnit) / kPlacesPerUnit + 0.0;
  const std::vector<float> at = measure(0);

  const auto jumps_in = [&](Size row) {
    // Next to a pole, or to where a formula has no value, there is no limit to show.
    if (!std::isfinite(before[row] + at[row] + after[row])) return false;
    return row + 1 < count && std::abs(after[row] - before[row]) > kSmallestJump * (1 + std::abs(before[row]));
  };
  std::vector<Jump> jumps;
  for (Size row = 0; row < count; ++row) {
    if (!jumps_in(row)) continue;
    const Size first = row;
    // A jump that falls on one of the points can show in the gaps on both sides of it.
    if (jumps_in(row + 1) && left[row + 1] == left[row]) ++row;
    jumps.push_back({left[row], before[first], at[row], after[row]});
  }
  return jumps;
}

}  // namespace

Curve draw_curve(const CurveRequest& request) {
  const double from = request.from, to = request.to;
  const Size count = request.points;
  LayerSpec layer = read_activation_of(request.layer);
  Names names;
  for (const LearnedParameter& parameter : layer.activation->learned) {
    layer.learned_start[names.size()] =
        request.learned[parameter.users_name()].number(layer.start_of_learned(names.size()));
    names.push_back(parameter.users_name());
  }
  request.learned.allow_only(names);

  SampleLayer line(layer, count);
  const Pass& pass = line.run(evenly(from, to, count), [](Size) { return 0; });
  const Signals& output = pass.output();
  const auto points = [&](const float* first) { return std::vector(first, first + count); };
  Curve curve{.x = points(pass.inputs().value), .value = points(value_of(pass)), .slope = points(slope_of(pass))};
  for (Size point = 0; point < count; ++point) {
    if (std::isnan(curve.value[point])) curve.slope[point] = curve.value[point];
  }
  for (Size unit = 1; is_joint(layer) && unit < kUnits; ++unit)
    curve.others.push_back(points(output.value + output.grid.at(unit, 0)));
  for (Size piece = 0; output.pieces > 1 && piece < output.pieces; ++piece)
    curve.others.push_back(points(output.sum + piece * output.size));
  curve.jumps = {find_jumps(line, value_of, from, to, count), find_jumps(line, slope_of, from, to, count)};
  if (layer.sums().name == "distances") {
    const auto along = evenly(from, to, kFieldSide);
    SampleLayer square(layer, kFieldSide * kFieldSide);
    const Pass& field =
        square.run([&](Size at) { return along(at % kFieldSide); }, [&](Size at) { return along(at / kFieldSide); });
    curve.field.emplace(value_of(field), value_of(field) + field.rows());
  }
  return curve;
}

std::vector<float> values_at_sums(const LayerSpec& layer, double from, double to) {
  constexpr Size kPoints = 200;
  if (is_joint(layer)) return {};
  SampleLayer sample(layer, kPoints);
  const float* values = sample.activate(evenly(from, to, kPoints)).value;
  return {values, values + kPoints};
}

float steepest_slope(const LayerSpec& layer) {
  // Zero is among the points, and that is where a steep sigmoid has its peak.
  constexpr Size kPoints = 33;
  SampleLayer sample(layer, kPoints);
  const float* slopes = sample.activate(evenly(std::max(layer.sums().lowest, -8.0), 8, kPoints)).slope;
  float steepest = 0;
  for (Size point = 0; point < kPoints; ++point) {
    if (std::isfinite(slopes[point])) steepest = std::max(steepest, std::abs(slopes[point]));
  }
  return steepest;
}

}  // namespace mlp
