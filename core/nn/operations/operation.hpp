#pragma once

#include <deque>
#include <utility>

#include "nn/layer.hpp"

namespace mlp {

/// Scoring is every pass that does not train: metrics, pictures and predictions.
enum class Mode : std::uint8_t { training, scoring };

/// What one operation hands to the next for a block of rows: a grid of values for each piece, and ∂loss/∂value.
struct Tensor {
  Grid grid;
  Size pieces = 1;
  /// A line of ones lies just before the values, so that a bias can be taken as one more weight.
  float* values;
  /// Zero in the padding. Null for the network's inputs, and in a pass that only goes forward.
  float* gradients = nullptr;
  bool has_gradient_so_far = false;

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
  /// What the layer before gives.
  Tensor& input;
  /// Those of the whole network. Without gradients, the pass only goes forward.
  const float* parameters;
  float* gradients;
  /// The activation's tensors, which the loss and inspection read.
  Signals signals;
  std::map<std::string_view, Tensor> tensors;
  std::deque<Buffer> buffers;

  [[nodiscard]] Operand parameter(std::string_view name, Size piece = 0) const;
  [[nodiscard]] View<float> gradient(std::string_view name, Size piece = 0) const;
  /// The layer's tensor of this name, with a value for each unit and row. It is allocated when first asked for.
  Tensor& tensor(std::string_view name, Size pieces = 1);
  float* allocate(Size floats, float fill = 0);
};

/// One step of a layer. Its passes compute nothing themselves: they run once, and add their arithmetic to a program.
struct Operation {
  std::string_view name;
  /// The key by which a hidden layer asks for it with a number from 0 to 1, if it has one.
  std::string_view key;
  bool (*is_in)(const LayerSpec& layer);
  std::vector<Parameter> (*parameters)(const LayerSpec& layer);
  /// Returns its output, which may be `in` itself if it has nothing to do in this mode.
  Tensor& (*forward)(Program& program, LayerPass& layer, Tensor& in);
  /// From the gradient of `out` to those of its parameters and of `in`.
  void (*backward)(Program& program, LayerPass& layer, Tensor& in, const Tensor& out);
  /// Null for the activation, since each function has forms of its own.
  OperationForms (*exports)(const LayerSpec& layer) = nullptr;
  /// Whether its forward pass reads the mode. If so, no score is ever taken from a training pass.
  bool differs_by_mode = false;
  /// For an operation that gives z: whether a layer may have a bias, and the lowest z that it can give.
  bool takes_bias = false;
  double lowest = -kUnbounded;
};

/// The registry, in the order in which a layer applies them.
std::span<const Operation> operations();

}  // namespace mlp
