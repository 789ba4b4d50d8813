#pragma once

#include "experiment/experiment.hpp"
#include "training/trainer.hpp"

namespace mlp {

struct LayerActivity {
  /// Root mean squares, or null if they overflow.
  std::optional<double> gradient, weights;
  /// The share of units and rows that are not on the flat part of the curve.
  double active;
};

struct LayerMoment {
  Epoch epoch;
  std::vector<LayerActivity> layers;
};

/// Snapshots of a run, from which any earlier epoch is a short replay away. They are thinned to a fixed number
/// and a fixed amount of memory. Where they lie changes how long a replay takes, and never its result.
class Timeline {
 public:
  /// Keeps the trainer's state, if it is between two epochs.
  void remember(Trainer& trainer);
  /// Drops the snapshots of this epoch and later ones, which a change here has outdated.
  void forget_from(Epoch epoch);
  /// Puts the trainer at the latest known state that is not after `epoch`; advancing does the rest.
  void approach(Trainer& trainer, Epoch epoch);

  /// One for each snapshot before now, and one for now.
  std::vector<LayerMoment> describe_layers(Trainer& trainer);

 private:
  struct Moment {
    Trainer::Snapshot snapshot;
    /// Measured when first asked for.
    std::vector<LayerActivity> layers;
  };

  std::vector<Moment> moments_;
};

}  // namespace mlp
