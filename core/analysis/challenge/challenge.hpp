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

  /// Why checking this answer would take too long, or nothing.
  [[nodiscard]] std::string excess_work(const Experiment& answer) const;
};

/// Reads a ChallengeSpec.
Challenge read_challenge(const Field& field);

/// A valid challenge, as a page sets it.
struct Task {
  std::string title, instructions;
  Experiment experiment;
  std::vector<std::string> lock, hide;
  /// The labels of what may change, as a list in words.
  std::string allowed;
  std::vector<double> seeds;
  Epoch epochs;
};

Task describe(const Challenge& challenge);

}  // namespace mlp
