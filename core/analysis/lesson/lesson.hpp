#pragma once

#include "analysis/challenge/challenge.hpp"
#include "analysis/comparison/factors.hpp"
#include "analysis/inspection/landscape.hpp"

namespace mlp {

/// The name of a step's kind. It is no enum, because one of the names is `try`.
using StepKindName = std::string_view;

struct LessonChoice {
  Given<std::string> text, feedback{};
  bool right = false;
};

/// A comparison that starts from its step's experiment, with `factors` or `variants`.
struct LessonComparison {
  Given<std::vector<FactorChoice>> factors{};
  Given<std::vector<VariantSpec>> variants{};
  Given<Size> seeds{};
  Given<Epoch> epochs{};
};

struct LessonStep {
  Given<StepKindName> kind{};
  /// Plain text, in place of the kind's heading.
  Given<std::string> title{};
  /// Markdown, whole or as a list of paragraphs.
  Given<std::variant<std::string, std::vector<std::string>>> text{};
  Given<std::vector<LessonChoice>> choices{};
  /// Starts a new scene. Its keys replace those of the lesson's experiment.
  Given<ExperimentJson> experiment{};
  Given<LessonComparison> compare{};
  /// Starts a new scene, from the challenge's own experiment.
  Given<ChallengeSpec> challenge{};
  /// A run that has not got this far is trained to it when the step opens.
  Given<Epoch> epoch{};
  /// Play pauses at this epoch.
  Given<Epoch> stop_at{};
  /// The step shows only the pictures.
  bool still = false;
  /// Controls to show and tools to open, until a later step replaces them or starts a new scene.
  Given<std::vector<std::string>> controls{}, open{};
  /// What the Landscape tool shows, for as long as `open` would hold.
  Given<LandscapeRequest> landscape{};
  /// Controls to light up.
  Given<std::vector<std::string>> point{};
  /// For tests of what the text says. The reader ignores them.
  Given<Json> claims{};
};

struct LessonSpec {
  Given<Size> version{};
  Given<std::string> title{}, summary{};
  /// A language tag, such as "de" or "zh-Hant".
  Given<std::string> language{};
  Given<ExperimentJson> experiment{};
  Given<std::vector<LessonStep>> steps;
};

/// What follows for a step from the steps around it. Steps are counted from 0.
struct StepPlan {
  StepKindName kind;
  /// The step that started its scene.
  Size scene;
  /// The step that shows the feedback to its choices.
  Size feedback_at;
  /// The epoch that its run has reached when it opens, at least.
  Epoch epoch;
};

struct LessonPlan {
  std::string title;
  std::vector<StepPlan> steps;
};

/// Reads a LessonSpec.
LessonPlan read_lesson(const Field& field);

inline LessonPlan open_lesson(const Given<LessonSpec>& lesson) { return read_lesson(lesson.renamed("lesson")); }

}  // namespace mlp
