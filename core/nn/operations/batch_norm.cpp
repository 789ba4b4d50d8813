// Batch norm, as PyTorch's BatchNorm1d. In training each unit's sums are standardized by their mean and variance over
// the batch. Scoring uses running averages of those, so that a row's answer does not depend on other rows.

#include "nn/operations/normalization.hpp"

namespace mlp {
namespace {

/// How far each batch moves the running averages.
constexpr float kMomentum = 0.1F;

struct BatchNorm {
  Normalization norm;
  /// Where the running averages lie in the parameters.
  Size mean_at, variance_at;
  const float* parameters;
  const TrainingStep* step;
  float *gain_gradient, *shift_gradient;
};

/// Replaces the number of a group's unit, or those of its four units.
template <class Sums, class Change>
void change_by_unit(const Sums& group, float* by_unit, Size piece_stride, Change change) {
  by_unit += group.piece * piece_stride;
  const Vec changed = change(group.first.of_unit(by_unit));
  if constexpr (Sums::kFillsLanes) {
    by_unit[group.first.unit] = changed.get(0);
  } else {
    store(by_unit + group.first.unit, changed);
  }
}

template <Lanes Across>
[[gnu::flatten]] void normalize_by_batch(const BatchNorm& given) {
  const BatchNorm batch = given;
  const Normalization& norm = batch.norm;
  float* running = batch.step->parameters;
  // The running variance is of the population, which a sample's own variance falls short of.
  const float unbiased = 1 / (1 - norm.share);
  norm.each_group<Over::rows, Across>([&](const auto& unit, float* scale) {
    const auto measured = norm.measure(unit);
    store(scale, norm.normalize(unit, measured[0], measured[1]));
    if (running == nullptr) return;
    const auto towards = [](Vec now) {
      return [=](Vec average) { return flush_tiny((1 - kMomentum) * average + kMomentum * now); };
    };
    change_by_unit(unit, running + batch.mean_at, norm.piece_stride, towards(measured[0]));
    change_by_unit(unit, running + batch.variance_at, norm.piece_stride, towards(measured[1] * unbiased));
  });
}

template <Lanes Across>
[[gnu::flatten]] void normalize_by_averages(const BatchNorm& given) {
  const BatchNorm batch = given;
  batch.norm.each_group<Over::rows, Across>([&](const auto& unit, float* /*scale*/) {
    const float* own = batch.parameters + unit.piece * batch.norm.piece_stride;
    batch.norm.normalize(unit, unit.first.of_unit(own + batch.mean_at), unit.first.of_unit(own + batch.variance_at));
  });
}

template <Lanes Across>
[[gnu::flatten]] void pass_back(const BatchNorm& given) {
  const BatchNorm batch = given;
  const Normalization& norm = batch.norm;
  norm.each_group<Over::rows, Across>([&](const auto& unit, const float* scale) {
    // dshift += error and dgain += error · x̂, summed over the rows
    Vec dshift(0.0F), dgain(0.0F);
    unit.each([&](auto cell, Size) {
      dshift += load(norm.error + cell.at);
      dgain += load(norm.error + cell.at) * load(norm.standard + cell.at);
    });
    dshift = unit.total(dshift);
    dgain = unit.total(dgain);
    change_by_unit(unit, batch.shift_gradient, norm.piece_stride, [&](Vec so_far) { return so_far + dshift; });
    change_by_unit(unit, batch.gain_gradient, norm.piece_stride, [&](Vec so_far) { return so_far + dgain; });
    const Vec gain = unit.first.of_unit(norm.gain + unit.piece * norm.piece_stride) * norm.share;
    norm.pass_back(unit, load(scale), gain * dshift, gain * dgain);
  });
}

std::vector<Parameter> parameters(const LayerSpec& layer) {
  std::vector<Parameter> own = gain_and_shift(layer);
  own.push_back({"runningMean", Parameter::Role::statistic, layer.units, layer.pieces()});
  own.push_back({"runningVariance", Parameter::Role::statistic, layer.units, layer.pieces(), 1, 1, 0});
  return own;
}

BatchNorm tensors_of(LayerPass& layer, const Tensor& z, const Tensor& y) {
  return {.norm = {layer, z, y, Over::rows},
          .mean_at = layer.spec.parameter("runningMean").offset,
          .variance_at = layer.spec.parameter("runningVariance").offset,
          .parameters = layer.parameters,
          .step = &layer.step};
}

using Step = Kernel<BatchNorm>;

Tensor& forward(Program& program, LayerPass& layer, Tensor& z) {
  Tensor& y = layer.tensor("normalized", z.pieces);
  const bool by_rows = z.grid.lanes == Lanes::rows;
  const Step by_batch =
      by_rows ? Step::of<normalize_by_batch<Lanes::rows>>() : Step::of<normalize_by_batch<Lanes::units>>();
  const Step by_averages =
      by_rows ? Step::of<normalize_by_averages<Lanes::rows>>() : Step::of<normalize_by_averages<Lanes::units>>();
  program.add(layer.mode == Mode::scoring ? by_averages : by_batch, tensors_of(layer, z, y));
  return y;
}

void backward(Program& program, LayerPass& layer, Tensor& z, const Tensor& y) {
  BatchNorm batch = tensors_of(layer, z, y);
  batch.gain_gradient = layer.gradient("gain").data;
  batch.shift_gradient = layer.gradient("shift").data;
  program.add(z.grid.lanes == Lanes::rows ? Step::of<pass_back<Lanes::rows>>() : Step::of<pass_back<Lanes::units>>(),
              batch);
}

double bound(const Layer& layer, const float* parameters, double largest_sum) {
  const auto extent = [&](std::string_view name) { return layer.parameter(name).extent(parameters); };
  const double deviation = std::sqrt(extent("runningVariance").smallest + kNormEpsilon);
  // The sum is standardized before a small gain can bring it down.
  return std::max(1.0, extent("gain").largest) * (largest_sum + extent("runningMean").largest) / deviation +
         extent("shift").largest;
}

/// Keras's momentum is the share of the running averages that is kept.
constexpr OperationForms kForms{
    .onnx = "BatchNormalization(x, gain, shift, runningMean, runningVariance)",
    .pytorch = "nn.BatchNorm1d(sums)",
    .keras = "layers.BatchNormalization(momentum=0.9, epsilon=1e-5)",
    .js = "batchNorm",
    .js_helper = R"js(function batchNorm({ gain, shift, runningMean, runningVariance }, z) {
  return z.map((value, i) => (gain[i] * (value - runningMean[i])) / Math.sqrt(runningVariance[i] + 1e-5) + shift[i]);
})js",
};

}  // namespace

extern constexpr Operation kBatchNorm{
    .name = "batch_norm",
    .is_in = [](const LayerSpec& layer) { return layer.norm == Norm::batch; },
    .parameters = parameters,
    .forward = forward,
    .backward = backward,
    .bound = bound,
    .exports = [](const LayerSpec& /*layer*/) { return kForms; },
    .differs_by_mode = true,
    .needs_whole_batch = true,
};

}  // namespace mlp
