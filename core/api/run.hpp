#pragma once

// How other languages train and steer a run. `bindings/src/trainer.ts` says what each call is for.

#include "analysis/inspection/unit.hpp"

namespace mlp::api {

struct HistoryRequest {
  /// Only points later than this epoch are wanted.
  Given<Epoch> after{};
};

struct PredictRequest {
  Given<std::vector<std::vector<double>>> rows;
};

struct PlaneRequest {
  /// The inputs to use as axes.
  Given<std::vector<Size>> columns{};
};

inline std::unique_ptr<Run> create_run(const Given<ExperimentJson>& experiment) {
  return std::make_unique<Run>(read_experiment(experiment));
}

inline bool advance(Run& run, double until, double work) {
  return run.trainer.advance(static_cast<Epoch>(until), static_cast<Work>(work));
}

inline bool measure(Run& run, double work) { return run.trainer.measure(static_cast<Work>(work)); }
inline double epoch(Run& run) { return static_cast<double>(run.trainer.epoch()); }

/// The epoch that `advance` must reach to finish the one that is under way, if any.
inline double next_whole_epoch(Run& run) { return epoch(run) + (run.trainer.inside_epoch() ? 1 : 0); }

/// The epoch that `advance` must reach to train that many more.
inline Epoch target(Run& run, const Given<Epoch>& epochs) {
  return std::min(run.trainer.epoch() + epochs.renamed("epochs").whole({}, 0), limits::kWhole);
}

inline Metrics metrics(Run& run) { return run.trainer.metrics(); }

inline std::optional<BestEpoch> best(Run& run) {
  run.trainer.advance(run.trainer.epoch());
  return run.trainer.best();
}

inline std::vector<Metrics> history(Run& run, const HistoryRequest& request) {
  run.trainer.advance(run.trainer.epoch());
  const auto& points = run.trainer.history().points();
  return {std::ranges::upper_bound(points, request.after.whole(0, 0), {}, &Metrics::epoch), points.end()};
}

inline Table predict(Run& run, const PredictRequest& request) {
  return run.trainer.predict(
      request.rows.table(run.trainer.experiment().data.inputs, limits::kCells, limits::kCells, true));
}

inline Experiment save(Run& run) { return run.trainer.save(); }
inline Experiment experiment(Run& run) { return run.trainer.experiment(); }
inline Settings settings(Run& run) { return run.trainer.settings(); }

/// Chooses the plane that later pictures are drawn on.
inline Plane plane(Run& run, const PlaneRequest& request) { return run.choose_plane(request.columns).describe(); }
inline std::vector<LayerMoment> layers(Run& run) { return run.layer_history.describe(run.trainer, run.timeline); }

inline void update(Run& run, const Given<ChangeJson>& change) {
  run.trainer.update(read_change(change, run.trainer.experiment()));
  run.timeline.forget_from(run.trainer.epoch());
}

inline void edit(Run& run, const ParameterEdit& edit) {
  const Json change =
      object({{"weights", to_json(edited_weights(run.trainer, edit), run.trainer.experiment().layers)}});
  update(run, {Field(change)});
}

inline void remember(Run& run) { run.timeline.remember(run.trainer); }

/// Goes to the nearest known state, and returns the epoch that `advance` must reach from there.
inline Epoch approach(Run& run, const Given<Epoch>& epoch) {
  const Epoch wanted = epoch.renamed("epoch").whole({}, 0);
  run.timeline.approach(run.trainer, wanted);
  return wanted;
}

inline void branch(Run& run) {
  run.trainer.drop_later_changes();
  run.timeline.forget_from(run.trainer.epoch() + 1);
}

}  // namespace mlp::api
