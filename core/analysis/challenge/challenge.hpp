#pragma once

#include "analysis/boundary.hpp"
#include "experiment/controls.hpp"
#include "experiment/experiment.hpp"

namespace mlp {

struct SizeCaps {
  Given<Size> features{}, hidden_layers{}, hidden_units{}, parameters{};
};

struct ChallengeSpec {
  Given<Size> version{};
  Given<std::string> title{}, instructions{};
  /// The starting point.
  Given<ExperimentJson> experiment{};
  /// The controls that an answer may change. `weights` counts only when it is named itself.
  Given<std::vector<std::string>> allow;
  Given<SizeCaps> at_most{};
  Given<Goal> goal;
  Given<Epoch> epochs;
  /// The goal must hold at the last epoch, rather than at any.
  bool at_end = false;
  /// A list, or how many from the experiment's seed on.
  Given<std::variant<Size, std::vector<double>>> seeds{};
  /// On how many the goal must be met; all, by default.
  Given<Size> seeds_needed{};
  /// The page neither shows nor scores the test rows, except in a check.
  bool hide_test = false;
};

enum class ConditionKind : std::uint8_t { locks, features, hiddenLayers, hiddenUnits, parameters, work, goal };

/// A way to measure a network's size, which a challenge may cap.
struct SizeMeasure {
  ConditionKind kind;
  Given<Size> SizeCaps::* cap;
  const char* noun;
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
  /// The settings that an answer must leave alone, and those that it may change. Groups of controls are spelled out.
  ControlNames locked, allowed;
  std::vector<SizeCap> caps;

  Goal goal;
  Epoch epochs = 0;
  /// The goal must hold at the last epoch, rather than at any.
  bool at_end = false;
  std::vector<double> seeds;
  Size seeds_needed = 0;
  /// `start` has its test rows all the same, since it is what a check goes by.
  bool hides_test = false;

  /// Why checking this answer would take too long, or nothing.
  [[nodiscard]] std::string excess_work(const Experiment& answer) const;
};

/// Reads a ChallengeSpec.
Challenge read_challenge(const Field& field);

/// The run as the page shows it: without the test rows if they are hidden, and then without a goal for them.
Experiment as_shown(const Challenge& challenge, Experiment run);

/// A valid challenge, as a page sets it.
struct Task {
  std::string title, instructions;
  Experiment experiment;
  /// `allow` has the single settings that may change.
  std::vector<std::string> lock, hide, allow;
  /// The labels of what may change, as a list in words.
  std::string allowed;
  std::vector<double> seeds;
  Epoch epochs;
};

Task describe(const Challenge& challenge);

/// The rules that a teacher's new challenge begins with.
struct FirstRules {
  std::vector<std::string> allow;
  Goal goal;
  Epoch epochs;
  Size seeds, seeds_needed;
};

/// The run's own goal if it has one, and otherwise the usual one for its data. The budget is smaller for a larger run.
FirstRules first_rules(const Experiment& start);

}  // namespace mlp
