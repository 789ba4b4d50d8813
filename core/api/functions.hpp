#pragma once

// What other languages can ask about an experiment without a run.

#include "analysis/inspection/plane.hpp"
#include "experiment/choices.hpp"

namespace mlp::api {

/// A change to all that has been chosen: the settings that `base` has at `epoch`, and those that are set aside.
struct ChoicesRequest {
  Given<ExperimentJson> base;
  /// Without it, `base` keeps its `changes`.
  Given<Epoch> epoch{};
  Given<AsideJson> aside{};
  /// The controls that a teacher has locked or hidden.
  Given<std::vector<std::string>> fixed{};
  Given<ExperimentJson> change;
};

struct HandOutRequest {
  Given<ExperimentJson> experiment;
  /// By default, that of the last change.
  Given<Epoch> epoch{};
};

struct ControlsRequest {
  Given<std::vector<std::string>> names;
  /// What is blamed for an unknown name.
  Given<std::string> path;
};

/// Every example of an experiment in the user's units, generated ones too.
struct Examples {
  Table inputs;
  /// Class indices, or numbers.
  std::vector<double> targets;
  /// The indices of those that are kept out of training.
  std::vector<double> test_rows;
};

Experiment complete(const Given<ExperimentJson>& experiment);
/// Starts again with the change made.
Revision revise(const ChoicesRequest& request);
/// Takes the change as a whole experiment, and puts back the values of the fixed controls.
Revision hold(const ChoicesRequest& request);
/// The exercise that starts with what is in force at an epoch.
Experiment hand_out(const HandOutRequest& request);
/// The controls that the names stand for.
std::vector<std::string> controls(const ControlsRequest& request);
Goal suggest_goal(const Given<ExperimentJson>& experiment);
/// Its plane, as a run would describe it.
Plane preview(const Given<ExperimentJson>& experiment);
Examples tabulate(const Given<ExperimentJson>& experiment);

}  // namespace mlp::api
