#include "api/run.hpp"

#include <algorithm>

namespace mlp::api {

std::unique_ptr<Run> create_run(const Given<ExperimentJson>& experiment) {
  return std::make_unique<Run>(read_experiment(experiment));
}

bool advance(Run& run, double until, double work) {
  return run.trainer.advance(static_cast<Epoch>(until), static_cast<Work>(work));
}

bool measure(Run& run, double work) { return run.trainer.measure(static_cast<Work>(work)); }

double epoch(Run& run) { return static_cast<double>(run.trainer.epoch()); }

double next_whole_epoch(Run& run) { return epoch(run) + (run.trainer.inside_epoch() ? 1 : 0); }

Epoch target(Run& run, const Given<Epoch>& epochs) {
  return std::min(run.trainer.epoch() + epochs.renamed("epochs").whole({}, 0), limits::kWhole);
}

Metrics metrics(Run& run) { return run.trainer.metrics(); }

std::vector<Metrics> history(Run& run, const HistoryRequest& request) {
  run.trainer.advance(run.trainer.epoch());
  const auto& points = run.trainer.history().points();
  return {std::ranges::upper_bound(points, request.after.whole(0, 0), {}, &Metrics::epoch), points.end()};
}

Table predict(Run& run, const PredictRequest& request) {
  return run.trainer.predict(request.rows.table(run.trainer.experiment().data.inputs, limits::kCells, limits::kCells));
}

Experiment save(Run& run) { return run.trainer.save(); }

Experiment experiment(Run& run) { return run.trainer.experiment(); }

Settings settings(Run& run) { return run.trainer.settings(); }

Plane plane(Run& run, const PlaneRequest& request) { return run.choose_plane(request.columns).describe(); }

std::vector<LayerMoment> layers(Run& run) { return run.timeline.describe_layers(run.trainer); }

void update(Run& run, const Given<ChangeJson>& change) {
  run.trainer.update(read_change(change, run.trainer.experiment()));
  run.timeline.forget_from(run.trainer.epoch());
}

void edit(Run& run, const ParameterEdit& edit) {
  const Json change =
      object({{"weights", to_json(edited_weights(run.trainer, edit), run.trainer.experiment().layers)}});
  update(run, {Field(change)});
}

void remember(Run& run) { run.timeline.remember(run.trainer); }

Epoch approach(Run& run, const Given<Epoch>& epoch) {
  const Epoch wanted = epoch.renamed("epoch").whole({}, 0);
  run.timeline.approach(run.trainer, wanted);
  return wanted;
}

void branch(Run& run) {
  run.trainer.drop_later_changes();
  run.timeline.forget_from(run.trainer.epoch() + 1);
}

}  // namespace mlp::api
