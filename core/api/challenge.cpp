#include "api/challenge.hpp"

#include "api/as_json.hpp"

namespace mlp::api {

Task open_challenge(const Given<ChallengeSpec>& challenge) {
  return describe(read_challenge(challenge.renamed("challenge")));
}

Experiment graded_part(const AnswerRequest& request) {
  return mlp::graded_part(read_challenge(request.challenge), read_experiment(request.answer));
}

Metrics run_answer(const AnswerRunRequest& request) {
  const Challenge challenge = read_challenge(request.challenge);
  const Size run = request.run.count({}, 0, challenge.seeds.size() - 1);
  return mlp::run_answer(challenge, request.answer, run);
}

GradeSoFar grade(const GradeRequest& request) {
  const Challenge challenge = read_challenge(request.challenge);
  std::vector<Metrics> runs;
  for (const Field& run : request.runs.items()) runs.push_back(metrics_from(run.json()));
  if (runs.size() > challenge.seeds.size()) request.runs.refuse({"there are more runs than seeds"});
  return mlp::grade(challenge, request.answer, runs);
}

}  // namespace mlp::api
