#include "api/comparison.hpp"

#include "analysis/inspection/picture.hpp"

namespace mlp::api {

bool Comparison::advance(double run, double work) {
  if (!trainer_ || current_ != static_cast<Size>(run)) {
    current_ = static_cast<Size>(run);
    losses_.clear();
    trainer_.emplace(plan_.experiment_of(current_));
  }
  const auto allowed = static_cast<Work>(work);
  while (losses_.size() < plan_.checkpoints.size()) {
    if (!trainer_->advance(plan_.checkpoints[losses_.size()], allowed) || !trainer_->measure(allowed)) return false;
    const Metrics now = trainer_->metrics();
    losses_.push_back(now.status == Status::diverged ? kUnbounded : now.train_loss.value_or(kUnbounded));
  }
  return true;
}

Json Comparison::record(const Field& request) {
  if (!trainer_ || losses_.size() < plan_.checkpoints.size()) request.refuse({"no run has just ended"});
  Json json = object({{"run", current_}, {"metrics", to_json(trainer_->metrics())}, {"losses", pack_list(losses_)}});
  if (request["side"].present()) {
    const Plane plane(trainer_->experiment(), trainer_->dataset(), Field());
    json["surface"] = draw_surface(*trainer_, plane, request["side"].count({}, 2, 64), {});
    json["surface"]["margins"] = Json::array();
  }
  return json;
}

Json Comparison::add(const Field& record) {
  // A record is the core's own, and may hold losses beyond float32 that a Field would refuse.
  Outcome outcome{.metrics = metrics_from(record["metrics"].json()),
                  .losses = unchecked_numbers(record["losses"].json())};
  if (outcome.losses.size() != plan_.checkpoints.size()) record.refuse({"this record is of another comparison"});
  outcomes_[record["run"].count({}, 0, plan_.runs() - 1)] = std::move(outcome);
  return {};
}

Json Comparison::summary(const Field& request) { return summarize(plan_, outcomes_, request["runs"].boolean(true)); }

Json Comparison::experiment(const Field& run) {
  return to_json(plan_.experiment_of(run.count({}, 0, plan_.runs() - 1)));
}

}  // namespace mlp::api
