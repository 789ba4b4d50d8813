// z = W a + b, where `a` is [input, row], W is [unit, input] and z is [unit, row].

#include "nn/operations/operation.hpp"

namespace mlp {
namespace {

/// [b W]: a layer's biases lie just before its weights.
template <class Float>
View<Float> side_by_side(View<Float> b, View<Float> w) {
  return {b.data, w.rows, w.columns + 1, w.stride, w.row_major};
}

/// [1; a]: a tensor has a row of ones just before its values. It must be row-major, or have a single column.
Operand below_ones(Operand a) {
  return {a.data - (a.row_major ? a.stride : 1), a.rows + 1, a.columns, a.stride, a.row_major};
}

/// z = W a + b, as one product.
void affine(Program& program, View<float> z, Operand w, Operand a, Operand b) {
  if (b.data != nullptr && a.row_major) {
    matmul(program, z, side_by_side(b, w), below_ones(a));
  } else {
    b.stride = 0;
    matmul(program, z, w, a, b);
  }
}

/// dW += δ aᵀ and db += δ 1, as one product wherever `a` has its ones.
void add_gradients(Program& program, View<float> dw, View<float> db, Operand delta, Operand a) {
  static constexpr float kOne = 1;
  if (db.data != nullptr && (a.row_major || a.columns == 1)) {
    matmul(program, side_by_side(db, dw), delta, below_ones(a).transposed(), side_by_side(db, dw));
  } else {
    matmul(program, dw, delta, a.transposed(), dw);
    if (db.data != nullptr) matmul(program, db, delta, {.data = &kOne, .rows = delta.columns, .columns = 1}, db);
  }
}

std::vector<Parameter> parameters(const LayerSpec& layer) {
  std::vector<Parameter> own{{"w", Parameter::Role::weights, layer.units, layer.pieces(), layer.inputs}};
  if (layer.bias) own.push_back({"b", Parameter::Role::bias, layer.units, layer.pieces()});
  return own;
}

Tensor& forward(Program& program, LayerPass& layer, Tensor& a) {
  Tensor& z = layer.tensor("sum", layer.spec.pieces());
  for (Size piece = 0; piece < z.pieces; ++piece) {
    const Operand w = layer.parameter("w", piece);
    const Operand b = layer.spec.bias ? layer.parameter("b", piece) : Operand();
    affine(program, z.value(piece), w, a.value(), b);  // z = W a + b
  }
  return z;
}

void backward(Program& program, LayerPass& layer, Tensor& a, const Tensor& z) {
  for (Size piece = 0; piece < z.pieces; ++piece) {
    const Operand w = layer.parameter("w", piece);
    const Operand delta = z.gradient(piece);
    const View<float> dw = layer.gradient("w", piece);
    const View<float> db = layer.spec.bias ? layer.gradient("b", piece) : View<float>();
    if (a.gradients != nullptr)
      matmul(program, a.gradient(), w.transposed(), delta, a.gradient_so_far());  // error = Wᵀ δ
    add_gradients(program, dw, db, delta, a.value());                             // dW += δ aᵀ
  }
}

OperationForms exports(const LayerSpec& layer) {
  return {
      .onnx = layer.bias ? "Gemm(x, w, b, transB=1)" : "Gemm(x, w, transB=1)",
      .pytorch = layer.bias ? "nn.Linear(inputs, sums)" : "nn.Linear(inputs, sums, bias=False)",
      .keras = "layers.Dense",
      .js = "dense",
      .js_helper = R"js(function dense({ w, b }, x) {
  return w.map((weights, unit) => weights.reduce((sum, weight, i) => sum + weight * x[i], b ? b[unit] : 0));
})js",
  };
}

}  // namespace

extern constexpr Operation kWeightedSums{
    .name = "weighted_sums",
    .is_in = [](const LayerSpec& layer) { return layer.activation->sums == "weighted_sums"; },
    .parameters = parameters,
    .forward = forward,
    .backward = backward,
    .exports = exports,
    .takes_bias = true,
};

}  // namespace mlp
