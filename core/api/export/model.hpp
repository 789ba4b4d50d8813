#pragma once

#include "analysis/boundary.hpp"
#include "nn/forms.hpp"
#include "training/trainer.hpp"

namespace mlp {

/// The names that were given with a table.
using TableNamesJson = Json;

struct ModelOption {
  std::string_view name;
  double value;
};

/// An `ActivationForms` that holds its own text, as one that is written from a formula must.
struct LayerForms {
  std::string onnx, pytorch, keras, js;
  /// The source of each function that `js` calls.
  std::vector<std::string_view> js_helpers;
};

/// Expressions in the columns `x1`, `x2` and so on, and the source of the functions that they call.
struct FeatureForms {
  std::string onnx, numpy, js;
  std::vector<std::string_view> numpy_helpers, js_helpers;
};

struct ModelParameter {
  std::string name;
  double initial;
  std::vector<float> values;
};

/// A norm or dropout.
struct ModelStep {
  OperationForms forms;
  std::vector<ModelParameter> parameters;
};

struct ModelLayer {
  std::string_view activation;
  Size inputs, units;
  /// The rows of `w`: more than the units where each has several pieces.
  Size sums;
  OperationForms sum_forms;
  LayerForms forms;
  Omittable<ModelOption> option;
  /// [sum][input]
  std::vector<float> w;
  Omittable<std::vector<float>> b;
  std::vector<ModelParameter> learned;
  /// What comes before the activation, and after it.
  Omittable<ModelStep> norm, drop;
  double dropout;
  bool residual;
};

struct PlainFeature {
  Size column;
};

struct ComputedFeature {
  FeatureForms forms;
};

struct Training {
  TrainingForms loss;
  /// The loss takes the output's sums, before its activation.
  bool loss_reads_sums;
  /// The target of an output whose class a row is not in; it is 1 for the row's own class.
  double absent_target;
  TrainingForms optimizer;
  double learning_rate;
  std::int64_t batch_size;
  double l1, l2;
  bool shuffle;
  std::int64_t seed;
  Record<std::string_view, double> optimizer_options;
  Schedule schedule;
  /// Zero for none.
  double clip;
  Stop stop;
  /// Empty if all rows count alike.
  std::vector<float> class_weights;
  /// Whether the network differs between training and scoring, and whether it cannot train on a single row.
  bool has_modes, needs_whole_batch;
};

/// All that a writer of a model file needs to know of a trained network.
struct Model {
  TableNamesJson names;
  Size inputs;
  /// Zero for regression.
  Size classes;
  /// Only for pictures that are kept as bytes. Their `input_scales` are all alike, and have no mean.
  Omittable<Image> image;
  bool is_digits = false;
  Omittable<std::vector<Scale>> input_scales;
  Omittable<Scale> target_scale;
  /// What a gap in each input counts as, if the table has gaps.
  Omittable<std::vector<double>> gap_means;
  std::vector<std::variant<PlainFeature, ComputedFeature>> features;
  /// The hidden layers, then the output.
  std::vector<ModelLayer> layers;
  Training training;
};

struct ModelWithRows {
  Merged<Model> model;
  /// Each row holds its inputs in the user's units, then its target. With `image`, the picture's index stands for its
  /// inputs.
  Table train_rows, validation_rows, test_rows;
};

enum class FloatType : std::uint8_t { float32, float64 };

/// The types of an ONNX model's input and output. Between them, the network is always float32.
struct Precision {
  FloatType input, output;
};

Precision precision_for(Trainer& trainer);

struct ModelWithPrecision {
  Merged<Model> model;
  Precision precision;
};

Model describe_model(const Given<ExperimentJson>& saved);
ModelWithRows describe_model_with_rows(const Given<ExperimentJson>& saved);
ModelWithPrecision describe_model_with_precision(const Given<ExperimentJson>& saved);

}  // namespace mlp
