#pragma once

#include "analysis/comparison/plan.hpp"

namespace mlp {

/// By run number; empty where a run has not finished.
using Outcomes = std::vector<std::optional<Outcome>>;

/// The statistics of the runs that have finished, with each run's metrics if `with_runs`.
Json summarize(const Plan& plan, const Outcomes& outcomes, bool with_runs);

/// { clear, best, sentence }, from paired tests on the seeds that both sides of each pair have finished.
Json reach_verdict(const Plan& plan, const Outcomes& outcomes);

/// A goal that a network which fits this data as well as it can be fitted would meet.
Goal suggest_goal(const Experiment& experiment);

/// The loss by which runs without a goal are judged: on test rows if there are any, and infinite if it diverged.
double final_loss(const Metrics& metrics);

}  // namespace mlp
