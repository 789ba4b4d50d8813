#include "analysis/lesson/lesson.hpp"

#include <algorithm>

namespace mlp {
namespace {

constexpr int kLessonVersion = 1;
constexpr Size kMostSteps = 100;
constexpr Size kMostChoices = 10;
constexpr Size kLongestTitle = 200;
constexpr Size kLongestText = 10'000;
constexpr Epoch kLastEpoch = 1'000'000;

void check_length(const Field& field, const std::string& words, Size most) {
  // Every byte of UTF-8 starts a character, but for those of the form 10xxxxxx.
  Size length = 0;
  for (const char byte : words) length += static_cast<Size>((static_cast<unsigned char>(byte) & 0xC0U) != 0x80U);
  if (length > most) field.refuse({"has ", length, " characters; the limit is ", most});
}

void check_words(const Field& field, Size most) { check_length(field, field.string(""), most); }

void check_text(const Field& field) {
  if (!field.present() || !field.json().is_array()) return check_words(field, kLongestText);
  std::string whole;
  for (const std::string& paragraph : field.strings()) whole += paragraph;
  check_length(field, whole, kLongestText);
}

void check_choices(const Field& field) {
  const Size count = field.length();
  if (count < 2 || count > kMostChoices) field.refuse({"expected from 2 to ", kMostChoices, " choices, got ", count});
  for (const Field& item : field.items()) {
    const auto choice = read_request<LessonChoice>(item);
    check_length(choice.text, choice.text.string(), kLongestText);
    check_words(choice.feedback, kLongestText);
  }
}

bool asks(StepKindName kind) { return kind == "question" || kind == "predict"; }

StepKindName read_kind(const LessonStep& step) {
  const Names kinds{"read", "question", "predict", "run", "explain", "try"};
  const StepKindName kind = kinds[step.kind.one_of(kinds, step.choices.present() ? "question" : "read")];
  if (asks(kind)) {
    check_choices(step.choices);
  } else if (step.choices.present()) {
    step.kind.refuse({"a step with choices is a question or a predict"});
  }
  return kind;
}

/// The lesson's experiment with a step's keys. A refusal has the path of whichever of the two holds the bad value.
Json read_scene(const Field& base, const Field& own) {
  Json merged = Json::object();
  for (const Field* part : {&base, &own}) {
    if (!part->present()) continue;
    if (!part->json().is_object()) part->expected("an object");
    for (const auto& [key, value] : part->json().get_ref<const Json::object_t&>()) merged[key] = value;
  }
  try {
    read_experiment(Field(merged));
  } catch (const Refusal& refusal) {
    const std::string& path = refusal.path();
    const bool is_base = !own[path.substr(0, path.find_first_of(".["))].present() && base.present();
    throw Refusal(text({(is_base ? base : own).path(), ".", path}), refusal.reason());
  }
  return merged;
}

void check_comparison(const Field& field, const Json& base) {
  const auto given = read_request<LessonComparison>(field);
  if (given.factors.present() == given.variants.present()) field.refuse({"give either factors or variants"});
  Json spec = field.json();
  spec["base"] = base;
  try {
    if (given.factors.present()) {
      spec.erase("factors");
      const Variation variation = vary({{Field(base, "base")}, {given.factors.renamed("factors")}});
      spec["variants"] = list_of(variation.variants, [](const auto& one) { return object({{"change", one.change}}); });
    }
    read_plan(Field(spec));
  } catch (const Refusal& refusal) {
    throw Refusal(text({field.path(), ".", refusal.path()}), refusal.reason());
  }
}

/// Returns whether the step starts a scene.
bool check_scene(const LessonStep& step, const Field& base, bool is_first) {
  if (step.challenge.present()) {
    if (step.experiment.present() || step.compare.present() || step.choices.present() || step.still) {
      step.challenge.refuse({"a challenge is a step of its own, without experiment, compare, choices or still"});
    }
    read_challenge(step.challenge);
    return true;
  }
  if (!is_first && !step.experiment.present() && !step.compare.present()) return false;
  const Json experiment = read_scene(base, step.experiment);
  if (step.compare.present()) check_comparison(step.compare, experiment);
  return true;
}

/// A prediction is judged at the next `explain`, or else two steps on, but always before the next question or the end.
Size feedback_step(const std::vector<StepPlan>& steps, Size asked) {
  if (steps[asked].kind != "predict") return asked;
  Size last = asked;
  while (last + 1 < steps.size() && !asks(steps[last + 1].kind)) {
    if (steps[++last].kind == "explain") return last;
  }
  return std::min(last, asked + 2);
}

}  // namespace

LessonPlan read_lesson(const Field& field) {
  if (!field.present() || !field.json().is_object()) field.expected("a lesson, which is an object");
  if (field["version"].whole(kLessonVersion, 1) > kLessonVersion) {
    field["version"].refuse({"this was written for a newer release; this one reads version ", kLessonVersion});
  }
  const auto spec = read_request<LessonSpec>(field);
  check_words(spec.title, kLongestTitle);
  check_words(spec.summary, kLongestText);
  check_words(spec.language, kLongestTitle);
  const Size count = spec.steps.length();
  if (count < 1 || count > kMostSteps) spec.steps.refuse({"expected from 1 to ", kMostSteps, " steps, got ", count});

  LessonPlan plan{.title = spec.title.string("Lesson")};
  Size scene = 0;
  // Where the steps so far have left the scene's run, for a student who played each of them.
  Epoch reached = 0;
  for (const Field& item : spec.steps.items()) {
    const auto step = read_request<LessonStep>(item);
    const StepKindName kind = read_kind(step);
    check_words(step.title, kLongestTitle);
    check_text(step.text);
    read_controls(step.controls);
    read_controls(step.point);
    std::ignore = step.open.strings();
    std::ignore = read_request<LandscapeRequest>(step.landscape);
    if (check_scene(step, spec.experiment, plan.steps.empty())) {
      scene = plan.steps.size();
      reached = 0;
    }
    const Epoch stop = step.stop_at.whole(kLastEpoch, 1, kLastEpoch);
    const Epoch epoch = step.epoch.whole(std::min(reached, stop), 0, kLastEpoch);
    if (epoch > stop) step.epoch.refuse({"the step would open at epoch ", epoch, ", after Play stops at ", stop});
    reached = step.stop_at.present() ? stop : epoch;
    plan.steps.push_back({kind, scene, 0, epoch});
  }
  for (Size at = 0; at < count; ++at) plan.steps[at].feedback_at = feedback_step(plan.steps, at);
  return plan;
}

}  // namespace mlp
