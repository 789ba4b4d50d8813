#pragma once

#include "analysis/run.hpp"

namespace mlp {

struct UnitRequest {
  /// Both count from 0, and the output is the last layer.
  Given<Size> layer, unit;
  Count<2, 256> side{64};
  /// Whether to measure the network without the unit, which takes a pass over all of the data.
  bool without = true;
};

struct UnitPiece {
  std::vector<double> w;
  std::optional<double> b;
  /// Under a norm: its gain and shift, and for batch norm its running mean and variance.
  Record<std::string_view, double> norm;
};

/// How many numbers fall in each of the equal bins from `from` to `to`.
struct Histogram {
  double from, to;
  std::vector<double> counts;
};

/// A unit's sums and values on the training rows, the sums' histogram, and its curve over the same range.
/// Under a norm, the sums are those that the norm gives.
struct UnitInputs {
  Merged<Histogram> histogram;
  std::vector<float> sums, values, curve;
  /// The weighted sums that a norm is given.
  Omittable<Histogram> before_norm;
};

struct UnitView {
  /// Only maxout has more than one.
  std::vector<UnitPiece> pieces;
  Record<std::string, double> learned;
  UnitInputs inputs;
  /// The share of the training rows on which its curve is flat.
  double flat_share;
  bool dead;
  /// Its output over the plane, laid out as a surface is. For pictures, the picture that its tile has.
  std::vector<float> output;
  Size side;
  /// The network's metrics with this hidden unit's output taken as zero.
  std::optional<Metrics> without;
};

UnitView inspect_unit(Run& run, const UnitRequest& request);

struct ParameterChoice {
  /// Both count from 0, and the output is the last layer.
  Given<Size> layer, unit;
  /// As in a `ParameterEdit`.
  Given<std::string> name;
  Given<Size> piece{}, input{};
};

/// The tensor that holds a parameter, and the parameter's place in the network's buffer.
std::pair<const Parameter*, Size> find_parameter(const Network& network, const ParameterChoice& choice);

struct ParameterEdit {
  /// Both count from 0, and the output is the last layer.
  Given<Size> layer, unit;
  /// "w", "b", a learned parameter such as "slope" or a formula's "learned.a", or one of a norm's.
  Given<std::string> name;
  Given<Size> piece{}, input{};
  Given<double> value;
};

/// The trainer's weights, with one parameter set.
Weights edited_weights(Trainer& trainer, const ParameterEdit& edit);

}  // namespace mlp
