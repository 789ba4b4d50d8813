#pragma once

#include "analysis/comparison/factors.hpp"
#include "analysis/comparison/summary.hpp"
#include "experiment/controls.hpp"
#include "experiment/pictures.hpp"

namespace mlp::api {

struct NumberOption {
  std::string_view name, description;
  double default_;
  Merged<Slider> slider;
  /// Whether the core takes only whole numbers, and only numbers above zero.
  bool is_whole, is_positive;
};

struct ActivationEntry {
  Merged<Entry> entry;
  /// The two sentences of the description.
  std::string_view helps, fails;
  /// As plain text, and as a MathML `math` element.
  std::string formula, mathml;
  /// The same with default options, which is the textbook's formula.
  std::string default_mathml;
  /// What its curve shows, if it is not a function of one sum.
  std::optional<std::string_view> picture;
  /// The lowest and highest output with default options; null where there is no bound.
  std::array<std::optional<double>, 2> range;
  std::vector<NumberOption> options, learned;
  /// The initializer that `auto` stands for.
  std::string_view initializer;
  bool has_bias, zero_gradient;
  /// Whether menus show it before the others.
  bool is_common;
};

enum class DataTask : std::uint8_t { classification, regression };

struct DatasetEntry {
  Merged<Entry> entry;
  DataTask task;
  Size inputs, classes;
  /// Always the same rows, without noise or test rows.
  bool fixed;
};

struct DigitsEntry {
  Merged<Entry> entry;
  /// How many training and test pictures there are, and how many lie in each piece.
  Size training, test, per_piece;
};

struct FeatureEntry {
  Merged<Entry> entry;
  /// How many the data must have. A feature may also be any other formula of the inputs.
  Size inputs;
};

struct OptimizerOptionEntry {
  Merged<Entry> entry;
  double default_;
  /// Whether it must be below 1.
  bool is_share;
};

struct OptimizerEntry {
  Merged<Entry> entry;
  double learning_rate;
  /// What the learning rate multiplies, as a formula of the gradient g, and what its other letters stand for.
  std::string_view direction, symbols;
  std::vector<OptimizerOptionEntry> options;
};

struct LossEntry {
  Merged<Entry> entry;
  std::string_view formula;
  bool needs_probabilities;
};

struct GoalEntry {
  MeasureName name;
  std::string_view label;
  bool on_test, is_accuracy;
  double suggested;
};

/// What the page's sliders offer.
struct Ranges {
  Slider noise{0, 0.5, 0.01}, count{20, 2000, 20}, test_fraction{0, 0.9, 0.05};
  Slider validation_fraction{0, 0.4, 0.05}, label_noise{0, 0.5, 0.01}, dropout{0, 0.9, 0.05};
  /// For a name that a formula learns.
  Slider learned{-3, 3, 0.05};
  std::vector<double> learning_rate{0.00001, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10};
  std::vector<double> batch_size{1, 2, 4, 5, 10, 20, 32, 50, 64, 100, 128, 250, 1000};
  std::vector<double> penalty{0, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10};
  std::vector<double> clip{0, 0.01, 0.1, 0.5, 1, 5};
  /// For momentum and the betas.
  std::vector<double> share{0, 0.5, 0.8, 0.9, 0.95, 0.99, 0.999};
  std::vector<double> epochs{10, 20, 50, 100, 200, 500, 1000, 5000}, patience{5, 10, 20, 50, 100};
  std::vector<double> factor{0.1, 0.3, 0.5, 0.9};
};

struct Limits {
  Size hidden_layers = limits::kHiddenLayers;
  Size units = limits::kUnits;
  Size parameters = limits::kParameters;
  Size rows = limits::kRows;
  Size cells = limits::kCells;
  Size pixels = limits::kPixels;
  Size picture_side = limits::kPictureSide;
  Size classes = limits::kClasses;
  Size batch_sums = limits::kBatchSums;
  Size runs = limits::kRuns;
  Size formula_length = limits::kFormulaLength;
  Size formula_nesting = limits::kFormulaNesting;
  Size learned_names = limits::kLearned;
};

/// Everything that an experiment can name, with labels, explanations and the ranges for sliders.
struct Catalog {
  std::vector<ActivationEntry> activations;
  /// The activations that the output may have.
  std::vector<std::string_view> outputs;
  std::vector<DatasetEntry> datasets;
  /// It is apart from `datasets`, which all take `noise` and `testFraction`.
  DigitsEntry digits;
  std::vector<FeatureEntry> features;
  std::vector<OptimizerEntry> optimizers;
  std::vector<Entry> schedules, norms;
  std::vector<LossEntry> losses;
  std::vector<Entry> initializers;
  std::vector<GoalEntry> goals;
  /// What `vary` can vary.
  std::vector<FactorEntry> factors;
  std::vector<ControlEntry> controls;
  /// The keys that may change in the middle of a run.
  std::vector<std::string_view> mid_run;
  Ranges ranges;
  Limits limits;
};

Catalog catalog();

}  // namespace mlp::api
