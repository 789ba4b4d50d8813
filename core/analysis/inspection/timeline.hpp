#pragma once

#include "experiment/experiment.hpp"
#include "training/trainer.hpp"

namespace mlp {

/// Snapshots of a run, from which any earlier epoch is a short replay away. They are thinned to a fixed number
/// and a fixed amount of memory. Where they lie changes how long a replay takes, and never its result.
class Timeline {
 public:
  /// Keeps the trainer's state, if it is between two epochs.
  void remember(Trainer& trainer);
  /// Drops what a change at this epoch has made untrue.
  void forget_from(Epoch epoch);
  /// Puts the trainer at the latest known state that is not after `epoch`; advancing does the rest.
  void approach(Trainer& trainer, Epoch epoch);

  /// [{ epoch, layers: [{ gradient, weights, active }] }] for each snapshot before now, and for now.
  Json describe_layers(Trainer& trainer);

 private:
  struct Moment {
    Trainer::Snapshot snapshot;
    /// Measured when first asked for.
    Json layers;
  };

  std::vector<Moment> moments_;
};

}  // namespace mlp
