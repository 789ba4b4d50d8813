// A skip connection: the layer's input is added to what the layer makes of it.

#include "nn/operations/operation.hpp"

namespace mlp {
namespace {

Tensor& forward(Program& program, LayerPass& layer, Tensor& branch) {
  Tensor& total = layer.tensor("total");
  // A sum hands its gradient to each of its terms unchanged, so the branch's needs no copy.
  total.gradients = branch.gradients;
  combine(program, total.values, branch.values, layer.input.values, total.grid.size(), std::plus{});
  return total;
}

/// The input gets the gradient too, and the layer's sums then add theirs to it.
void backward(Program& program, LayerPass& layer, Tensor& /*branch*/, const Tensor& total) {
  Tensor& input = layer.input;
  if (input.gradients == nullptr) return;
  input.has_gradient_so_far = true;
  program.add(
      [from = total.gradients, size = total.grid.size(), to = input.gradients] { copy_vectors(from, size, to); });
}

}  // namespace

extern constexpr Operation kResidual{
    .name = "residual",
    .is_in = [](const LayerSpec& layer) { return layer.residual; },
    .forward = forward,
    .backward = backward,
};

}  // namespace mlp
