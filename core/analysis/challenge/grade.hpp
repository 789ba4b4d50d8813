#pragma once

#include "analysis/challenge/challenge.hpp"

namespace mlp {

/// What is graded of an answer: the settings that it ends with, from epoch 0, with the challenge's goal if the
/// answer's own figures can tell when that is met.
Experiment graded_part(const Challenge& challenge, const Experiment& answer);

/// Trains an answer on one of the challenge's seeds.
Metrics run_answer(const Challenge& challenge, const Field& answer, Size seed_index);

/// Each condition with its result, given the runs of the first seeds. It is `done` once no run is left to make.
Json grade(const Challenge& challenge, const Field& answer, std::span<const Metrics> runs);

}  // namespace mlp
