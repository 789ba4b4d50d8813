#include "data/successor.hpp"

#include <algorithm>
#include <unordered_map>

#include "data/dataset.hpp"
#include "data/gaps.hpp"

namespace mlp {
namespace {

/// Moves the rows that were trained on out of the test rows of `data`. Unless the table has a split of its own, others
/// take their place as far as there are any.
void keep_trained_rows_out_of_test(DataSpec& data, const Examples& earlier, const Subset& trained_on,
                                   std::uint64_t seed) {
  // Where rows repeat by nature, each earlier training row accounts for just one equal row.
  std::unordered_map<std::uint64_t, std::uint32_t> trained;
  for (const Size row : trained_on.origin) ++trained.try_emplace(row_key(earlier, row), 0U).first->second;
  const Split split = split_rows(data, *data.table, seed);
  std::vector<Part> parts = data.split.empty() ? std::vector(data.count, Part::train) : data.split;
  std::vector<std::uint32_t> unseen;
  bool leaks = false;
  for (const auto* part : {&split.train, &split.validation, &split.test}) {
    for (const std::uint32_t row : *part) {
      std::uint32_t& copies = trained.try_emplace(row_key(*data.table, row), 0U).first->second;
      if (copies == 0) {
        unseen.push_back(row);
        continue;
      }
      if (!data.group_copies) --copies;
      if (part == &split.test) parts[row] = Part::train;
      leaks = leaks || part == &split.test;
    }
  }
  if (!leaks) return;
  if (data.split.empty()) {
    Size first = unseen.size() - std::min(split.test.size(), unseen.size());
    // Copies lie side by side here, so only the first group can be cut in two.
    while (data.group_copies && first > 0 && first < unseen.size() &&
           row_key(*data.table, unseen[first - 1]) == row_key(*data.table, unseen[first])) {
      ++first;
    }
    for (const Size row : std::span(unseen).subspan(first)) parts[row] = Part::test;
  }
  data.fix_split(std::move(parts));
}

}  // namespace

DataSpec successor(const DataSpec& trained, std::uint64_t seed, Examples examples, const Sampling& sampling) {
  DataSpec data = trained;
  // Gaps count as the means that the network was trained with, even where it is given its inputs unscaled.
  const bool keeps_scales = data.standardize || has_gaps(examples.inputs);
  data.standardize = keeps_scales;
  const Dataset earlier(data, seed);
  data.standardize = trained.standardize;
  data.count = examples.targets.size();
  data.table = std::make_shared<Examples>(std::move(examples));
  data.bounds.clear();
  data.split.clear();
  if (!sampling.split.empty()) data.fix_split(sampling.split);
  data.group_copies = sampling.group_copies;
  // A table without the names of its classes counts them by its targets, which may now lack the last.
  if (data.classes > 0) data.names.classes = data.class_names();
  if (keeps_scales) {
    data.scales = earlier.input_scales();
    if (data.classes == 0) data.scales.push_back(earlier.target_scale());
  }
  // Rows are recognized as the table has them, with their gaps and their true labels.
  keep_trained_rows_out_of_test(data, trained.table ? *trained.table : earlier.examples(), earlier.train(), seed);
  return data;
}

}  // namespace mlp
