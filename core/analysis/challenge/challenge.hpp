#pragma once

#include "experiment/controls.hpp"
#include "experiment/experiment.hpp"

namespace mlp {

/// A way to measure a network's size, which a challenge may cap.
struct SizeMeasure {
  const char *name, *noun;
  double (*of)(const Experiment&);
};

struct SizeCap {
  const SizeMeasure* measure;
  double most;
};

/// A task for a student, validated and with the defaults filled in.
struct Challenge {
  std::string title, instructions;
  Experiment start;
  /// The settings that an answer must leave alone, and those it need not. Neither has groups.
  ControlNames locked, allowed;
  std::vector<SizeCap> caps;

  Goal goal;
  Epoch epochs = 0;
  /// The goal must hold at the last epoch, rather than at any.
  bool at_end = false;
  std::vector<double> seeds;
  Size seeds_needed = 0;

  /// Why checking this answer would take too long, or nothing.
  [[nodiscard]] std::string excess_work(const Experiment& answer) const;
};

Challenge read_challenge(const Field& field);

/// What a page needs to set the task: { title, instructions, experiment, lock, hide, allowed, seeds, epochs }.
Json describe(const Challenge& challenge);

}  // namespace mlp
