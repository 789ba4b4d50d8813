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
void affine(Program& program, View<float> z, Operand w, const Nonzeros& a, Operand b) {
  // These products have units in their lanes, so a result with rows in its lanes is made by transposing.
  const Size stride = padded(z.rows);
  const View<float> by_row =
      z.row_major ? View<float>{program.allocate(z.columns * stride), z.columns, z.rows, stride} : z.transposed();
  b.stride = 0;
  matmul(program, by_row, a, w.transposed(), b.transposed());
  if (z.row_major) transpose(program, z, by_row);
}

/// dW += δ aᵀ and db += δ 1, from the numbers of `a` that are not zero.
void add_gradients(Program& program, View<float> dw, View<float> db, Operand delta, const Nonzeros& a) {
  add_transposed_product(program, dw.transposed(), a, delta.transposed());
  add_bias_gradient(program, db, delta);
}

/// Whether a layer is large enough that to look for zeros in its input costs next to nothing.
bool looks_for_zeros(const Tensor& a, const Tensor& z) {
  constexpr Size kFewestInputs = 48, kFewestUnits = 96;
  return a.nonzeros == nullptr && a.grid.lanes == Lanes::units && a.grid.units >= kFewestInputs &&
         z.grid.units * z.pieces >= kFewestUnits;
}

/// Whether so many of a block's inputs are zero that it pays to list the rest. Its first rows stand for all.
bool is_sparse(Operand by_row) {
  constexpr float kDensest = 0.65F;
  constexpr Size kSampledRows = 8;
  by_row.rows = std::min(by_row.rows, kSampledRows);
  return density_of(by_row) < kDensest;
}

/// Runs `sparse` on a block whose nonzeros have been listed, and otherwise `dense`.
void add_either(Program& program, const Nonzeros& list, Program sparse, Program dense) {
  program.add([list = &list, sparse = std::move(sparse), dense = std::move(dense)] {
    (list->rows().empty() ? dense : sparse).run();
  });
}

/// error = Wᵀ δ, except where it would only be multiplied by zero.
void pass_error_back(Program& program, const LayerPass& layer, Tensor& a, Operand w, Operand delta) {
  const Operand so_far = a.gradient_so_far();
  if (layer.nonzeros && a.flat_where_zero) {
    Program sparse, dense;
    matmul_at(sparse, *layer.nonzeros, a.gradient().transposed(), delta.transposed(), w, so_far.transposed());
    matmul(dense, a.gradient(), w.transposed(), delta, so_far);
    add_either(program, *layer.nonzeros, std::move(sparse), std::move(dense));
  } else {
    matmul(program, a.gradient(), w.transposed(), delta, so_far);
  }
}

/// Calls plan(program, input) for each form that the input may take: a matrix, or a list of its numbers that are not
/// zero. Both give the same bits.
template <class Plan>
void with_input(Program& program, const LayerPass& layer, const Tensor& a, Plan plan) {
  if (a.nonzeros != nullptr) {
    plan(program, *a.nonzeros);
  } else if (layer.nonzeros) {
    Program sparse, dense;
    plan(sparse, *layer.nonzeros);
    plan(dense, a.value());
    add_either(program, *layer.nonzeros, std::move(sparse), std::move(dense));
  } else {
    plan(program, a.value());
  }
}

std::vector<Parameter> parameters(const LayerSpec& layer) {
  std::vector<Parameter> own{{"w", Parameter::Role::weights, layer.units, layer.pieces(), layer.inputs}};
  if (layer.bias) own.push_back({"b", Parameter::Role::bias, layer.units, layer.pieces()});
  return own;
}

Tensor& forward(Program& program, LayerPass& layer, Tensor& a) {
  Tensor& z = layer.tensor("sum", layer.spec.pieces());
  if (looks_for_zeros(a, z)) {
    program.add([list = &layer.nonzeros.emplace(layer.parameter("w").stride), by_row = a.value().transposed()] {
      list->gather(is_sparse(by_row) ? by_row : Operand());
    });
  }
  with_input(program, layer, a, [&](Program& into, const auto& input) {
    for (Size piece = 0; piece < z.pieces; ++piece) {
      const Operand b = layer.spec.bias ? layer.parameter("b", piece) : Operand();
      affine(into, z.value(piece), layer.parameter("w", piece), input, b);  // z = W a + b
    }
  });
  return z;
}

void backward(Program& program, LayerPass& layer, Tensor& a, const Tensor& z) {
  for (Size piece = 0; a.gradients != nullptr && piece < z.pieces; ++piece)
    pass_error_back(program, layer, a, layer.parameter("w", piece), z.gradient(piece));  // error = Wᵀ δ
  with_input(program, layer, a, [&](Program& into, const auto& input) {
    for (Size piece = 0; piece < z.pieces; ++piece) {
      const View<float> db = layer.spec.bias ? layer.gradient("b", piece) : View<float>();
      add_gradients(into, layer.gradient("w", piece), db, z.gradient(piece), input);  // dW += δ aᵀ
    }
  });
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
