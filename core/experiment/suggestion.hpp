#pragma once

// The settings that pictures or a newly read table start with. They are written into the experiment, so that a missing
// key keeps its one meaning and a stored experiment does not depend on this file.

#include "experiment/choices.hpp"
#include "experiment/experiment.hpp"

namespace mlp {

using ExperimentJson = Json;

/// For a table or pictures, settings that suit their size. For a drawing or generated data, the defaults.
/// Early stopping sets validation rows aside, unless the data has some.
Experiment suggest_experiment(DataSpec data, bool may_stop_early = true);

/// How the settings follow when other data takes the place of an experiment's.
struct DataChange {
  /// The change that was asked for, with the suggested value of each setting that nobody has chosen.
  ExperimentJson change;
  /// The controls that it gives another value.
  ControlNames suited;
  /// The same change with the suggested values of the chosen settings too, and the controls of those.
  ExperimentJson in_full;
  ControlNames kept;
  /// What is set aside from now on. It notes a chosen value that the table would have been given anyway.
  AsideJson aside;
};

/// A setting counts as chosen if it is not what the base's own data starts with. No fixed control is changed.
DataChange change_data(const Experiment& base, const ControlNames& fixed, const Field& aside, const Field& change);

}  // namespace mlp
