#pragma once

#include "analysis/run.hpp"

namespace mlp {

/// How one run of a comparison went.
struct RunResult {
  Metrics metrics;
  /// The training and test loss at each of the plan's checkpoints: the last once the run has ended, and infinite
  /// once it has diverged. Without test rows, there are no test losses.
  std::vector<double> losses, test_losses;
  /// On the training rows, then on the test rows: the share of wrong answers, or for a regression the root mean
  /// square error in the user's units. Unlike a loss, it means the same however the network was trained.
  std::vector<double> errors;
  /// How far its answers get from guessing (0) to being right (1), on the rows that it is judged on.
  double skill = 0;
};

/// Adds the losses that the trainer has now.
void add_checkpoint(RunResult& result, Trainer& trainer);

/// Fills in the rest, once the run has ended.
void conclude(RunResult& result, Run& run);

/// Whether runs with this median skill have learned next to nothing.
bool is_guessing(double skill, const DataSpec& data);

}  // namespace mlp
