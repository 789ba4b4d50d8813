#include "api/challenge.hpp"

#include "analysis/challenge/grade.hpp"

namespace mlp::api {

Json open_challenge(const Field& challenge) { return describe(read_challenge(challenge.renamed("challenge"))); }

Json graded_part(const Field& request) {
  return to_json(mlp::graded_part(read_challenge(request["challenge"]), read_experiment(request["answer"])));
}

Json run_answer(const Field& request) {
  const Challenge challenge = read_challenge(request["challenge"]);
  const Size run = request["run"].count({}, 0, challenge.seeds.size() - 1);
  return to_json(mlp::run_answer(challenge, request["answer"], run));
}

Json grade(const Field& request) {
  const Challenge challenge = read_challenge(request["challenge"]);
  std::vector<Metrics> runs;
  for (const Field& run : request["runs"].items()) runs.push_back(metrics_from(run.json()));
  if (runs.size() > challenge.seeds.size()) request["runs"].refuse({"there are more runs than seeds"});
  return mlp::grade(challenge, request["answer"], runs);
}

}  // namespace mlp::api
