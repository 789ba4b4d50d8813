// a = f(z). The functions themselves are in nn/activations.

#include "nn/activations/formula.hpp"
#include "nn/operations/operation.hpp"

namespace mlp {
namespace {

std::vector<Parameter> parameters(const LayerSpec& layer) {
  std::vector<Parameter> own;
  for (const LearnedParameter& learned : layer.activation->learned)
    own.push_back({.name = learned.name,
                   .units = layer.units,
                   .start = layer.start_of_learned(own.size()),
                   .typed_name = learned.typed_name});
  return own;
}

Tensor& forward(Program& program, LayerPass& layer, Tensor& z) {
  const Activation& f = *layer.spec.activation;
  Tensor& a = layer.tensor("value");
  a.flat_where_zero = f.flat_where_zero != nullptr && f.flat_where_zero(layer.spec.option);
  const Size size = a.grid.size();
  layer.signals = {
      .grid = a.grid,
      .size = size,
      .option = static_cast<float>(layer.spec.option),
      .pieces = z.pieces,
      .sum = z.values,
      .value = a.values,
      .slope = layer.allocate(size),
      .error = a.gradients,
      .delta = z.gradients,
      .learned_slope = layer.allocate(f.learned.size() * size),
      .spare = layer.allocate(padded(a.grid.rows)),
  };
  for (Size p = 0; p < f.learned.size(); ++p) layer.signals.learned[p] = layer.parameter(f.learned[p].name).data;
  plan_activation(program, f, layer.signals);  // a = f(z)
  return a;
}

void backward(Program& program, LayerPass& layer, Tensor& z, const Tensor& a) {
  const Activation& f = *layer.spec.activation;
  const Signals& signals = layer.signals;
  const float* error = a.gradients;
  for (Size p = 0; p < f.learned.size(); ++p) {
    float* gradient = layer.gradient(f.learned[p].name).data;
    const float* slope = signals.learned_slope + p * signals.size;
    // dθ += error · ∂a/∂θ, summed over the rows
    program.add([=] { a.grid.add_rows(gradient, [=](Size at) { return load(error + at) * load(slope + at); }); });
  }
  if (f.is_elementwise()) {
    multiply(program, z.gradients, error, signals.slope, signals.size);  // δ = error · f′(z)
  } else {
    program.add(f.backward, signals);
  }
}

}  // namespace

extern constexpr Operation kActivation{
    .name = "activation",
    .is_in = [](const LayerSpec& /*layer*/) { return true; },
    .parameters = parameters,
    .forward = forward,
    .backward = backward,
};

}  // namespace mlp
