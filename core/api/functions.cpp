#include "api/functions.hpp"

#include "analysis/comparison/summary.hpp"

namespace mlp::api {
namespace {

Choices read_choices(const ChoicesRequest& request) {
  Experiment base = read_experiment(request.base.renamed(""));
  if (request.epoch.present()) base = with_changes_made(std::move(base), request.epoch.whole({}, 0));
  return Choices(std::move(base), request.fixed.strings(), request.aside);
}

}  // namespace

Experiment complete(const Given<ExperimentJson>& experiment) { return read_experiment(experiment); }

Revision revise(const ChoicesRequest& request) { return read_choices(request).revise(request.change.renamed("")); }

Revision hold(const ChoicesRequest& request) { return read_choices(request).hold(request.change.renamed("")); }

Experiment hand_out(const HandOutRequest& request) {
  const Experiment experiment = read_experiment(request.experiment.renamed(""));
  const Epoch last_change = experiment.changes.empty() ? 0 : experiment.changes.back().epoch;
  return mlp::hand_out(experiment, request.epoch.whole(last_change, 0));
}

std::vector<std::string> controls(const ControlsRequest& request) {
  return read_controls(request.names.renamed(request.path.string("").c_str()));
}

Goal suggest_goal(const Given<ExperimentJson>& experiment) { return mlp::suggest_goal(read_experiment(experiment)); }

Plane preview(const Given<ExperimentJson>& experiment) {
  const Experiment read = read_experiment(experiment);
  const Dataset dataset = read.dataset();
  return InputPlane(read, dataset, Field()).describe();
}

Examples tabulate(const Given<ExperimentJson>& experiment) {
  const Dataset dataset = read_experiment(experiment).dataset();
  const auto& test_rows = dataset.test().origin;
  return {dataset.examples().inputs, dataset.examples().targets, {test_rows.begin(), test_rows.end()}};
}

}  // namespace mlp::api
