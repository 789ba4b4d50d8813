// Layer norm, as PyTorch's LayerNorm: each row's sums are standardized by their own mean and variance.

#include "nn/operations/normalization.hpp"

namespace mlp {
namespace {

template <Lanes Across>
[[gnu::flatten]] void normalize(const Normalization& given) {
  const Normalization norm = given;
  norm.each_group<Over::units, Across>([&](const auto& row, float* scale) {
    const auto [mean, variance] = norm.measure(row);
    store(scale, norm.normalize(row, mean, variance));
  });
}

template <Lanes Across>
[[gnu::flatten]] void pass_back(const Normalization& given) {
  const Normalization norm = given;
  norm.each_group<Over::units, Across>([&](const auto& row, const float* scale) {
    Vec sum_g(0.0F), sum_gx(0.0F);
    row.each([&](auto cell, Size piece) {
      const Vec g = cell.of_unit(norm.gain + piece * norm.piece_stride) * load(norm.error + cell.at);
      sum_g += g;
      sum_gx += g * load(norm.standard + cell.at);
    });
    norm.pass_back(row, load(scale), row.total(sum_g) * norm.share, row.total(sum_gx) * norm.share);
  });
}

struct Gradients {
  Grid grid;
  const float *error, *standard;
  float *gain, *shift;
};

/// dgain += error · x̂ and dshift += error, summed over the rows.
[[gnu::flatten]] void add_gradients(const Gradients& given) {
  const Gradients own = given;
  own.grid.add_rows(own.gain, [&](Size at) { return load(own.error + at) * load(own.standard + at); });
  own.grid.add_rows(own.shift, [&](Size at) { return load(own.error + at); });
}

using Step = Kernel<Normalization>;

Tensor& forward(Program& program, LayerPass& layer, Tensor& z) {
  Tensor& y = layer.tensor("normalized", z.pieces);
  program.add(z.grid.lanes == Lanes::rows ? Step::of<normalize<Lanes::rows>>() : Step::of<normalize<Lanes::units>>(),
              Normalization(layer, z, y, Over::units));
  return y;
}

void backward(Program& program, LayerPass& layer, Tensor& z, const Tensor& y) {
  const Normalization norm(layer, z, y, Over::units);
  program.add(z.grid.lanes == Lanes::rows ? Step::of<pass_back<Lanes::rows>>() : Step::of<pass_back<Lanes::units>>(),
              norm);
  for (Size piece = 0; piece < z.pieces; ++piece) {
    program.add(Kernel<Gradients>::of<add_gradients>(),
                {z.grid, y.gradient(piece).data, norm.standard + piece * z.grid.size(),
                 layer.gradient("gain", piece).data, layer.gradient("shift", piece).data});
  }
}

/// No standardized sum is further from zero than the root of their number.
double bound(const Layer& layer, const float* parameters, double /*largest_sum*/) {
  const double furthest = std::sqrt(static_cast<double>(layer.units * layer.pieces()));
  return layer.parameter("gain").extent(parameters).largest * furthest +
         layer.parameter("shift").extent(parameters).largest;
}

constexpr OperationForms kForms{
    .onnx = "LayerNormalization(x, gain, shift)",
    .pytorch = "nn.LayerNorm(sums)",
    .keras = "layers.LayerNormalization(epsilon=1e-5)",
    .js = "layerNorm",
    .js_helper = R"js(function layerNorm({ gain, shift }, z) {
  const mean = z.reduce((sum, value) => sum + value, 0) / z.length;
  const variance = z.reduce((sum, value) => sum + (value - mean) ** 2, 0) / z.length;
  return z.map((value, i) => (gain[i] * (value - mean)) / Math.sqrt(variance + 1e-5) + shift[i]);
})js",
};

}  // namespace

extern constexpr Operation kLayerNorm{
    .name = "layer_norm",
    .is_in = [](const LayerSpec& layer) { return layer.norm == Norm::layer; },
    .parameters = gain_and_shift,
    .forward = forward,
    .backward = backward,
    .bound = bound,
    .exports = [](const LayerSpec& /*layer*/) { return kForms; },
};

}  // namespace mlp
