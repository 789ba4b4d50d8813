#include "analysis/challenge/grade.hpp"

#include <algorithm>

#include "experiment/choices.hpp"

namespace mlp {
namespace {

/// The answer as it is graded, with the locks that it breaks. A mid-run change counts even if a later one takes it
/// back.
Revision under_locks(const Challenge& challenge, const Field& answer) {
  // A missing answer must not pass for the default experiment.
  if (!answer.present()) answer.expected("an experiment");
  const Experiment given = read_experiment(answer);
  Experiment start = challenge.start;
  start.seed = given.seed;
  ControlNames locked = challenge.locked;
  // Tables and built-in sets have different defaults for these, and whoever chooses the data chooses the test anyway.
  if ((given.data.table == nullptr) != (start.data.table == nullptr)) {
    std::erase_if(locked, [](const std::string& name) {
      return name == "testFraction" || name == "validationFraction" || name == "standardize";
    });
  }
  Revision held = Choices(start, locked).hold(answer);
  // In saved answers, a layer that was removed and added again may be a copy of the one before it.
  while (!held.overruled.empty() && has_control(challenge.allowed, "layers") && start.hidden().size() > 1) {
    start.layers.erase(start.layers.end() - 2);
    start.weights.reset();
    if (Revision shorter = Choices(start, locked).hold(answer); shorter.overruled.empty()) return shorter;
  }
  return held;
}

std::string goal_text(const Challenge& challenge) {
  std::string words;
  for (Size index = 0; index < kMeasures.size(); ++index) {
    const auto& level = challenge.goal.levels[index];
    if (!level) continue;
    std::string label(kMeasures[index].label);
    if (!words.empty()) label = text({" and t", std::string_view(label).substr(1)});
    words += kMeasures[index].is_accuracy ? text({label, *level < 1 ? " of at least " : " of ", 100 * *level, "%"})
                                          : text({label, " of at most ", *level});
  }
  const std::string epochs = count_text(static_cast<double>(challenge.epochs), "epoch");
  words += challenge.epochs == 0 ? " with no training" : text({challenge.at_end ? " after " : " within ", epochs});
  if (challenge.seeds.size() == 1) return words;
  return text({words, ", on ", challenge.seeds_needed, " of ", challenge.seeds.size(), " seeds"});
}

/// Weights get words of their own, since their control's label says that they were set by hand, and they may be
/// trained.
std::string broken_text(const Challenge& challenge, const ControlNames& broken) {
  ControlNames others = broken;
  std::erase(others, "weights");
  std::string settings = others.empty() ? "" : text({"changed: ", control_labels(others)});
  if (others.size() == broken.size()) return settings;
  return text({settings, settings.empty() ? "" : "; ",
               challenge.start.weights ? "does not keep the given weights" : "brings its own weights"});
}

/// The conditions that need no training.
std::vector<Condition> check_rules(const Challenge& challenge, const Field& given) {
  const Revision held = under_locks(challenge, given);
  const ControlNames& broken = held.overruled;
  const Experiment answer = broken.empty() ? held.experiment : read_experiment(given);
  std::vector<Condition> rules{
      {ConditionKind::locks, "Locked settings must not change", broken.empty(), broken_text(challenge, broken)}};
  for (const auto [measure, most] : challenge.caps) {
    const double size = measure->of(answer);
    rules.push_back({measure->kind, "At most " + count_text(most, measure->noun), size <= most, text({"has ", size})});
  }
  if (const std::string excess = challenge.excess_work(answer); !excess.empty()) {
    rules.push_back({ConditionKind::work, "It must be small enough to check", false, excess});
  }
  return rules;
}

}  // namespace

Experiment graded_part(const Challenge& challenge, const Experiment& answer) {
  Experiment graded = with_changes_made(answer, limits::kWhole);
  graded.data.hides_test = false;
  const bool can_stop = !needs_reference_loss(challenge, graded) && suits(challenge.goal, graded.data);
  graded.settings.goal = can_stop ? challenge.start.settings.goal : Goal();
  return graded;
}

Metrics run_answer(const Challenge& challenge, const Field& answer, Size seed_index) {
  Experiment graded = graded_part(challenge, under_locks(challenge, answer).experiment);
  graded.seed = static_cast<std::int64_t>(challenge.seeds[seed_index]);
  Trainer trainer(std::move(graded));
  if (needs_reference_loss(challenge, trainer.experiment())) return train_under_reference_loss(challenge, trainer);
  trainer.train(challenge.epochs);
  return trainer.metrics();
}

GradeSoFar grade(const Challenge& challenge, const Field& answer, std::span<const Metrics> runs) {
  Grade grade{.conditions = check_rules(challenge, answer)};
  const bool keeps_rules =
      std::ranges::all_of(grade.conditions, [](const Condition& rule) { return rule.met == true; });

  for (Size index = 0; index < runs.size(); ++index) {
    const bool met = runs[index].status != Status::diverged && challenge.goal.met_by(runs[index]);
    grade.runs.push_back({challenge.seeds[index], met, {runs[index]}});
  }
  const auto successes = static_cast<Size>(std::ranges::count(grade.runs, true, &GradedRun::met));
  const Size seeds = challenge.seeds.size();
  const bool all_run = runs.size() == seeds;
  const bool enough = successes >= challenge.seeds_needed;
  const std::string tally = seeds > 1 ? text({"met on ", successes, " of ", seeds}) : enough ? "met" : "not met";
  grade.conditions.push_back({ConditionKind::goal, goal_text(challenge)});
  if (all_run) {
    grade.conditions.back().met = enough;
    grade.conditions.back().result = tally;
  }
  if (all_run && keeps_rules) {
    grade.passed = enough;
    grade.score = std::min(1.0, static_cast<double>(successes) / static_cast<double>(challenge.seeds_needed));
  }
  return {all_run || !keeps_rules, {std::move(grade)}};
}

}  // namespace mlp
