// z = ‖a − w‖²: the squared distance between a row's inputs and each unit's weights.

#include <functional>

#include "nn/operations/operation.hpp"

namespace mlp {
namespace {

/// dW −= W · (each unit's δ, summed over the rows)
void subtract_weights(View<float> dw, Operand w, const Tensor& z, float* totals) {
  std::fill_n(totals, padded(w.rows), 0.0F);
  z.grid.add_rows(totals, [&](Size at) { return load(z.gradients + at); });
  for (Size input = 0; input < w.columns; ++input) {
    each_vector(w.rows, [&](Size unit) {
      store(&dw(unit, input), load(&dw(unit, input)) - load(&w(unit, input)) * load(totals + unit));
    });
  }
}

/// error −= a · (each row's δ, summed over the units)
void subtract_inputs(const Tensor& a, const Tensor& z, float* totals) {
  z.grid.fold_units(z.gradients, totals, std::plus{});
  a.grid.each_cell([&](auto cell) {
    const Vec own = keep_if(a.grid.holds(cell), load(a.values + cell.at) * cell.of_row(totals));
    store(a.gradients + cell.at, load(a.gradients + cell.at) - own);
  });
}

std::vector<Parameter> parameters(const LayerSpec& layer) {
  return {{"w", Parameter::Role::weights, layer.units, 1, layer.inputs}};
}

Tensor& forward(Program& program, LayerPass& layer, Tensor& a) {
  Tensor& z = layer.tensor("sum");
  squared_distances(program, z.value(), layer.parameter("w"), a.value());
  return z;
}

/// ∂z/∂w = −2 (a − w) and ∂z/∂a = −2 (w − a). The activation has already multiplied δ by −2. In each bracket the
/// first term is then the same product as for weighted sums, and the second is subtracted from it.
void backward(Program& program, LayerPass& layer, Tensor& a, const Tensor& z) {
  const Operand w = layer.parameter("w");
  const View<float> dw = layer.gradient("w");
  float* totals = layer.allocate(padded(std::max(z.grid.units, z.grid.rows)));
  matmul(program, dw, z.gradient(), a.value().transposed(), dw);
  program.add([=] { subtract_weights(dw, w, z, totals); });
  if (a.gradients == nullptr) return;
  matmul(program, a.gradient(), w.transposed(), z.gradient(), a.gradient_so_far());
  program.add([=] { subtract_inputs(a, z, totals); });
}

/// Each works from the differences, because ‖a‖² − 2 a·w + ‖w‖² loses its precision near a centre.
constexpr OperationForms kForms{
    .onnx = "ReduceSumSquare(Sub(Unsqueeze(x, [1]), w), axes=[2], keepdims=0)",
    .onnx_by_unit = "ReduceSumSquare(Sub(x, w), axes=[1], keepdims=0)",
    .pytorch = "SquaredDistance(inputs, sums)",
    .keras = "SquaredDistance",
    .js = "squaredDistances",
    .pytorch_helper = R"py(class SquaredDistance(nn.Module):
    """How far the input is from each unit's centre, squared."""

    def __init__(self, inputs, units):
        super().__init__()
        self.weight = nn.Parameter(torch.randn(units, inputs))

    def forward(self, x):
        # The shortcut through a matrix product loses precision near a centre.
        return torch.cdist(x, self.weight, compute_mode="donot_use_mm_for_euclid_dist") ** 2)py",
    .keras_helper = R"py(class SquaredDistance(layers.Layer):
    """How far the input is from each unit's centre, squared."""

    def __init__(self, units, **kwargs):
        super().__init__(**kwargs)
        self.units = units

    def build(self, input_shape):
        shape = (input_shape[-1], self.units)
        self.kernel = self.add_weight(shape=shape, **penalties)

    def call(self, x):
        return ops.sum(ops.square(ops.expand_dims(x, -1) - self.kernel), axis=1))py",
    .js_helper = R"js(function squaredDistances({ w }, x) {
  return w.map((centre) => centre.reduce((sum, coordinate, i) => sum + (x[i] - coordinate) ** 2, 0));
})js",
};

}  // namespace

extern constexpr Operation kDistances{
    .name = "distances",
    .is_in = [](const LayerSpec& layer) { return layer.activation->sums == "distances"; },
    .parameters = parameters,
    .forward = forward,
    .backward = backward,
    .exports = [](const LayerSpec& /*layer*/) { return kForms; },
    .lowest = 0,
};

}  // namespace mlp
