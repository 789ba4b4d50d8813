#pragma once

#include "analysis/baseline.hpp"
#include "analysis/inspection/layers.hpp"
#include "analysis/inspection/plane.hpp"

namespace mlp {

/// A trainer, with what its inspection keeps from one call to the next.
class Run {
 public:
  explicit Run(Experiment experiment) : trainer(std::move(experiment)) {}

  const Baseline& baseline() { return baseline_ ? *baseline_ : baseline_.emplace(trainer); }
  /// On the training rows. It is all that the first picture needs of the baseline, and costs far less.
  const Guess& guess() { return guess_ ? *guess_ : guess_.emplace(trainer, kTrainingRows); }
  /// The plane that pictures are drawn on.
  const InputPlane& plane() { return plane_ ? *plane_ : choose_plane({}); }
  const InputPlane& choose_plane(const Field& columns) {
    return plane_.emplace(InputPlane(trainer.experiment(), trainer.dataset(), columns));
  }

  Trainer trainer;
  Timeline timeline;
  LayerHistory layer_history;
  /// Where Hidden space puts pictures before any layer has moved them. That is slow to find, and never changes.
  struct PixelSpace {
    std::array<xt::xtensor<double, 1>, 2> along;
    double explained;
  };
  std::optional<PixelSpace> pixel_space;

 private:
  std::optional<Baseline> baseline_;
  std::optional<Guess> guess_;
  std::optional<InputPlane> plane_;
};

}  // namespace mlp
