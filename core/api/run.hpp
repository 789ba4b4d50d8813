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

std::unique_ptr<Run> create_run(const Given<ExperimentJson>& experiment);

bool advance(Run& run, double until, double work);
bool measure(Run& run, double work);
double epoch(Run& run);
/// The epoch that `advance` must reach to finish the one that is under way, if any.
double next_whole_epoch(Run& run);
/// The epoch that `advance` must reach to train that many more.
Epoch target(Run& run, const Given<Epoch>& epochs);

Metrics metrics(Run& run);
std::vector<Metrics> history(Run& run, const HistoryRequest& request);
Table predict(Run& run, const PredictRequest& request);
Experiment save(Run& run);
Experiment experiment(Run& run);
Settings settings(Run& run);
/// Chooses the plane that later pictures are drawn on.
Plane plane(Run& run, const PlaneRequest& request);
std::vector<LayerMoment> layers(Run& run);

void update(Run& run, const Given<ChangeJson>& change);
void edit(Run& run, const ParameterEdit& edit);
void remember(Run& run);
/// Goes to the nearest known state, and returns the epoch that `advance` must reach from there.
Epoch approach(Run& run, const Given<Epoch>& epoch);
void branch(Run& run);

}  // namespace mlp::api
