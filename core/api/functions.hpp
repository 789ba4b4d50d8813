#pragma once

// What other languages can ask about an experiment without a run.

#include "analysis/baseline.hpp"
#include "analysis/inspection/plane.hpp"
#include "data/digits.hpp"
#include "experiment/choices.hpp"
#include "experiment/held_tables.hpp"
#include "experiment/suggestion.hpp"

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

struct SuggestionRequest {
  /// An experiment of which only the `data` counts.
  Given<ExperimentJson> experiment;
  bool early_stopping = true;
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
  /// The same for validation rows, if there are any.
  Omittable<std::vector<double>> validation_rows;
};

inline Experiment read_base(const ChoicesRequest& request) {
  Experiment base = read_experiment(request.base.renamed(""));
  if (request.epoch.present()) base = with_changes_made(std::move(base), request.epoch.whole({}, 0));
  return base;
}

inline Choices read_choices(const ChoicesRequest& request) {
  return Choices(read_base(request), request.fixed.strings(), request.aside);
}

inline Experiment complete(const Given<ExperimentJson>& experiment) { return read_experiment(experiment); }

/// Holds the experiment's table, so that from now on it crosses as a handle. Returns the id that releases it.
inline Size hold_table(const Given<ExperimentJson>& experiment) {
  return mlp::hold_table(read_data(experiment["data"]));
}
inline void release_table(const Given<Size>& id) { mlp::release_table(static_cast<Size>(id.whole({}, 0))); }

/// Starts again with the change made.
inline Revision revise(const ChoicesRequest& request) {
  return read_choices(request).revise(request.change.renamed(""));
}

/// Takes the change as a whole experiment, and puts back the values of the fixed controls.
inline Revision hold(const ChoicesRequest& request) { return read_choices(request).hold(request.change.renamed("")); }

inline Experiment suggest_experiment(const SuggestionRequest& request) {
  return mlp::suggest_experiment(read_data(request.experiment.renamed("")["data"]), request.early_stopping);
}

/// Completes a change that brings other data with the settings that suit it.
inline DataChange change_data(const ChoicesRequest& request) {
  return mlp::change_data(read_base(request), request.fixed.strings(), request.aside, request.change.renamed(""));
}

/// The exercise that starts with what is in force at an epoch.
inline Experiment hand_out(const HandOutRequest& request) {
  const Experiment experiment = read_experiment(request.experiment.renamed(""));
  const Epoch last_change = experiment.changes.empty() ? 0 : experiment.changes.back().epoch;
  return mlp::hand_out(experiment, request.epoch.whole(last_change, 0));
}

/// The controls that the names stand for.
inline std::vector<std::string> controls(const ControlsRequest& request) {
  return read_fixed_controls(request.names.renamed(request.path.string("").c_str()));
}

/// The pieces of the digits that this `data` needs.
inline std::vector<double> digit_pieces(const Given<Json>& given) {
  const DataSpec data = read_data(given.renamed("data"));
  if (!data.is_digits()) return {};
  const std::vector<Size> pieces = digits::pieces_for(data.count - data.test_count(), data.test_count());
  return {pieces.begin(), pieces.end()};
}

inline Goal suggest_goal(const Given<ExperimentJson>& experiment) {
  return mlp::suggest_goal(read_experiment(experiment));
}

/// Its plane, as a run would describe it.
inline Plane preview(const Given<ExperimentJson>& experiment) {
  const Experiment read = read_experiment(experiment);
  const Dataset dataset = read.dataset();
  return InputPlane(read, dataset, Field()).describe();
}

inline Examples tabulate(const Given<ExperimentJson>& experiment) {
  const Experiment read = read_experiment(experiment);
  const Dataset dataset = read.dataset();
  if (dataset.examples().are_pictures()) throw Refusal("data", "pictures are too many numbers to list as a table");
  const auto& test_rows = dataset.test().origin;
  // A table is given with its gaps.
  Examples all{(read.data.table ? *read.data.table : dataset.examples()).inputs,
               dataset.examples().targets,
               {test_rows.begin(), test_rows.end()},
               {}};
  if (const auto& rows = dataset.validation().origin; !rows.empty())
    all.validation_rows.emplace(rows.begin(), rows.end());
  return all;
}

}  // namespace mlp::api
