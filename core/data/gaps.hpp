#pragma once

#include <span>

#include "base/gap.hpp"
#include "data/data_spec.hpp"

namespace mlp {

bool has_gaps(const Table& inputs);

/// Whether two tables have the same numbers, and their gaps in the same places.
bool are_equal(const Table& a, const Table& b);

/// The mean of each column over `rows`, passing over its gaps. It is 0 for a column with nothing but gaps there.
std::vector<double> column_means(const Examples& examples, std::span<const std::uint32_t> rows);

/// Puts each column's mean in its gaps.
Table filled(Table inputs, std::span<const double> means);

}  // namespace mlp
