#include "analysis/challenge/challenge.hpp"

#include <algorithm>
#include <utility>

#include "data/split.hpp"

namespace mlp {
namespace {

constexpr int kChallengeVersion = 1;
constexpr Size kMostSeeds = 100;
constexpr Epoch kMostEpochs = 1'000'000;
/// Parameters × rows × epochs × seeds: about a minute, so that no answer can hold up the grading of a class.
constexpr double kMostWork = 1e11;

/// Each piece of a maxout unit counts, or one such unit could stand in for any number.
double count_hidden_units(const Experiment& experiment) {
  double units = 0;
  for (const LayerSpec& layer : experiment.hidden()) units += static_cast<double>(layer.units * layer.pieces());
  return units;
}

constexpr std::array kSizeMeasures{
    SizeMeasure{ConditionKind::features, &SizeCaps::features, "feature",
                [](const Experiment& of) { return static_cast<double>(of.features.size()); }},
    SizeMeasure{ConditionKind::hiddenLayers, &SizeCaps::hidden_layers, "hidden layer",
                [](const Experiment& of) { return static_cast<double>(of.hidden().size()); }},
    SizeMeasure{ConditionKind::hiddenUnits, &SizeCaps::hidden_units, "hidden unit", count_hidden_units},
    SizeMeasure{ConditionKind::parameters, &SizeCaps::parameters, "parameter",
                [](const Experiment& of) { return of.parameters(); }},
};

void read_allowed(const Field& field, Challenge& challenge) {
  const ControlNames named = read_controls(field);
  // Allowing the whole network does not allow trained weights: `weights` must be named itself.
  const bool by_hand = has_control(field.strings(), "weights");
  for (const std::string& name : single_settings()) {
    // The challenge has its own of these, so an answer's make no difference.
    if (name == "seed" || name == "goal") continue;
    const bool is_allowed = name == "weights" ? by_hand : has_control(named, name);
    (is_allowed ? challenge.allowed : challenge.locked).push_back(name);
  }
  if (challenge.allowed.empty()) field.refuse({"name at least one setting that an answer may change, such as units"});
}

/// A network that no answer within the locks can be smaller than, by any measure. It is only for measuring.
Experiment smallest_answer(const Challenge& challenge) {
  const auto may_change = [&](std::string_view name) { return has_control(challenge.allowed, name); };
  // Other data can bring other features and another output with it.
  const bool other_data = may_change("dataset") || may_change("ownData");
  Experiment least = challenge.start;
  while ((other_data || may_change("features")) && least.features.size() > 1) least.features.pop_back();
  while (may_change("layers") && least.layers.size() > 1) least.layers.erase(least.layers.begin());
  Size inputs = least.features.size(), number = 0;
  for (LayerSpec& layer : least.layers) {
    const bool is_output = ++number == least.layers.size();
    // With several outputs, a narrow hidden layer can save parameters, but never down to what one output needs.
    if (is_output ? other_data || may_change("output") || may_change("layers") : may_change(text({"units", number})))
      layer.units = 1;
    // An activation may have one piece, nothing to learn and no bias.
    const bool plain = !is_output && may_change("activation");
    if (plain) layer.activation = &named(activations(), "identity");
    if (plain || may_change("bias")) layer.bias = false;
    if (may_change("norm") || plain) layer.norm = Norm::none;
    layer.inputs = inputs;
    inputs = layer.units;
  }
  return least;
}

void read_caps(const Field& field, Challenge& challenge) {
  const auto caps = read_request<SizeCaps>(field);
  const Experiment smallest = smallest_answer(challenge);
  for (const SizeMeasure& measure : kSizeMeasures) {
    const Field& most = caps.*measure.cap;
    if (!most.present()) continue;
    const auto cap = static_cast<double>(most.whole({}, 0));
    if (const double least = measure.of(smallest); least > cap) {
      most.refuse({"no answer can keep to ", cap, ", because what is locked leaves at least ",
                   count_text(least, measure.noun), "; raise the cap, start smaller, or allow more"});
    }
    challenge.caps.push_back({&measure, cap});
  }
}

/// A list, or how many there are from the starting experiment's seed on.
std::vector<double> read_seeds(const Field& field, std::int64_t first) {
  std::vector<double> seeds;
  if (field.present() && !field.json().is_number()) {
    seeds = field.numbers();
  } else {
    const Size count = field.count(1, 1, kMostSeeds);
    while (seeds.size() < count) seeds.push_back(static_cast<double>(first) + static_cast<double>(seeds.size()));
  }
  if (seeds.empty() || seeds.size() > kMostSeeds) {
    field.refuse({"expected from 1 to ", kMostSeeds, " seeds, got ", seeds.size()});
  }
  for (Size index = 0; index < seeds.size(); ++index) {
    const Json number = seeds[index];
    const Field seed(number, field.place(index).path());
    std::ignore = seed.whole({}, 0);
    if (std::ranges::count(seeds, seeds[index]) > 1) seed.refuse({seeds[index], " is listed twice"});
  }
  return seeds;
}

/// Refuses what would bring hidden test rows into sight, as other rows of the same data.
void hide_test(const Field& allow, Challenge& challenge) {
  DataSpec& data = challenge.start.data;
  if (!data.has_test()) throw Refusal("challenge.hideTest", "this data has no test rows to keep out of sight");
  for (const std::string name : {"dataset", "ownData", "count", "testFraction"}) {
    if (has_control(challenge.allowed, name))
      allow.refuse({"to keep the test rows out of sight, do not allow ", control_labels({name})});
  }
  if (!data.table || !data.split.empty()) return;
  // Each seed would split a table anew, and train on the test rows of the others.
  std::vector<Part> parts(data.count, Part::train);
  const Split split = split_rows(data, *data.table, static_cast<std::uint64_t>(challenge.start.seed));
  for (const std::uint32_t row : split.test) parts[row] = Part::test;
  data.fix_split(std::move(parts));
}

double work_of(const Experiment& run, Epoch epochs, Size seeds) {
  return run.parameters() * static_cast<double>(run.data.count) * static_cast<double>(std::max<Epoch>(epochs, 1)) *
         static_cast<double>(seeds);
}

/// Most pixels are zero, and cost nothing.
double most_work(const Experiment& run) { return run.data.image ? 5 * kMostWork : kMostWork; }

/// Accuracy where there are classes, and on the test rows where there are some.
Goal usual_goal(const DataSpec& data) {
  Goal goal;
  for (const Measure& measure : kMeasures) {
    if (measure.is_accuracy == (data.classes > 0) && measure.on_test == data.has_test())
      goal.level(measure.name) = measure.suggested;
  }
  return goal;
}

}  // namespace

std::string Challenge::excess_work(const Experiment& answer) const {
  const double work = work_of(answer, epochs, seeds.size()), most = most_work(answer);
  return work > most ? text({"parameters × rows × epochs × seeds is ", work, "; the limit is ", most}) : "";
}

FirstRules first_rules(const Experiment& start) {
  struct Budget {
    Epoch epochs;
    Size seeds, seeds_needed;
  };
  constexpr std::array kBudgets{Budget{300, 5, 4}, Budget{100, 5, 4}, Budget{30, 3, 2}, Budget{5, 1, 1},
                                Budget{1, 1, 1}};
  // It leaves room for an answer with a larger network.
  constexpr double kGrowth = 10;
  const Budget budget = *std::find_if(kBudgets.begin(), kBudgets.end() - 1, [&](const Budget& one) {
    return kGrowth * work_of(start, one.epochs, one.seeds) <= most_work(start);
  });
  const Goal& own = start.settings.goal;
  return {{"layers", "units", "activation"},
          own.is_set() ? own : usual_goal(start.data),
          budget.epochs,
          budget.seeds,
          budget.seeds_needed};
}

Challenge read_challenge(const Field& field) {
  if (!field.present() || !field.json().is_object()) field.expected("a challenge, which is an object");
  if (field["version"].whole(kChallengeVersion, 1) > kChallengeVersion) {
    field["version"].refuse({"this was written for a newer release; this one reads version ", kChallengeVersion});
  }
  const auto spec = read_request<ChallengeSpec>(field);
  Challenge challenge{.title = spec.title.string("Challenge"),
                      .instructions = spec.instructions.string(""),
                      .start = read_experiment(spec.experiment)};
  Experiment& start = challenge.start;
  if (!start.changes.empty()) spec.experiment["changes"].refuse({"a starting point has no mid-run changes"});
  read_allowed(spec.allow, challenge);
  read_caps(spec.at_most, challenge);
  challenge.hides_test = std::exchange(start.data.hides_test, false) || spec.hide_test;
  if (challenge.hides_test) hide_test(spec.allow, challenge);

  start.settings.goal = read_goal(spec.goal, start.data);
  challenge.goal = start.settings.goal;
  if (!challenge.goal.is_set()) spec.goal.refuse({R"(a challenge needs one, such as { "testAccuracy": 0.95 })"});
  // With no training, only weights set by hand can do anything.
  challenge.epochs = spec.epochs.whole({}, has_control(challenge.allowed, "weights") ? 0 : 1, kMostEpochs);
  challenge.at_end = spec.at_end || challenge.epochs == 0;
  // A goal that counts only at the end must not stop the page's run early.
  if (challenge.at_end) start.settings.goal = {};

  challenge.seeds = read_seeds(spec.seeds, start.seed);
  challenge.seeds_needed = spec.seeds_needed.count(challenge.seeds.size(), 1, challenge.seeds.size());
  if (const std::string excess = challenge.excess_work(start); !excess.empty()) spec.epochs.refuse({excess});
  return challenge;
}

Experiment as_shown(const Challenge& challenge, Experiment run) {
  run.data.hides_test = challenge.hides_test;
  if (!suits(run.settings.goal, run.data)) run.settings.goal = {};
  return run;
}

Task describe(const Challenge& challenge) {
  Task task{.title = challenge.title,
            .instructions = challenge.instructions,
            .experiment = as_shown(challenge, challenge.start),
            .lock = challenge.locked,
            .allow = challenge.allowed,
            .allowed = control_labels(challenge.allowed),
            .seeds = challenge.seeds,
            .epochs = challenge.epochs};
  task.lock.emplace_back("goal");
  // A new seed would draw new weights.
  if (challenge.start.weights || has_control(challenge.allowed, "weights")) task.lock.emplace_back("seed");
  if (challenge.epochs == 0) task.hide = {"toolbar", "training", "curves", "status"};
  return task;
}

}  // namespace mlp
