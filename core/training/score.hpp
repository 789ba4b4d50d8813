#pragma once

#include "training/experiment.hpp"

namespace mlp {

/// Loss and accuracy, summed over the rows seen so far.
struct Score {
  Size rows = 0, correct = 0;
  double loss = 0;
};

class Scorer {
 public:
  explicit Scorer(const Experiment& experiment)
      : loss_(experiment.loss), classifies_(experiment.data.classes > 0), threshold_(experiment.class_threshold()) {}

  /// Adds a block that has been taken forward with rows in its lanes.
  void add(const Pass& pass, Score& score) const;

  /// Fills in the losses and accuracies of whichever sides have rows.
  void report(const Score& train, const Score& test, Metrics& metrics) const;

  /// The class that the network gives each of four rows, from `row` on.
  [[nodiscard]] Vec classes(const Pass& pass, Size row) const;

 private:
  const Loss* loss_;
  bool classifies_;
  float threshold_;
};

}  // namespace mlp
