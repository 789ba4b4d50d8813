#include "data/gaps.hpp"

#include <algorithm>

namespace mlp {

bool has_gaps(const Table& inputs) { return std::ranges::any_of(inputs.storage(), is_gap); }

bool are_equal(const Table& a, const Table& b) {
  const auto same = [](double x, double y) { return x == y || (is_gap(x) && is_gap(y)); };
  return a.shape() == b.shape() && std::ranges::equal(a.storage(), b.storage(), same);
}

std::vector<double> column_means(const Examples& examples, std::span<const std::uint32_t> rows) {
  const Size columns = examples.inputs.shape(1);
  std::vector<double> means(columns), counts(columns);
  for (const std::uint32_t row : rows) {
    for (Size column = 0; column < columns; ++column) {
      const double value = examples.input(row, column);
      // A running mean is exact for a constant column, which would otherwise get a deviation from its rounding.
      if (!is_gap(value)) means[column] += (value - means[column]) / ++counts[column];
    }
  }
  return means;
}

Table filled(Table inputs, std::span<const double> means) {
  double* values = inputs.data();
  for (Size at = 0, size = inputs.size(); at < size; ++at) {
    if (is_gap(values[at])) values[at] = means[at % means.size()];
  }
  return inputs;
}

}  // namespace mlp
