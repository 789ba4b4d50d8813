#include "convert.hpp"

#include <unordered_map>

namespace mlp::bindings {
namespace {

using emscripten::val;

template <class Number>
val view_of(const Json::binary_t& bytes) {
  // NOLINTNEXTLINE(bugprone-casting-through-void): only JavaScript reads the bytes as numbers.
  const auto* numbers = static_cast<const Number*>(static_cast<const void*>(bytes.data()));
  return val(emscripten::typed_memory_view(bytes.size() / sizeof(Number), numbers));
}

/// Decoding a key costs more than setting it, and the core writes the same few again and again.
const val& key_of(const std::string& key) {
  static std::unordered_map<std::string, val> known;
  const auto found = known.find(key);
  return (found != known.end() ? found : known.emplace(key, val(key)).first)->second;
}

}  // namespace

Json from_js(const val& value) {
  // Looking a name up costs more than converting a small object.
  static const val kFloat64Array = val::global("Float64Array"), kKeysOf = val::global("Object")["keys"],
                   kLength("length");
  if (value.isNumber()) return value.as<double>();
  if (value.isString()) return value.as<std::string>();
  if (value.isTrue() || value.isFalse()) return value.isTrue();
  if (value.isNull() || value.isUndefined()) return {};
  if (value.isArray()) {
    Json list = Json::array();
    for (Size index = 0, length = value[kLength].as<Size>(); index < length; ++index)
      list.push_back(from_js(value[index]));
    return list;
  }
  if (value.instanceof(kFloat64Array)) {
    Json packed = Json::binary(std::vector<std::uint8_t>(value["byteLength"].as<Size>()), value["columns"].as<Size>());
    view_of<double>(packed.get_binary()).call<void>("set", value);
    return packed;
  }
  Json members = Json::object();
  // An object's keys differ, so they are appended without the search that would make this quadratic.
  Json::object_t::Container& entries = members.get_ref<Json::object_t&>();
  const val keys = kKeysOf(value);
  const Size length = keys[kLength].as<Size>();
  entries.reserve(length);
  for (Size index = 0; index < length; ++index)
    entries.emplace_back(keys[index].as<std::string>(), from_js(value[keys[index]]));
  return members;
}

val to_js(const Json& json) {
  if (json.is_number()) return val(json.get<double>());
  if (json.is_string()) return val(json.get_ref<const std::string&>());
  if (json.is_boolean()) return val(json.get<bool>());
  if (json.is_binary()) {
    const Json::binary_t& bytes = json.get_binary();
    if (!bytes.has_subtype()) return view_of<float>(bytes).call<val>("slice");
    val packed = view_of<double>(bytes).call<val>("slice");
    packed.set("columns", static_cast<Size>(bytes.subtype()));
    return packed;
  }
  if (json.is_array()) {
    val list = val::array();
    for (Size index = 0; index < json.size(); ++index) list.set(index, to_js(json[index]));
    return list;
  }
  if (json.is_null()) return val::null();
  val members = val::object();
  for (const auto& [key, member] : json.get_ref<const Json::object_t&>()) members.set(key_of(key), to_js(member));
  return members;
}

}  // namespace mlp::bindings
