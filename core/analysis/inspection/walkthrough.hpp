#pragma once

#include "analysis/run.hpp"

namespace mlp {

struct TraceLayer {
  /// Each unit's pieces come one after another.
  std::vector<double> sums;
  /// The sums after a norm.
  Omittable<std::vector<double>> normalized;
  /// What the activation gives, where dropout or a skip comes between that and `values`.
  Omittable<std::vector<double>> activations;
  std::vector<double> values;
};

struct Trace {
  std::vector<double> features;
  std::vector<TraceLayer> layers;
};

/// Takes one raw input row forward.
Trace trace(Run& run, const Given<std::vector<double>>& given);

struct WeightAddress {
  /// All count from 0, and the output is the last layer.
  Size layer, unit, piece, input;
};

/// A weight to follow. Without a unit it is the first that has a gradient, and without an input the largest.
struct WeightChoice {
  /// All count from 0, and the output is the last layer.
  Given<Size> layer, unit{}, piece{}, input{};
};

struct StepRequest {
  /// Which of the training rows.
  Given<Size> row{};
  Given<WeightChoice> weight{};
};

/// How a weight's gradient comes about. chain: error × slope × input. fused: δ × input, where δ is output minus
/// target, divided by the number of sigmoid outputs. joint: δ × input, where δ depends on other units, pieces or rows.
/// distance: error × slope × (input − weight).
enum class GradientRule : std::uint8_t { chain, fused, joint, distance };

struct StepLayer {
  Merged<TraceLayer> forward;
  GradientRule rule;
  /// ∂loss/∂value, f′(sum), and ∂loss/∂sum. Under the distance rule, the last two are multiplied by −2.
  std::vector<double> errors, slopes, deltas;
  std::vector<double> values_after;
  /// What dropout multiplies each unit's activation by: 0, or 1 / (1 − p).
  Omittable<std::vector<double>> mask;
};

/// residual: output − target. share: one over the outputs and rows that the loss is a mean over. distanceSlope:
/// −2 f′(sum). offset: input − weight. classWeight: that of the row's class. The rest are as in `StepLayer`.
enum class FactorName : std::uint8_t {
  error,
  slope,
  delta,
  input,
  residual,
  share,
  distanceSlope,
  offset,
  mask,
  classWeight
};

struct GradientFactor {
  FactorName name;
  double value;
};

/// This `gradient` is the loss's, clipped, plus strength × before, and the optimizer is given it instead.
struct L2Penalty {
  double strength, gradient;
};

/// value = weight × input + otherInputs + bias. Under the distance rule, value = (input − weight)² + otherInputs.
struct WeightedSum {
  double input;
  Omittable<double> other_inputs, bias;
  double value;
};

/// after = before − decay − learningRate × direction − l1Pull
struct WeightStep {
  WeightAddress address;
  double before;
  /// The sum that the weight is part of.
  WeightedSum sum;
  /// Their product, plus `otherRows`, is `gradient`, which is of the loss without penalties.
  std::vector<GradientFactor> factors;
  /// What the rest of a batch adds.
  Omittable<double> other_rows;
  double gradient;
  /// What clipping multiplies the whole gradient by, where its norm is too large.
  Omittable<double> clip_factor;
  Omittable<L2Penalty> l2;
  /// AdamW's learningRate × weightDecay × before.
  Omittable<double> decay;
  /// As the schedule has it in this epoch.
  double learning_rate;
  /// What the optimizer makes of the gradient. For SGD it is the gradient itself.
  double direction;
  /// With an L1 penalty: learningRate × l1 towards zero, or less if that would carry the weight past zero.
  Omittable<double> l1_pull;
  double after;
};

struct Step {
  std::vector<double> inputs;
  double target;
  /// The target of each output.
  std::vector<double> wanted;
  std::vector<double> features;
  std::vector<StepLayer> layers;
  /// How many rows the step takes, and the losses are the mean of: one, or under batch norm a whole batch.
  Size rows;
  double loss, loss_after;
  Omittable<WeightStep> weight;
};

/// One training step on one training row, made on a copy of the run. Under batch norm the rows that follow it
/// fill its batch.
Step explain_step(Run& run, const StepRequest& request);

}  // namespace mlp
