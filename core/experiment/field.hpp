#pragma once

#include <magic_enum/magic_enum.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "experiment/json.hpp"

namespace mlp {

using Names = std::vector<std::string_view>;

/// A value in users' input, or the place where one is missing. Every reader either returns what was asked for
/// or throws a Refusal that says what is wrong and what is allowed.
class Field {
 public:
  Field() = default;
  explicit Field(const Json& value, std::string path = "") : value_(&value), path_(std::move(path)) {}

  [[nodiscard]] bool present() const { return value_ != nullptr; }
  [[nodiscard]] const Json& json() const { return *value_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  /// The same value, with paths that start from `path`.
  [[nodiscard]] Field renamed(const char* path) const { return {value_, path}; }
  [[nodiscard]] bool is(std::string_view word) const;

  [[noreturn]] void refuse(std::initializer_list<Phrase> reason) const;
  [[noreturn]] void expected(const std::string& what) const;

  /// A member of an object. A missing object has only missing members.
  Field operator[](std::string_view key) const;
  void allow_only(const Names& keys) const;
  /// How many items a list has.
  [[nodiscard]] Size length() const;
  /// The items of a list; none if it is missing.
  [[nodiscard]] std::vector<Field> items() const;

  // A missing value reads as the fallback, and is refused where there is none.
  [[nodiscard]] bool boolean(bool fallback) const;
  [[nodiscard]] std::string string(std::optional<std::string_view> fallback = {}) const;
  [[nodiscard]] double number(std::optional<double> fallback, double min = -limits::kNumber,
                              double max = limits::kNumber) const;
  /// From 0 up to, but not including, 1.
  [[nodiscard]] double share_below_one(double fallback) const;
  [[nodiscard]] std::int64_t whole(std::optional<std::int64_t> fallback, std::int64_t min,
                                   std::int64_t max = limits::kWhole) const;
  [[nodiscard]] Size count(std::optional<Size> fallback, Size min, Size max) const;
  [[nodiscard]] Size one_of(const Names& names, std::string_view fallback = {}) const;

  /// The value of an enum that this field names.
  template <class Enum>
  [[nodiscard]] Enum choice(Enum fallback) const {
    constexpr auto kNames = magic_enum::enum_names<Enum>();
    return magic_enum::enum_value<Enum>(one_of({kNames.begin(), kNames.end()}, magic_enum::enum_name(fallback)));
  }

  /// The entry of a registry that this field names.
  template <class Entry>
  [[nodiscard]] const Entry& entry(std::span<const Entry> registry, std::string_view fallback = {}) const {
    Names names;
    for (const Entry& entry : registry) names.push_back(entry.name);
    return registry[one_of(names, fallback)];
  }

  [[nodiscard]] std::vector<std::string> strings() const;
  [[nodiscard]] std::vector<double> numbers(bool gaps = false) const;
  /// A list of rows of numbers, `columns` wide if that is given and otherwise as wide as the first. With `gaps`, a
  /// null reads as kGap.
  [[nodiscard]] Table table(std::optional<Size> columns, Size most_rows, Size most_cells, bool gaps = false) const;
  /// The place of one item of a list of numbers, to blame it.
  [[nodiscard]] Field place(Size index) const;

 private:
  Field(const Json* value, std::string path) : value_(value), path_(std::move(path)) {}

  void copy_numbers(double* to, bool gaps) const;

  const Json* value_ = nullptr;
  std::string path_;
};

}  // namespace mlp
