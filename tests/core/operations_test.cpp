#include <catch2/catch_test_macros.hpp>

#include "nn/network.hpp"
#include "nn/operations/operation.hpp"
#include "plain.hpp"

using namespace mlp;

namespace {

constexpr Size kInputs = 6, kUnits = 5;

/// Takes one operation forward and backward on random numbers, in both layouts and on one row or several.
/// Then calls check(layer, in, out).
template <class Check>
void try_operation(std::string_view name, std::string_view activation, double option, bool bias, Check check) {
  const Operation& operation = named(operations(), name);
  std::array specs{LayerSpec{&named(activations(), activation), kInputs, kUnits, option, bias}};
  if (name.ends_with("norm")) specs[0].norm = name == "batch_norm" ? Norm::batch : Norm::layer;
  specs[0].dropout = name == "dropout" ? 0.25 : 0;
  const bool gives_sums = name == "weighted_sums" || name == "distances";
  const Network network(specs);
  Random random(5, Stream::weights);
  for (const Lanes lanes : {Lanes::rows, Lanes::units}) {
    for (const Size rows : {1U, 4U, 7U}) {
      CAPTURE(name, activation, bias, lanes == Lanes::rows, rows);
      Buffer parameters = zeros(network.size());
      Buffer gradients = zeros(network.size());
      for (const Parameter& own : network.layers()[0].parameters) {
        for (Size piece = 0; piece < own.pieces; ++piece) fill_at_random(own.in(parameters.data(), piece), random);
      }
      const TrainingStep step;
      Tensor block{.grid = {lanes, 0, rows}};
      const Layer source{{.activation = specs[0].activation, .units = gives_sums ? kInputs : kUnits}};
      LayerPass before{source, Mode::training, step, block, parameters.data(), gradients.data()};
      Tensor& in = before.tensor("value");
      fill_at_random(in.value(), random);

      LayerPass layer{network.layers()[0], Mode::training, step, in, parameters.data(), gradients.data()};
      Program program;
      const Tensor& out = operation.forward(program, layer, in);
      for (Size piece = 0; piece < out.pieces; ++piece) fill_at_random(out.gradient(piece), random);
      operation.backward(program, layer, in, out);
      program.run();
      check(layer, in, out);
    }
  }
}

Matrix row_sums(const Matrix& matrix) { return xt::sum(matrix, {1}, xt::keep_dims); }

}  // namespace

TEST_CASE("weighted sums agree with plain xtensor") {
  const auto check = [](const LayerPass& layer, const Tensor& in, const Tensor& out) {
    const Matrix a = plain(in.value());
    Matrix error = xt::zeros_like(a);
    for (Size piece = 0; piece < layer.spec.pieces(); ++piece) {
      const Matrix w = plain(layer.parameter("w", piece));
      const Matrix b = layer.spec.bias ? plain(layer.parameter("b", piece)) : zero_matrix(kUnits, 1);
      const Matrix delta = plain(out.gradient(piece));
      CHECK(agrees(out.value(piece), dot(w, a) + b));
      CHECK(agrees(layer.gradient("w", piece), dot(delta, xt::transpose(a))));
      if (layer.spec.bias) CHECK(agrees(layer.gradient("b", piece), row_sums(delta)));
      error += dot(xt::transpose(w), delta);
    }
    CHECK(agrees(in.gradient(), error));
  };
  for (const bool bias : {true, false}) {
    try_operation("weighted_sums", "tanh", 0, bias, check);
    try_operation("weighted_sums", "maxout", 3, bias, check);
  }
}

