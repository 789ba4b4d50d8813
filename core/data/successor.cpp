#include "data/successor.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <unordered_map>

#include "data/dataset.hpp"
#include "data/gaps.hpp"

namespace mlp {
namespace {

double short_key(const Examples& examples, Size row) { return static_cast<double>(row_key(examples, row) >> 16U); }

/// Gives `part` the last `count` of the rows, or as many as there are, and takes them off the list.
void hold_out(std::vector<std::uint32_t>& rows, Size count, Part part, const DataSpec& data, std::vector<Part>& parts) {
  Size first = rows.size() - std::min(count, rows.size());
  // Copies lie side by side here, so only the first group can be cut in two.
  while (data.group_copies && first > 0 && first < rows.size() &&
         row_key(*data.table, rows[first - 1]) == row_key(*data.table, rows[first])) {
    ++first;
  }
  for (const Size row : std::span(rows).subspan(first)) parts[row] = part;
  rows.resize(first);
}

/// Moves the rows that were trained on out of the validation and test rows of `data`. Where those are drawn at random,
/// other rows take their place as far as there are any.
void keep_seen_rows_in_training(DataSpec& data, std::span<const double> seen, std::uint64_t seed) {
  // Where rows repeat by nature, each earlier training row accounts for just one equal row.
  std::unordered_map<std::uint64_t, std::uint32_t> trained;
  const auto copies_of = [&](double key) -> std::uint32_t& {
    return trained.try_emplace(std::bit_cast<std::uint64_t>(key), 0U).first->second;
  };
  for (const double key : seen) ++copies_of(key);
  const Split split = split_rows(data, *data.table, seed);
  std::vector<Part> parts = data.split.empty() ? std::vector(data.count, Part::train) : data.split;
  std::vector<std::uint32_t> unseen;
  bool leaks = false;
  for (const auto* part : {&split.train, &split.validation, &split.test}) {
    for (const std::uint32_t row : *part) {
      std::uint32_t& copies = copies_of(short_key(*data.table, row));
      if (copies == 0) {
        if (parts[row] == Part::train) unseen.push_back(row);
        continue;
      }
      if (!data.group_copies) --copies;
      parts[row] = Part::train;
      leaks = leaks || part != &split.train;
    }
  }
  if (!leaks) return;
  if (data.split.empty()) hold_out(unseen, split.test.size(), Part::test, data, parts);
  if (!data.splits_validation()) hold_out(unseen, split.validation.size(), Part::validation, data, parts);
  data.fix_split(std::move(parts));
}

}  // namespace

std::vector<double> trained_rows(const DataSpec& trained, std::uint64_t seed, std::vector<double> earlier) {
  if (!trained.table) return {};
  // Rows are recognized as the table has them, with their gaps and their true labels.
  std::vector<double> latest, all;
  for (const Size row : split_rows(trained, *trained.table, seed).train)
    latest.push_back(short_key(*trained.table, row));
  std::ranges::sort(latest);
  std::ranges::sort(earlier);
  std::ranges::set_union(earlier, latest, std::back_inserter(all));
  return all;
}

DataSpec successor(const DataSpec& trained, std::uint64_t seed, std::span<const double> seen, Examples examples,
                   const Sampling& sampling) {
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
  keep_seen_rows_in_training(data, seen, seed);
  return data;
}

}  // namespace mlp
