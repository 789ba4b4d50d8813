#pragma once

// Challenges as other languages see them. A check is a loop of `grade` and `run_answer`, so that it can show progress.

#include "analysis/challenge/grade.hpp"
#include "api/as_json.hpp"

namespace mlp::api {

struct AnswerRequest {
  Given<ChallengeSpec> challenge;
  Given<ExperimentJson> answer;
  /// For `runAnswer`: which of the challenge's seeds.
  Given<Size> run{};
  /// For `grade`: what `runAnswer` has given so far.
  Given<std::vector<Metrics>> runs{};
};

inline Task open_challenge(const Given<ChallengeSpec>& challenge) {
  return describe(read_challenge(challenge.renamed("challenge")));
}

inline FirstRules first_rules(const Given<ExperimentJson>& start) { return mlp::first_rules(read_experiment(start)); }

/// The run that a check makes of the answer, on the answer's own seed, as the page shows it.
inline Experiment graded_part(const AnswerRequest& request) {
  const Challenge challenge = read_challenge(request.challenge);
  return as_shown(challenge, mlp::graded_part(challenge, read_experiment(request.answer)));
}

inline Metrics run_answer(const AnswerRequest& request) {
  const Challenge challenge = read_challenge(request.challenge);
  const Size run = request.run.count({}, 0, challenge.seeds.size() - 1);
  return mlp::run_answer(challenge, request.answer, run);
}

inline GradeSoFar grade(const AnswerRequest& request) {
  const Challenge challenge = read_challenge(request.challenge);
  std::vector<Metrics> runs;
  for (const Field& run : request.runs.items()) runs.push_back(metrics_from(run.json()));
  if (runs.size() > challenge.seeds.size()) request.runs.refuse({"there are more runs than seeds"});
  return mlp::grade(challenge, request.answer, runs);
}

}  // namespace mlp::api
