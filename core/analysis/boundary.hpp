#pragma once

// The parts of the structs that cross to JavaScript. A struct's members are the object's keys, and its `///` comments
// are published with its TypeScript type. In a request, a member with an initializer may be left out.

#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>
#include <variant>

#include "experiment/field.hpp"

namespace mlp {

/// A member whose key is left out when it is empty. An empty std::optional is null instead.
template <class Value>
struct Omittable : std::optional<Value> {
  using std::optional<Value>::optional;
};

/// A member whose own members stand directly in the object that holds it.
template <class Struct>
struct Merged : Struct {
  using Base = Struct;
};

/// An object whose keys are known only at run time, in order.
template <class Key, class Value>
using Record = std::vector<std::pair<Key, Value>>;

/// A caller's value that should be a `Value`. The function that uses it checks it, because what is allowed depends on
/// the network or the data.
template <class Value>
struct Given : Field {};

/// A caller's whole number from `Least` to `Most`.
template <Size Least, Size Most>
struct Count {
  Size value;
  operator Size() const { return value; }
};

inline std::optional<double> if_finite(double value) {
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

// Parts of an experiment in the form that users write. `bindings/src/types/experiment.ts` has their types.
using ExperimentJson = Json;
using ChangeJson = Json;
using LayerJson = Json;

/// The key of a struct's member: `tile_side` is "tileSide", and `default_` is "default".
template <class Struct, Size Index>
inline constexpr auto kKey = [] {
  constexpr std::string_view kName = boost::pfr::get_name<Index, Struct>();
  std::array<char, kName.size() + 1> key{};
  Size length = 0;
  char previous = 0;
  for (const char letter : kName) {
    if (letter != '_') key[length++] = previous == '_' ? static_cast<char>(letter - 'a' + 'A') : letter;
    previous = letter;
  }
  return key;
}();

/// Calls visit(key, member) for each member of a struct.
template <class Struct, class Visit>
void each_member(Struct&& value, Visit visit) {
  boost::pfr::for_each_field(
      value, [&](auto& member, auto index) { visit(kKey<std::remove_cvref_t<Struct>, index>.data(), member); });
}

// A missing value leaves a member at its default.
inline void read_member(const Field& field, Field& member) { member = field; }
inline void read_member(const Field& field, bool& member) { member = field.boolean(member); }
inline void read_member(const Field& field, double& member) { member = field.number(member); }
inline void read_member(const Field& field, std::vector<std::string>& member) { member = field.strings(); }
template <Size Least, Size Most>
void read_member(const Field& field, Count<Least, Most>& member) {
  member.value = field.count(member.value, Least, Most);
}

/// It is apart from `read_request` so that all requests with a member of this type share its code.
template <class Type>
void read_key(const Field& object, const char* key, Type& member, Names& known) {
  read_member(object[key], member);
  known.emplace_back(key);
}

/// A request from a caller's object. A key that is not one of its members is refused.
template <class Request>
Request read_request(const Field& field) {
  Request request{};
  if constexpr (std::derived_from<Request, Field>) {
    read_member(field, request);
  } else {
    Names keys;
    each_member(request, [&](const char* key, auto& member) { read_key(field, key, member, keys); });
    field.allow_only(keys);
  }
  return request;
}

}  // namespace mlp
