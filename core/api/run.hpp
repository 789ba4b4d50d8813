#pragma once

#include "analysis/inspection/plane.hpp"
#include "analysis/inspection/timeline.hpp"
#include "analysis/yardstick.hpp"
#include "experiment/experiment.hpp"
#include "training/trainer.hpp"

namespace mlp::api {

/// A trainer as other languages see it: each method takes one JSON value, validates it, and returns another.
class Run {
 public:
  explicit Run(const Field& experiment) : trainer_(read_experiment(experiment)) {}

  /// The epoch that `advance` must reach to train that many more.
  Json target(const Field& epochs);
  /// Numbers rather than JSON, because these are called in a loop.
  bool advance(double until, double work) {
    return trainer_.advance(static_cast<Epoch>(until), static_cast<Work>(work));
  }
  bool measure(double work) { return trainer_.measure(static_cast<Work>(work)); }
  [[nodiscard]] double epoch() const { return static_cast<double>(trainer_.epoch()); }

  /// The epoch that `advance` must reach to finish the one that is under way, if any.
  [[nodiscard]] double next_whole_epoch() const { return epoch() + (trainer_.inside_epoch() ? 1 : 0); }

  Json metrics(const Field& /*unused*/) { return to_json(trainer_.metrics()); }
  /// { after } → the points of the history after that epoch.
  Json history(const Field& request);
  Json trend(const Field& /*unused*/);
  /// { rows }
  Json predict(const Field& request) {
    const Size inputs = trainer_.experiment().data.inputs;
    return pack_table(trainer_.predict(request["rows"].table(inputs, limits::kCells, limits::kCells)));
  }
  Json update(const Field& change);
  Json save(const Field& /*unused*/) { return to_json(trainer_.save()); }
  Json experiment(const Field& /*unused*/) { return to_json(trainer_.experiment()); }
  Json settings(const Field& /*unused*/) { return to_json(trainer_.settings()); }

  /// { columns } → the plane that later pictures are drawn on.
  Json plane(const Field& request);
  Json picture(const Field& request);
  Json outcomes(const Field& request);

  Json diagnose(const Field& /*unused*/);
  Json unit(const Field& request);
  Json edit(const Field& request);
  Json trace(const Field& row);
  Json explain_step(const Field& request);
  Json hidden_space(const Field& request);
  Json layers(const Field& /*unused*/) { return timeline_.describe_layers(trainer_); }

  Json remember(const Field& /*unused*/);
  /// Goes to the nearest known state, and returns the epoch that `advance` must reach from there.
  Json approach(const Field& epoch);
  Json branch(const Field& /*unused*/);

 private:
  const Yardstick& yardstick();
  const Plane& current_plane();

  Trainer trainer_;
  Timeline timeline_;
  std::optional<Yardstick> yardstick_;
  std::optional<Plane> plane_;
};

}  // namespace mlp::api
