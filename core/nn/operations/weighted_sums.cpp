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

/// db += δ 1
void add_bias_gradient(Program& program, View<float> db, Operand delta) {
  static constexpr float kOne = 1;
  if (db.data != nullptr) matmul(program, db, delta, {.data = &kOne, .rows = delta.columns, .columns = 1}, db);
}

/// dW += δ aᵀ and db += δ 1, as one product wherever `a` has its ones.
void add_gradients(Program& program, View<float> dw, View<float> db, Operand delta, Operand a) {
  if (db.data != nullptr && (a.row_major || a.columns == 1)) {
    matmul(program, side_by_side(db, dw), delta, below_ones(a).transposed(), side_by_side(db, dw));
  } else {
    matmul(program, dw, delta, a.transposed(), dw);
    add_bias_gradient(program, db, delta);
  }
}

/// z = W a + b, from the numbers of `a` that are not zero.
void affine(Program& program, LayerPass& layer, View<float> z, Operand w, const Nonzeros& a, Operand b) {
  // These products have units in their lanes, so a result with rows in its lanes is made by transposing.
  const Size stride = padded(z.rows);
  const View<float> by_row =
      z.row_major ? View<float>{layer.allocate(z.columns * stride), z.columns, z.rows, stride} : z.transposed();
  b.stride = 0;
  matmul(program, by_row, a, w.transposed(), b.transposed(), false);
  if (z.row_major) transpose(program, z, by_row);
}

/// Whether a layer is large enough that to look for zeros in its input costs next to nothing.
bool looks_for_zeros(const Tensor& a, const Tensor& z) {
  constexpr Size kFewestInputs = 48, kFewestUnits = 96;
  return a.grid.lanes == Lanes::units && a.grid.units >= kFewestInputs && z.grid.units * z.pieces >= kFewestUnits;
}

/// Runs `sparse` on a block whose `a` is largely zeros, and otherwise `dense`. Both give the same bits.
void choose_by_density(Program& program, Operand a, Program sparse, Program dense) {
  constexpr float kDensest = 0.65F;
  program.add([a, sparse = std::move(sparse), dense = std::move(dense)] {
    (density_of(a.transposed()) < kDensest ? sparse : dense).run();
  });
}

std::vector<Parameter> parameters(const LayerSpec& layer) {
  std::vector<Parameter> own{{"w", Parameter::Role::weights, layer.units, layer.pieces(), layer.inputs}};
  if (layer.bias) own.push_back({"b", Parameter::Role::bias, layer.units, layer.pieces()});
  return own;
}

Tensor& forward(Program& program, LayerPass& layer, Tensor& a) {
  Tensor& z = layer.tensor("sum", layer.spec.pieces());
  const auto add_sums = [&](auto add_piece) {
    for (Size piece = 0; piece < z.pieces; ++piece)
      add_piece(z.value(piece), layer.parameter("w", piece), layer.spec.bias ? layer.parameter("b", piece) : Operand());
  };
  const auto from_all = [&](Program& into) {
    add_sums([&](auto sums, Operand w, Operand b) { affine(into, sums, w, a.value(), b); });  // z = W a + b
  };
  const auto from_nonzeros = [&](Program& into, const Nonzeros& nonzeros) {
    add_sums([&](auto sums, Operand w, Operand b) { affine(into, layer, sums, w, nonzeros, b); });
  };
  if (a.nonzeros != nullptr) {
    from_nonzeros(program, *a.nonzeros);
  } else if (looks_for_zeros(a, z)) {
    Program sparse, dense;
    const auto nonzeros = std::make_shared<Nonzeros>(layer.parameter("w").stride);
    sparse.add([=, rows = a.value().transposed()] { nonzeros->gather(rows); });
    from_nonzeros(sparse, *nonzeros);
    from_all(dense);
    choose_by_density(program, a.value(), std::move(sparse), std::move(dense));
  } else {
    from_all(program);
  }
  return z;
}

void backward(Program& program, LayerPass& layer, Tensor& a, const Tensor& z) {
  Program sparse, dense;
  const bool may_be_sparse = a.nonzeros != nullptr || looks_for_zeros(a, z);
  const auto by_input = std::make_shared<Nonzeros>(z.grid.stride());
  if (a.nonzeros != nullptr) {
    sparse.add([=, by_row = a.nonzeros, inputs = a.grid.units] { by_input->transpose(*by_row, inputs); });
  } else if (may_be_sparse) {
    sparse.add([=, inputs = a.value()] { by_input->gather(inputs); });
  }
  for (Size piece = 0; piece < z.pieces; ++piece) {
    const Operand w = layer.parameter("w", piece);
    const Operand delta = z.gradient(piece);
    const View<float> dw = layer.gradient("w", piece);
    const View<float> db = layer.spec.bias ? layer.gradient("b", piece) : View<float>();
    if (a.gradients != nullptr)
      matmul(program, a.gradient(), w.transposed(), delta, a.gradient_so_far());  // error = Wᵀ δ
    if (a.nonzeros == nullptr) add_gradients(may_be_sparse ? dense : program, dw, db, delta, a.value());  // dW += δ aᵀ
    if (!may_be_sparse) continue;
    constexpr Size kCachedFloats = 8192;
    matmul(sparse, dw.transposed(), *by_input, delta.transposed(), dw.transposed(), z.grid.size() <= kCachedFloats);
    add_bias_gradient(sparse, db, delta);
  }
  if (a.nonzeros != nullptr) {
    program.add([sparse = std::move(sparse)] { sparse.run(); });
  } else if (may_be_sparse) {
    choose_by_density(program, a.value(), std::move(sparse), std::move(dense));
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
    .takes_nonzeros = true,
};

}  // namespace mlp
