#pragma once

#include <deque>
#include <functional>
#include <utility>

#include "math/sparse.hpp"
#include "nn/layer.hpp"

namespace mlp {

enum class Mode : std::uint8_t {
  training,
  /// Metrics, pictures and predictions. It only goes forward.
  scoring,
  /// As training but without dropout, to measure the gradients that training meets.
  probing,
};

/// What a pass in training mode is told before each block of rows.
struct TrainingStep {
  /// The epoch's key for dropout's masks, and the place in the epoch of the block's first row.
  std::uint32_t mask_key = 0;
  Size row = 0;
  /// The parameters whose running averages the block is to move, if any.
  float* parameters = nullptr;
};

/// What one operation hands to the next for a block of rows: a grid of values for each piece, and ∂loss/∂value.
struct Tensor {
  Grid grid;
  Size pieces = 1;
  /// A line of ones lies just before the values, so that a bias can be taken as one more weight.
  float* values;
  /// Zero in the padding. Null for the network's inputs, and in a pass that only goes forward.
  float* gradients = nullptr;
  bool has_gradient_so_far = false;
  /// For pictures, which are given as this list in place of `values`. Its stride is that of the first layer's weights.
  const Nonzeros* nonzeros = nullptr;
  /// Whether the gradient of a value of zero is only ever multiplied by zero, as behind ReLU. With units in the lanes,
  /// a wide layer may then leave those gradients out, so a pass that shows them to the user has rows in its lanes.
  bool flat_where_zero = false;

  /// [unit, row]
  [[nodiscard]] View<float> value(Size piece = 0) const { return view(values + piece * grid.size()); }
  [[nodiscard]] View<float> gradient(Size piece = 0) const { return view(gradients + piece * grid.size()); }
  /// What a step of the backward pass adds its share of the gradient to. The first step to ask gets an empty view,
  /// and so overwrites the gradient of the last block.
  Operand gradient_so_far() { return std::exchange(has_gradient_so_far, true) ? gradient() : Operand(); }

 private:
  [[nodiscard]] View<float> view(float* data) const {
    return {data, grid.units, grid.rows, grid.stride(), grid.lanes == Lanes::rows};
  }
};

/// One layer's part of a pass, as its operations see it while they plan.
struct LayerPass {
  const Layer& spec;
  Mode mode;
  const TrainingStep& step;
  /// What the layer before gives.
  Tensor& input;
  /// Those of the whole network. Without gradients, the pass only goes forward.
  const float* parameters;
  float* gradients;
  /// The activation's tensors, which the loss and inspection read.
  Signals signals;
  std::map<std::string_view, Tensor> tensors;
  std::map<std::string_view, float*> scratches;
  std::deque<Buffer> buffers;
  /// What its last operation gives.
  const Tensor* output;
  /// In a wide layer, the numbers of its input that are not zero. It has no rows while a block has too few zeros.
  std::optional<Nonzeros> nonzeros;

  [[nodiscard]] Operand parameter(std::string_view name, Size piece = 0) const;
  [[nodiscard]] View<float> gradient(std::string_view name, Size piece = 0) const;
  /// The layer's tensor of this name, with a value for each unit and row. It is allocated when first asked for.
  Tensor& tensor(std::string_view name, Size pieces = 1);
  /// Memory that an operation's two passes share, by name.
  float* scratch(std::string_view name, Size floats);
  float* allocate(Size floats, float fill = 0);
};

/// One step of a layer. Its passes compute nothing themselves: they run once, and add their arithmetic to a program.
struct Operation {
  std::string_view name;
  bool (*is_in)(const LayerSpec& layer);
  std::vector<Parameter> (*parameters)(const LayerSpec& layer) = [](const LayerSpec& /*layer*/) {
    return std::vector<Parameter>();
  };
  /// Returns its output, which may be `in` itself if it has nothing to do in this mode.
  Tensor& (*forward)(Program& program, LayerPass& layer, Tensor& in);
  /// From the gradient of `out` to those of its parameters and of `in`.
  void (*backward)(Program& program, LayerPass& layer, Tensor& in, const Tensor& out);
  /// For a norm: the largest size of its output in scoring, given that of its input.
  double (*bound)(const Layer& layer, const float* parameters, double largest) = nullptr;
  /// Null for the activation, whose functions have forms of their own, and for the skip, which is no step in a chain.
  OperationForms (*exports)(const LayerSpec& layer) = nullptr;
  /// Whether its forward pass reads the mode. If so, no score is ever taken from a training pass.
  bool differs_by_mode = false;
  /// Whether its rows depend on one another, so that a batch cannot be cut into blocks.
  bool needs_whole_batch = false;
  /// For an operation that gives z: whether a layer may have a bias, whether it can read an input's `nonzeros`, and the
  /// lowest z that it can give.
  bool takes_bias = false, takes_nonzeros = false;
  double lowest = -kUnbounded;
};

/// to = operation(left, right), number by number.
template <class Combine>
void combine(Program& program, float* to, const float* left, const float* right, Size size, Combine operation) {
  program.add([=] {
    // Copies, because the compiler must otherwise read the captures again after each store.
    const auto [out, a, b] = std::tuple(to, left, right);
    each_vector(size, [&](Size at) { store(out + at, operation(load(a + at), load(b + at))); });
  });
}

/// One factor of the chain rule: to = error · slope.
inline void multiply(Program& program, float* to, const float* error, const float* slope, Size size) {
  combine(program, to, error, slope, size, [](Vec a, Vec b) { return flush_tiny(a * b); });
}

/// The registry, in the order in which a layer applies them.
std::span<const Operation> operations();

}  // namespace mlp
