#pragma once

#include <vector>

#include "data/generators.hpp"

namespace mlp {

/// Wilson's 95% interval for a share.
Interval wilson_interval(Size hits, Size trials);

/// Interpolates between the sorted values, of which there must be one. Infinite values may be among them.
double quantile(const std::vector<double>& sorted, double share);

/// The exact two-sided p-value that wins and losses are equally likely. On paired yes-or-no results, with the
/// ties left out, this is McNemar's test.
double sign_test(Size wins, Size losses);

}  // namespace mlp
