// A libFuzzer target. JSON is read as an experiment, a challenge and a lesson, and anything else as a Playground link.
// A Refusal is the only way in which a reader may fail.

#include <cmath>
#include <cstdint>
#include <stdexcept>

#include "analysis/challenge/grade.hpp"
#include "analysis/lesson/lesson.hpp"
#include "api/playground/link.hpp"
#include "experiment/choices.hpp"
#include "training/trainer.hpp"

namespace mlp {
namespace {

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

/// Whether it is quick to train, and its rows stay within float32 once scaled, which reading cannot tell.
bool can_train(const Experiment& experiment) {
  if (experiment.parameters() * static_cast<double>(experiment.data.count) > 20'000) return false;
  try {
    std::ignore = experiment.dataset();
    return true;
  } catch (const Refusal& refusal) {
    require(refusal.path().starts_with("data."), "rows that overflow are named");
    return false;
  }
}

void check_experiment(const Experiment& experiment) {
  const Json full = to_json(experiment);
  const Experiment again = read_experiment(Field(full));
  require(to_json(again) == full, "an experiment in full reads back as itself");
  require(Choices(experiment).hold(Field(full)).changed.empty(), "an experiment does not differ from itself");
  if (!can_train(experiment)) return;
  Trainer trainer(experiment);
  trainer.train(2);
  const Metrics metrics = trainer.metrics();
  const double losses = metrics.train_loss.value_or(0) + metrics.test_loss.value_or(0);
  require(std::isfinite(losses) || metrics.status == Status::diverged, "a run that goes on has finite losses");
  const Json saved = to_json(trainer.save());
  read_experiment(Field(saved));
}

void check_challenge(const Challenge& challenge) {
  static const Json kUsual = Json::object();
  const Json lock = describe(challenge).lock, start = to_json(challenge.start);
  read_controls(Field(lock));
  require(grade(challenge, Field(start), {}).grade.conditions[0].met == true, "a starting point breaks no lock");
  require(!grade(challenge, Field(kUsual), {}).grade.passed, "no answer passes untried");
  Experiment first_run = challenge.start;
  first_run.seed = static_cast<std::int64_t>(challenge.seeds[0]);
  if (challenge.epochs < 3 && can_train(first_run)) run_answer(challenge, Field(start), 0);
}

void check_lesson(const LessonPlan& lesson) {
  for (Size at = 0; at < lesson.steps.size(); ++at) {
    const StepPlan& step = lesson.steps[at];
    require(step.scene <= at && lesson.steps[step.scene].scene == step.scene, "a step is in a scene that has begun");
    require(step.feedback_at >= at && step.feedback_at < lesson.steps.size(), "a question's feedback is shown");
  }
}

void check_link(const Json& link) {
  playground::is_link({Field(link)});
  const auto opened = playground::read_link({Field(link)});
  const Json experiment = to_json(opened.experiment), hide = opened.hide;
  read_experiment(Field(experiment));
  read_controls(Field(hide));
}

template <class Value>
std::optional<Value> unless_refused(Value (*read)(const Field&), const Json& json) {
  try {
    return read(Field(json));
  } catch (const Refusal& refusal) {
    require(!refusal.reason().empty(), "a refusal gives its reason");
    return {};
  }
}

}  // namespace
}  // namespace mlp

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mlp;
  const std::string input(data, data + size);
  const Json json = Json::parse(input, nullptr, false);
  if (json.is_discarded()) {
    check_link(input);
    return 0;
  }
  if (const auto experiment = unless_refused(read_experiment, json)) check_experiment(*experiment);
  if (const auto challenge = unless_refused(read_challenge, json)) check_challenge(*challenge);
  if (const auto lesson = unless_refused(read_lesson, json)) check_lesson(*lesson);
  return 0;
}