TEST_CASE("distances agree with plain xtensor") {
  try_operation("distances", "rbf", 1, false, [](const LayerPass& layer, const Tensor& in, const Tensor& out) {
    // [unit, input, row]
    const Floats<3> offset =
        plain(in.value()) - xt::view(plain(layer.parameter("w")), xt::all(), xt::all(), xt::newaxis());
    const Floats<3> pull = offset * xt::view(plain(out.gradient()), xt::all(), xt::newaxis(), xt::all());
    CHECK(agrees(out.value(), xt::sum(offset * offset, {1})));
    CHECK(agrees(layer.gradient("w"), xt::sum(pull, {2})));
    CHECK(agrees(in.gradient(), -xt::sum(pull, {0})));
  });
}

TEST_CASE("an elementwise activation with a learned parameter agrees with plain xtensor") {
  try_operation("activation", "prelu", 0, true, [](const LayerPass& layer, const Tensor& in, const Tensor& out) {
    const Matrix z = plain(in.value());
    const Matrix error = plain(out.gradient());
    const Matrix slope = xt::where(z > 0.0F, 1.0F, plain(layer.parameter("slope")));
    CHECK(agrees(out.value(), z * slope));
    CHECK(agrees(in.gradient(), error * slope));
    CHECK(agrees(layer.gradient("slope"), row_sums(error * xt::minimum(z, 0.0F))));
  });
}

TEST_CASE("an activation of the whole layer agrees with plain xtensor") {
  try_operation("activation", "softmax", 0, true, [](const LayerPass& /*layer*/, const Tensor& in, const Tensor& out) {
    const Matrix powers = xt::exp(plain(in.value()));
    const Matrix a = powers / xt::sum(powers, {0});
    const Matrix error = plain(out.gradient());
    CHECK(agrees(out.value(), a));
    CHECK(agrees(in.gradient(), a * (error - xt::sum(error * a, {0}))));
  });
}

TEST_CASE("the norms agree with plain xtensor") {
  for (const bool over_rows : {true, false}) {
    const auto check = [&](const LayerPass& layer, const Tensor& in, const Tensor& out) {
      const auto mean = [&](const Matrix& of) -> Matrix { return xt::mean(of, {over_rows ? 1 : 0}, xt::keep_dims); };
      const Matrix z = plain(in.value());
      const Matrix deviation = xt::sqrt(mean(xt::square(z - mean(z))) + 1e-5F);
      const Matrix x = (z - mean(z)) / deviation;
      const Matrix error = plain(out.gradient());
      const Matrix g = plain(layer.parameter("gain")) * error;
      CHECK(agrees(out.value(), plain(layer.parameter("gain")) * x + plain(layer.parameter("shift"))));
      CHECK(agrees(layer.gradient("gain"), row_sums(error * x)));
      CHECK(agrees(layer.gradient("shift"), row_sums(error)));
      CHECK(agrees(in.gradient(), (g - mean(g) - x * mean(g * x)) / deviation));
    };
    try_operation(over_rows ? "batch_norm" : "layer_norm", "tanh", 1, true, check);
  }
}

TEST_CASE("dropout agrees with plain xtensor, and has the same mask in both layouts") {
  std::map<Size, Matrix> masks;
  try_operation("dropout", "tanh", 1, true, [&](const LayerPass& layer, const Tensor& in, const Tensor& out) {
    const Matrix mask = plain(layer.tensors.at("mask").value());
    CHECK(masks.try_emplace(in.grid.rows, mask).first->second == mask);
    CHECK(agrees(out.value(), mask * plain(in.value())));
    CHECK(agrees(in.gradient(), mask * plain(out.gradient())));
  });
  CHECK(xt::amin(masks.at(7))() == 0);
  CHECK(xt::amax(masks.at(7))() == 1 / 0.75F);
}

TEST_CASE("a skip agrees with plain xtensor") {
  // The layer's input is also what the operation is given here.
  try_operation("residual", "tanh", 1, true, [](const LayerPass& /*layer*/, const Tensor& in, const Tensor& out) {
    CHECK(agrees(out.value(), 2 * plain(in.value())));
    CHECK(agrees(in.gradient(), plain(out.gradient())));
  });
}
