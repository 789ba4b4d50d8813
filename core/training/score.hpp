#pragma once

#include "training/experiment.hpp"

namespace mlp {

/// Loss and accuracy, summed over the rows seen so far.
struct Score {
  Size rows = 0, correct = 0;
  double loss = 0;
};

struct Scores {
  Score train, validation, test;
};

class Scorer {
 public:
  Scorer(const Experiment& experiment, const Dataset& dataset)
      : loss_(experiment.loss_on(dataset)),
        classifies_(experiment.data.classes > 0),
        threshold_(experiment.class_threshold()) {}

  [[nodiscard]] const WeightedLoss& loss() const { return loss_; }

  /// Adds a block that has been taken forward with rows in its lanes.
  void add(const Pass& pass, Score& score) const;

  /// Fills in the losses and accuracies of whichever parts have rows.
  void report(const Scores& scores, Metrics& metrics) const;

  /// The class that the network gives each of four rows, from `row` on.
  [[nodiscard]] Vec classes(const Pass& pass, Size row) const;

 private:
  WeightedLoss loss_;
  bool classifies_;
  float threshold_;
};

}  // namespace mlp
