#pragma once

#include "experiment/experiment.hpp"

namespace mlp {

/// What a plot shows of the inputs: one axis for 1-D data and otherwise two, with any other column held at its
/// mean over the training rows.
class Plane {
 public:
  /// `columns` lists the inputs to use as axes; by default the first two that are not one-hot.
  Plane(const Experiment& experiment, const Dataset& dataset, const Field& columns);

  [[nodiscard]] Size dimensions() const { return axes_.size(); }
  [[nodiscard]] Size column(Size axis) const { return axes_[axis].column; }

  /// The centres of `side` cells along each axis, as an image has them: left to right, the top row first.
  [[nodiscard]] Table cells(Size side) const;
  [[nodiscard]] Rows grid(Size side) const { return dataset_->encode(cells(side), "plane"); }

  /// The axes, the names of things, and the points of the data as they fall on the plane.
  [[nodiscard]] Json describe() const;

 private:
  struct Axis {
    Size column;
    Interval range;
  };

  [[nodiscard]] Json describe(const Subset& subset) const;

  const Experiment* experiment_;
  const Dataset* dataset_;
  std::vector<Axis> axes_;
  std::vector<double> centre_;
};

std::string input_name(const DataSpec& data, Size column);

/// The colour scale or vertical axis that suits the targets.
Interval target_range(const Experiment& experiment, const Dataset& dataset);

}  // namespace mlp
