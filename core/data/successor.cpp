#include "data/successor.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "data/dataset.hpp"

namespace mlp {
namespace {

/// The same text for two rows with the same inputs and target.
std::string key_of(const Examples& examples, Size row) {
  const Size width = examples.inputs.shape(1);
  std::vector<double> numbers(width + 1, examples.targets[row]);
  std::copy_n(examples.inputs.data() + row * width, width, numbers.begin());
  // Adding zero turns −0 into 0, as saving it in JSON does.
  for (double& number : numbers) number += 0.0;
  std::string key(numbers.size() * sizeof(double), '\0');
  std::memcpy(key.data(), numbers.data(), key.size());
  return key;
}

/// Moves the rows that were trained on out of the test rows of `data`, and others in as far as there are any.
void keep_trained_rows_out_of_test(DataSpec& data, const Dataset& earlier, std::uint64_t seed) {
  // Rows may repeat, so each earlier training row accounts for just one equal row.
  std::unordered_map<std::string, Size> trained;
  for (const Size row : earlier.train().origin)
    ++trained.try_emplace(key_of(earlier.examples(), row), Size{0}).first->second;
  const std::vector<std::uint32_t> order = split_order(data, *data.table, seed);
  const Size wanted = data.test_count();
  std::vector<std::uint32_t> unseen;
  bool leaks = false;
  for (Size place = 0; place < order.size(); ++place) {
    const auto found = trained.find(key_of(*data.table, order[place]));
    if (found == trained.end() || found->second == 0) {
      unseen.push_back(order[place]);
    } else {
      --found->second;
      leaks = leaks || place >= data.count - wanted;
    }
  }
  if (!leaks) return;
  std::vector<Part> parts(data.count, Part::train);
  for (const Size row : std::span(unseen).last(std::min(wanted, unseen.size()))) parts[row] = Part::test;
  data.fix_split(std::move(parts));
}

}  // namespace

DataSpec successor(const DataSpec& trained, std::uint64_t seed, Examples examples) {
  // Rows are recognized by their true labels.
  DataSpec data = trained;
  data.label_noise = 0;
  const Dataset earlier(data, seed);
  data.label_noise = trained.label_noise;
  data.count = examples.targets.size();
  data.table = std::make_shared<Examples>(std::move(examples));
  data.bounds.clear();
  data.split.clear();
  // A table without the names of its classes counts them by its targets, which may now lack the last.
  if (data.classes > 0) data.names.classes = data.class_names();
  if (data.standardize) {
    data.scales = earlier.input_scales();
    if (data.classes == 0) data.scales.push_back(earlier.target_scale());
  }
  keep_trained_rows_out_of_test(data, earlier, seed);
  return data;
}

}  // namespace mlp
