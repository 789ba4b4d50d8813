#pragma once

#include <magic_enum/magic_enum.hpp>

#include "analysis/boundary.hpp"
#include "experiment/experiment.hpp"

namespace mlp::api {

template <class Value, template <class...> class Template>
inline constexpr bool kIs = false;
template <class... Arguments, template <class...> class Template>
inline constexpr bool kIs<Template<Arguments...>, Template> = true;

template <class Value, class... Others>
inline constexpr bool kIsOneOf = (std::is_same_v<Value, Others> || ...);

template <class Value>
Json as_json(const Value& value);

inline void set_member(Json& json, const char* key, Json&& value) { json[key] = std::move(value); }

template <class Struct>
void add_members(Json& json, const Struct& value);

/// It is apart from `add_members` so that all structs with a member of this type share its code.
template <class Type>
void add_member(Json& json, const char* key, const Type& member) {
  if constexpr (kIs<Type, Omittable>) {
    if (member) add_member(json, key, *member);
  } else if constexpr (kIs<Type, Merged>) {
    add_members(json, static_cast<const Type::Base&>(member));
  } else {
    set_member(json, key, as_json(member));
  }
}

template <class Struct>
void add_members(Json& json, const Struct& value) {
  // An ordered object copies all of its members when it grows.
  json.get_ref<Json::object_t&>().reserve(json.size() + boost::pfr::tuple_size_v<Struct>);
  each_member(value, [&](const char* key, const auto& member) { add_member(json, key, member); });
}

/// Any result as JSON. `scripts/core-types.ts` gives each of these cases its TypeScript type.
template <class Value>
Json as_json(const Value& value) {
  if constexpr (kIsOneOf<Value, Json, bool, std::string, std::string_view>) {
    return value;
  } else if constexpr (std::is_arithmetic_v<Value>) {
    return static_cast<double>(value);
  } else if constexpr (std::is_enum_v<Value>) {
    return magic_enum::enum_name(value);
  } else if constexpr (kIsOneOf<Value, Experiment, Settings, Goal>) {
    return to_json(value);
  } else if constexpr (std::is_same_v<Value, std::vector<float>>) {
    return pack_floats(value);
  } else if constexpr (std::is_same_v<Value, std::vector<double>>) {
    return pack_list(value);
  } else if constexpr (std::is_same_v<Value, Table>) {
    return pack_table(value);
  } else if constexpr (kIs<Value, std::optional>) {
    return value ? as_json(*value) : Json();
  } else if constexpr (kIs<Value, std::variant>) {
    return std::visit([](const auto& held) { return as_json(held); }, value);
  } else if constexpr (requires { requires kIs<typename Value::value_type, std::pair>; }) {
    Json record = Json::object();
    for (const auto& [key, member] : value) record[key] = as_json(member);
    return record;
  } else if constexpr (std::ranges::range<Value>) {
    return list_of(value, as_json<typename Value::value_type>);
  } else {
    Json json = Json::object();
    add_members(json, value);
    return json;
  }
}

/// Reads back metrics that the core wrote itself.
inline Metrics metrics_from(const Json& json) {
  Metrics metrics;
  each_member(metrics, [&]<class Type>(const char* key, Type& member) {
    const Json& value = json.at(key);
    if constexpr (std::is_enum_v<Type>) {
      member = magic_enum::enum_cast<Type>(value.get<std::string>()).value_or(member);
    } else if (!value.is_null()) {
      member = static_cast<Type>(value.get<double>());
    }
  });
  return metrics;
}

}  // namespace mlp::api
