#include "api/functions.hpp"

#include "analysis/comparison/summary.hpp"
#include "analysis/inspection/plane.hpp"
#include "experiment/catalog.hpp"
#include "experiment/choices.hpp"

namespace mlp::api {
namespace {

Choices read_choices(const Field& request) {
  Experiment base = read_experiment(request["base"].renamed(""));
  if (request["epoch"].present()) base = with_changes_made(std::move(base), request["epoch"].whole({}, 0));
  return Choices(std::move(base), request["fixed"].strings(), request["aside"]);
}

Json describe(const Revision& revision) {
  return object({{"experiment", to_json(revision.experiment)},
                 {"aside", revision.aside},
                 {"changed", revision.changed},
                 {"displaced", revision.displaced},
                 {"overruled", revision.overruled}});
}

}  // namespace

Json catalog(const Field& /*unused*/) { return mlp::catalog(); }

Json complete(const Field& experiment) { return to_json(read_experiment(experiment)); }

Json revise(const Field& request) { return describe(read_choices(request).revise(request["change"].renamed(""))); }

Json hold(const Field& request) { return describe(read_choices(request).hold(request["wanted"].renamed(""))); }

Json hand_out(const Field& request) {
  const Experiment experiment = read_experiment(request["experiment"].renamed(""));
  const Epoch last_change = experiment.changes.empty() ? 0 : experiment.changes.back().epoch;
  return to_json(mlp::hand_out(experiment, request["epoch"].whole(last_change, 0)));
}

Json suggest_goal(const Field& experiment) { return to_json(mlp::suggest_goal(read_experiment(experiment))); }

Json controls(const Field& request) {
  return read_controls(request["names"].renamed(request["path"].string("").c_str()));
}

Json preview(const Field& experiment) {
  const Experiment read = read_experiment(experiment);
  const Dataset dataset = read.dataset();
  return Plane(read, dataset, Field()).describe();
}

}  // namespace mlp::api
