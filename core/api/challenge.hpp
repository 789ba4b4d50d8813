#pragma once

#include "experiment/field.hpp"

// Challenges as other languages see them. A check is a loop of `grade` and `run_answer`, so that it can show progress.

namespace mlp::api {

/// A challenge → what a page needs to set it.
Json open_challenge(const Field& challenge);

/// { challenge, answer } → the run that a check makes of the answer, on the answer's own seed.
Json graded_part(const Field& request);

/// { challenge, answer, run } → the metrics of the answer on that one of the challenge's seeds.
Json run_answer(const Field& request);

/// { challenge, answer, runs: what `run_answer` has given so far } → the grade.
Json grade(const Field& request);

}  // namespace mlp::api
