#include "data/data_spec.hpp"

#include <algorithm>
#include <cmath>

namespace mlp {

Table Examples::rows(std::span<const std::uint32_t> order) const {
  const Size columns = inputs.shape(1);
  Table chosen = zero_table(order.size(), columns);
  for (Size row = 0; row < order.size(); ++row) {
    for (Size column = 0; column < columns; ++column) chosen(row, column) = input(order[row], column);
  }
  return chosen;
}

Size DataSpec::test_count() const { return static_cast<Size>(std::round(static_cast<double>(count) * test_fraction)); }

Size DataSpec::validation_count() const {
  return static_cast<Size>(std::round(static_cast<double>(count) * validation_fraction));
}

bool DataSpec::splits_validation() const { return std::ranges::find(split, Part::validation) != split.end(); }

std::vector<std::string> DataSpec::class_names() const {
  std::vector<std::string> result = names.classes.value_or(std::vector<std::string>());
  while (result.size() < classes) result.push_back(std::to_string(result.size()));
  return result;
}

void DataSpec::fix_split(std::vector<Part> parts) {
  split = std::move(parts);
  const auto share = [&](Part part) {
    return static_cast<double>(std::ranges::count(split, part)) / static_cast<double>(count);
  };
  test_fraction = share(Part::test);
  if (splits_validation()) validation_fraction = share(Part::validation);
}

}  // namespace mlp
