#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <span>

#include "math/tensor.hpp"

namespace mlp {

using Json = nlohmann::ordered_json;

// Long runs of numbers travel as one binary node, because a node for each would cost more than training on them.
// A node of doubles stands for a list (subtype 0) or a list of lists (subtype: their length), and is accepted
// wherever those are. A node without a subtype holds floats, and reaches JavaScript as a Float32Array.

Json pack_list(std::span<const double> numbers);
Json pack_table(const Table& table);
Json pack_floats(std::span<const float> numbers);

/// A list or packed list that the core wrote itself.
std::vector<double> unchecked_numbers(const Json& list);

/// The members of an object, in order. Unlike Json's own braces, these never turn into a list.
struct Member {
  const char* key;
  Json value;
};
Json object(std::initializer_list<Member> members);

template <class Range, class Describe>
Json list_of(const Range& range, Describe describe) {
  Json list = Json::array();
  for (const auto& item : range) list.push_back(describe(item));
  return list;
}

}  // namespace mlp
