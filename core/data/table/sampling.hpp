#pragma once

#include "data/split.hpp"
#include "data/table/examples.hpp"

namespace mlp::table {

/// Takes the split from the column that marks one, unless the user has chosen that column's role. Keeps copies of a
/// row together, unless the inputs have so few values that rows repeat by nature.
Sampling plan_sampling(Contents& contents, const Encoded& encoded, const Choices& choices);

}  // namespace mlp::table
