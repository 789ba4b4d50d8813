#pragma once

#include "nn/forms.hpp"
#include "nn/pass.hpp"

namespace mlp {

struct Loss {
  std::string_view name, label, formula, description;
  bool needs_probabilities;
  /// Sets the output's δ for a loss that is the mean over `batch_rows` rows, of which the pass holds some.
  void (*differentiate)(const Pass& pass, float batch_rows);
  /// The sum of the losses of the rows of a pass that has them in its lanes.
  double (*total)(const Pass& pass);
  /// The loss of always answering with the mean, given each output's mean and variance over the targets.
  double (*of_guessing)(std::span<const double> means, std::span<const double> variances, bool softmax);
  /// A loss that needs probabilities is exported as a function of the sums, and so differs after softmax.
  TrainingForms exports, softmax_exports;
};

std::span<const Loss> losses();

/// The loss of a run, in which each class may have a weight.
struct WeightedLoss {
  const Loss* loss;
  /// Empty if all rows count alike.
  std::vector<float> class_weights;

  void differentiate(const Pass& pass, float batch_rows) const {
    if (!class_weights.empty()) pass.weigh(class_weights);
    loss->differentiate(pass, batch_rows);
  }
  [[nodiscard]] double total(const Pass& pass) const {
    if (!class_weights.empty()) pass.weigh(class_weights);
    return loss->total(pass);
  }
};

}  // namespace mlp
