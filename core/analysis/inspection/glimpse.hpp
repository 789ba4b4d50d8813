#pragma once

// An epoch of pictures is long enough to watch. These calls show the run in the middle of one, and change nothing of
// it.

#include "analysis/run.hpp"

namespace mlp {

/// The epochs done, with the share of the one that is under way.
inline double position(Run& run) { return static_cast<double>(run.trainer.epoch()) + run.trainer.share_of_epoch(); }

/// As `Trainer::look_inside_epoch`.
inline bool look_inside_epoch(Run& run, const Given<bool>& looks) {
  return run.trainer.look_inside_epoch(looks.boolean(true));
}

struct Glimpse {
  /// The scores of a fixed sample of the rows. Their `epoch` is the last whole one.
  Metrics metrics;
  /// How many training rows and test rows that sample has.
  Size train, test;
  /// What a trend would say of them.
  std::string sentence;
};

/// Scores the weights that are on show, in a few milliseconds.
Glimpse glimpse(Run& run);

/// The first rows of evenly spaced blocks that stand for a subset, or of all its blocks if there is time for them.
/// There is about a tenth of a second, or an eighth of that inside an epoch.
std::vector<Size> blocks_to_score(const Trainer& trainer, const Subset& subset);

}  // namespace mlp
