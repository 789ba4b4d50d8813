#pragma once

// How a registry's entry is written in each export format. docs/export.md has examples.

#include <string_view>

namespace mlp {

/// Expressions in `z`, `units`, and the names of the activation's option and learned parameters.
struct ActivationForms {
  /// Nested operators of opset 17, in which `name=value` is an attribute.
  std::string_view onnx;
  /// May use `torch` and `F`.
  std::string_view pytorch;
  /// The name of one of Keras's activations, one of its `layers`, or an expression that may use `ops`.
  std::string_view keras;
  /// One unit's value; or the whole layer's, if it reads the list `sums` in place of `z`.
  std::string_view js;
  /// The source of a function that `js` calls.
  std::string_view js_helper;
};

/// For an operation other than the activation. A format without a form leaves it out, as prediction does dropout.
struct OperationForms {
  /// Nested operators in `x` and the names of its parameters. The second, if any, is for one unit's row of `w`, and is
  /// looped over where the first would need too much memory.
  std::string_view onnx, onnx_by_unit;
  /// A module's constructor call in `inputs`, `sums` and `dropout`; a layer's class if it gives the sums, and otherwise
  /// its constructor call; and a function of the parameters and `x`.
  std::string_view pytorch, keras, js;
  /// Their source, where the framework does not have them. Keras's may pass `**penalties` to `add_weight`.
  std::string_view pytorch_helper, keras_helper, js_helper;
};

/// For a loss, an expression in `outputs` and `targets`, whose call takes `**reduction`, and arguments of Keras's
/// `compile`. For an optimizer, a constructor's call in `parameters`, `rate` and the names of its options.
struct TrainingForms {
  std::string_view pytorch, keras;
};

}  // namespace mlp
