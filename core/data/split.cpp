#include "data/split.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <unordered_map>

namespace mlp {
namespace {

using Order = std::vector<std::uint32_t>;

/// Reorders shuffled rows so that every stretch has the classes in their shares: the k-th of a class's n rows
/// goes to (k + ½) / n of the way along. Its first row goes to the front, so that training sees every class.
void spread_classes(Order& order, const std::vector<double>& targets, Size classes) {
  std::vector<Order> by_class(classes);
  for (const std::uint32_t row : order) by_class[static_cast<Size>(targets[row])].push_back(row);
  std::vector<Size> taken(classes);
  std::vector<double> position(classes);
  for (Size label = 0; label < classes; ++label) position[label] = by_class[label].empty() ? HUGE_VAL : 0;
  for (std::uint32_t& row : order) {
    const auto label = static_cast<Size>(std::ranges::min_element(position) - position.begin());
    row = by_class[label][taken[label]++];
    position[label] = (static_cast<double>(taken[label]) + 0.5) / static_cast<double>(by_class[label].size());
  }
}

Order shuffled(const Order& rows, const DataSpec& data, const Examples& examples, std::uint64_t seed) {
  Order order(rows.size());
  Random(seed, Stream::split).permute(order);
  for (std::uint32_t& place : order) place = rows[place];
  if (data.table && data.classes > 0) spread_classes(order, examples.targets, data.classes);
  return order;
}

/// Moves about `wanted` rows into `part`, in whole groups from the end of `order`, and at least one group.
void draw_groups(std::span<const std::uint32_t> order, std::vector<Order>& groups, Size wanted, Order& part) {
  const auto take = [&](Order& group) {
    part.insert(part.end(), group.begin(), group.end());
    group.clear();
  };
  for (Size place = order.size(); place-- > 0;) {
    if (part.size() + groups[order[place]].size() <= wanted) take(groups[order[place]]);
  }
  for (Size place = order.size(); place-- > 0 && wanted > 0 && part.empty();) take(groups[order[place]]);
}

/// Draws from the training rows with each row's copies beside it. Nothing if too few rows differ to fill the parts.
std::optional<Split> split_groups(Split split, const DataSpec& data, const Examples& examples, std::uint64_t seed,
                                  Size test, Size validation) {
  const Order firsts = first_copies(examples);
  std::vector<Order> groups(data.count);
  Order order;
  for (const std::uint32_t row : split.train) {
    if (groups[firsts[row]].empty()) order.push_back(firsts[row]);
    groups[firsts[row]].push_back(row);
  }
  if (order.size() <= std::min<Size>(test, 1) + std::min<Size>(validation, 1)) return {};
  order = shuffled(order, data, examples, seed);
  // The groups at the front have the first row of each class, so they stay. The test rows leave one more for
  // validation.
  const Size spare = validation > 0 ? 1 : 0,
             front = std::clamp<Size>(data.classes, 1, order.size() - spare - (test > 0 ? 1 : 0));
  draw_groups(std::span(order).subspan(front + spare), groups, test, split.test);
  draw_groups(std::span(order).subspan(front), groups, validation, split.validation);
  split.train.clear();
  for (const std::uint32_t first : order)
    split.train.insert(split.train.end(), groups[first].begin(), groups[first].end());
  return split;
}

}  // namespace

Split split_rows(const DataSpec& data, const Examples& examples, std::uint64_t seed) {
  Split split;
  for (std::uint32_t row = 0; row < data.count; ++row) {
    const Part part = data.split.empty() ? Part::train : data.split[row];
    (part == Part::train ? split.train : part == Part::test ? split.test : split.validation).push_back(row);
  }
  // What `split` has not set aside is drawn from its training rows.
  const Size test = data.test_count() - split.test.size(),
             validation = data.validation_count() - split.validation.size();
  if (test + validation == 0 && (data.table || data.generator->fixed_rows > 0)) return split;
  if (data.group_copies) {
    if (std::optional<Split> grouped = split_groups(split, data, examples, seed, test, validation)) return *grouped;
  }
  // The digits come with test pictures of their own, which are the last.
  if (!data.is_digits()) split.train = shuffled(split.train, data, examples, seed);
  const auto draw = [&](Size count, Order& part) {
    part.insert(part.end(), split.train.end() - static_cast<std::ptrdiff_t>(count), split.train.end());
    split.train.resize(split.train.size() - count);
  };
  draw(test, split.test);
  draw(validation, split.validation);
  return split;
}

std::uint64_t row_key(const Examples& examples, Size row) {
  const Size width = examples.inputs.shape(1);
  std::uint64_t key = 0;
  for (Size at = 0; at <= width; ++at) {
    const double value = at < width ? examples.input(row, at) : examples.targets[row];
    // −0 counts as 0, which saving it in JSON turns it into. The mixing is SplitMix64's.
    key = (key ^ (value == 0 ? 0 : std::bit_cast<std::uint64_t>(value))) + 0x9E3779B97F4A7C15U;
    key = (key ^ (key >> 30U)) * 0xBF58476D1CE4E5B9U;
    key = (key ^ (key >> 27U)) * 0x94D049BB133111EBU;
    key ^= key >> 31U;
  }
  return key;
}

Order first_copies(const Examples& examples) {
  std::unordered_map<std::uint64_t, std::uint32_t> seen;
  Order firsts(examples.targets.size());
  for (std::uint32_t row = 0; row < firsts.size(); ++row)
    firsts[row] = seen.try_emplace(row_key(examples, row), row).first->second;
  return firsts;
}

}  // namespace mlp
