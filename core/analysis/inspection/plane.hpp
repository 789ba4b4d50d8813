#pragma once

#include "analysis/boundary.hpp"
#include "experiment/experiment.hpp"

namespace mlp {

struct Axis {
  std::string name;
  double low, high;
};

struct InputAxis {
  Size column;
  Merged<Axis> range;
};

struct PlanePoints {
  Size count;
  /// Up to 1,500 of the rows, each as its place on the axes and then its target.
  Table points;
  /// Which row of its side each point is.
  std::vector<double> rows;
};

/// The data as a plot shows it: on one axis or two, with any other input held at its mean.
struct Plane {
  std::vector<InputAxis> axes;
  /// Pictures have this, and no axes, centre or points.
  Omittable<Image> image;
  Axis target;
  /// Names to show. There are no classes in regression.
  std::vector<std::string> inputs, features, classes;
  /// The mean of each input over the training rows.
  std::vector<double> centre;
  Size outputs;
  double parameters;
  PlanePoints train, test;
  /// How many rows are for validation. They are not drawn.
  Size validation_rows;
};

/// The slice through the space of inputs that pictures are drawn on.
class InputPlane {
 public:
  /// `columns` lists the inputs to use as axes; by default the two that say most about the target.
  InputPlane(const Experiment& experiment, const Dataset& dataset, const Field& columns);

  [[nodiscard]] Size dimensions() const { return axes_.size(); }
  [[nodiscard]] const InputAxis& axis(Size index) const { return axes_[index]; }

  /// The centres of `side` cells along each axis, as an image has them: left to right, the top row first.
  [[nodiscard]] Table cells(Size side) const;
  [[nodiscard]] Matrix grid(Size side) const { return dataset_->encode(cells(side), "plane", Undefined::kept); }

  [[nodiscard]] Plane describe() const;

 private:
  [[nodiscard]] PlanePoints describe(const Subset& subset) const;

  const Experiment* experiment_;
  const Dataset* dataset_;
  std::vector<InputAxis> axes_;
  std::vector<double> centre_;
};

}  // namespace mlp
