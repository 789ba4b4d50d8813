#pragma once

// Challenges as other languages see them. A check is a loop of `grade` and `run_answer`, so that it can show progress.

#include "analysis/challenge/grade.hpp"

namespace mlp::api {

struct AnswerRequest {
  Given<ChallengeSpec> challenge;
  Given<ExperimentJson> answer;
};

struct AnswerRunRequest {
  Given<ChallengeSpec> challenge;
  Given<ExperimentJson> answer;
  /// Which of the challenge's seeds.
  Given<Size> run;
};

struct GradeRequest {
  Given<ChallengeSpec> challenge;
  Given<ExperimentJson> answer;
  /// What `runAnswer` has given so far.
  Given<std::vector<Metrics>> runs;
};

Task open_challenge(const Given<ChallengeSpec>& challenge);
/// The run that a check makes of the answer, on the answer's own seed.
Experiment graded_part(const AnswerRequest& request);
Metrics run_answer(const AnswerRunRequest& request);
GradeSoFar grade(const GradeRequest& request);

}  // namespace mlp::api
