// Changing bytes nearly always breaks JSON, so most mutations of JSON replace one of its values instead.

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

#include "api/as_json.hpp"
#include "api/catalog.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

using mlp::Json;

void gather(Json& json, std::vector<Json*>& nodes) {
  nodes.push_back(&json);
  if (!json.is_structured()) return;
  for (Json& child : json) gather(child, nodes);
}

/// Every name in the catalog, which are both values and keys, and the data kind that it leaves out.
std::vector<Json> catalog_names() {
  Json catalog = mlp::api::as_json(mlp::api::catalog());
  std::vector<Json*> nodes;
  gather(catalog, nodes);
  std::vector<Json> names{"table"};
  for (const Json* node : nodes) {
    if (node->contains("name")) names.push_back(node->at("name"));
  }
  return names;
}

void mutate(Json& json, std::minstd_rand& random) {
  static const std::vector<Json> kNames = catalog_names();
  static const Json kEdges = Json::parse(R"([0, -0.0, 1, 2, 3, -1, 0.5, 0.999, 13, 33, 1025, 1e-45, 1e-300, 1e9, 1e19,
    3.4e38, -3.4e38, 1e300, 4294967296, 9007199254740991, true, false, null, "", [], {}])");
  const auto any_of = [&](const auto& items) -> const auto& { return items[random() % items.size()]; };

  std::vector<Json*> nodes;
  gather(json, nodes);
  Json& node = *any_of(nodes);
  const Json other = *any_of(nodes);
  const bool grows = random() % 2 == 0;
  if (random() % 16 == 0) {
    node = other;
  } else if (node.is_structured() && !node.empty() && !grows) {
    node.erase(std::next(node.begin(), static_cast<std::ptrdiff_t>(random() % node.size())));
  } else if (node.is_object()) {
    node[any_of(kNames).get<std::string>()] = any_of(kEdges);
  } else if (node.is_array()) {
    node.push_back(Json(node.empty() ? other : any_of(node)));
  } else {
    node = node.is_string() ? any_of(kNames) : any_of(kEdges);
  }
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  std::minstd_rand random(seed);
  Json json = Json::parse(data, data + size, nullptr, false);
  if (json.is_discarded() || random() % 8 == 0) return LLVMFuzzerMutate(data, size, most);
  mutate(json, random);
  const std::string mutated = json.dump();
  if (mutated.size() > most) return size;
  std::ranges::copy(mutated, data);
  return mutated.size();
}
