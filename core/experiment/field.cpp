#include "experiment/field.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/gap.hpp"

namespace mlp {
namespace {

constexpr Size kLongestQuote = 40;
/// Enough for the longest list of our own, which is that of the controls.
constexpr Size kShortestSeries = 4;

std::string shortened(std::string_view words) {
  if (words.size() <= kLongestQuote) return std::string(words);
  Size end = kLongestQuote;
  // Cut between UTF-8 characters.
  while (end > 0 && (static_cast<unsigned char>(words[end]) & 0xC0U) == 0x80U) --end;
  return text({words.substr(0, end), "…"});
}

std::string describe(const Json* value) {
  if (value == nullptr) return "nothing";
  if (value->is_number()) return number_text(value->get<double>());
  if (value->is_string()) return text({"\"", shortened(value->get_ref<const std::string&>()), "\""});
  if (value->is_boolean()) return value->get<bool>() ? "true" : "false";
  if (value->is_object()) return "an object";
  return value->is_null() ? "null" : "a list";
}

std::string joined(const Names& names) {
  std::string list;
  const auto stem = [&](Size i) { return names[i].substr(0, names[i].find_last_not_of("0123456789") + 1); };
  for (Size i = 0; i < names.size(); ++i) {
    list += text({i == 0 ? "" : ", ", names[i]});
    // A long series such as units1, units2, … is given by its ends.
    Size last = i;
    while (last + 1 < names.size() && stem(last + 1) == stem(i)) ++last;
    if (last - i >= kShortestSeries) list += text({" to ", names[i = last]});
  }
  return list;
}

bool fits_float(double number) { return std::abs(number) <= limits::kNumber; }

Size packed_columns(const Json& value) { return static_cast<Size>(value.get_binary().subtype()); }
Size packed_count(const Json& value) { return value.get_binary().size() / sizeof(double); }

}  // namespace

bool Field::is(std::string_view word) const {
  return present() && value_->is_string() && value_->get_ref<const std::string&>() == word;
}

void Field::refuse(std::initializer_list<Phrase> reason) const { throw Refusal(path_, text(reason)); }

void Field::expected(const std::string& what) const { refuse({"expected ", what, ", got ", describe(value_)}); }

Field Field::operator[](std::string_view key) const {
  const Json* member = nullptr;
  if (present()) {
    if (!value_->is_object()) expected("an object");
    if (const auto found = value_->find(key); found != value_->end()) member = &*found;
  }
  return {member, text({path_, path_.empty() ? "" : ".", shortened(key)})};
}

void Field::allow_only(const Names& keys) const {
  if (!present()) return;
  if (!value_->is_object()) expected("an object");
  for (const auto& member : value_->get_ref<const Json::object_t&>()) {
    if (std::ranges::find(keys, member.first) == keys.end()) {
      (*this)[member.first].refuse({"unknown key; allowed here: ", joined(keys)});
    }
  }
}

Field Field::place(Size index) const {
  const Json* item = present() && value_->is_array() ? &(*value_)[index] : nullptr;
  return {item, text({path_, "[", std::to_string(index), "]"})};
}

std::vector<Field> Field::items() const {
  std::vector<Field> result;
  if (!present()) return result;
  if (value_->is_binary()) refuse({"expected a list of something other than numbers"});
  for (Size index = 0, size = length(); index < size; ++index) result.push_back(place(index));
  return result;
}

bool Field::boolean(bool fallback) const {
  if (!present()) return fallback;
  if (!value_->is_boolean()) expected("true or false");
  return value_->get<bool>();
}

std::string Field::string(std::optional<std::string_view> fallback) const {
  if (!present() && fallback) return std::string(*fallback);
  if (!present() || !value_->is_string()) expected("text");
  return value_->get<std::string>();
}

double Field::number(std::optional<double> fallback, double min, double max) const {
  if (!present() && fallback) return *fallback;
  if (!present() || !value_->is_number() || !std::isfinite(value_->get<double>())) expected("a finite number");
  const auto number = value_->get<double>();
  if (!fits_float(number)) expected("a number that fits in float32 (within ±3.4e38)");
  if (number < min || number > max) {
    expected(max < limits::kNumber ? text({"a number from ", min, " to ", max}) : text({"a number of at least ", min}));
  }
  return number;
}

double Field::share_below_one(double fallback) const {
  const double share = number(fallback);
  if (share < 0 || share >= 1) expected("a number of at least 0 and below 1");
  return share;
}

std::int64_t Field::whole(std::optional<std::int64_t> fallback, std::int64_t min, std::int64_t max) const {
  if (!present() && fallback) return *fallback;
  const double number = present() && value_->is_number() ? value_->get<double>() : NAN;
  if (number != std::floor(number) || number < static_cast<double>(min) || number > static_cast<double>(max)) {
    expected(max < limits::kWhole || number > static_cast<double>(max)
                 ? text({"a whole number from ", min, " to ", max})
                 : text({"a whole number of at least ", min}));
  }
  return static_cast<std::int64_t>(number);
}

Size Field::count(std::optional<Size> fallback, Size min, Size max) const {
  return static_cast<Size>(whole(fallback, static_cast<std::int64_t>(min), static_cast<std::int64_t>(max)));
}

Size Field::one_of(const Names& names, std::string_view fallback) const {
  for (Size index = 0; index < names.size(); ++index) {
    if (present() ? is(names[index]) : names[index] == fallback) return index;
  }
  if (present() && value_->is_string()) refuse({"unknown ", describe(value_), "; choose from ", joined(names)});
  expected("one of " + joined(names));
}

std::vector<std::string> Field::strings() const {
  std::vector<std::string> result;
  for (const Field& item : items()) result.push_back(item.string());
  return result;
}

Size Field::length() const {
  if (present() && value_->is_binary()) return packed_count(*value_) / std::max<Size>(packed_columns(*value_), 1);
  if (!present() || !value_->is_array()) expected("a list");
  return value_->size();
}

void Field::copy_numbers(double* to, bool gaps) const {
  if (value_->is_array()) {
    for (Size index = 0; index < value_->size(); ++index) {
      const Json& item = (*value_)[index];
      const bool fits = item.is_number() && fits_float(item.get<double>());
      to[index] = fits ? item.get<double>() : gaps && item.is_null() ? kGap : place(index).number({});
    }
    return;
  }
  const Size columns = packed_columns(*value_);
  const Size count = packed_count(*value_);
  if (count > 0) std::memcpy(to, value_->get_binary().data(), count * sizeof(double));
  for (Size index = 0; index < count; ++index) {
    if (fits_float(to[index]) || (gaps && is_gap(to[index]))) continue;
    const Json number = is_gap(to[index]) ? Json() : Json(to[index]);
    const Field blamed = columns == 0 ? place(index) : place(index / columns).place(index % columns);
    to[index] = Field(number, blamed.path()).number({});
  }
}

std::vector<double> Field::numbers(bool gaps) const {
  std::vector<double> result(length());
  if (value_->is_binary() && packed_columns(*value_) != 0) place(0).refuse({"expected a number, got a list"});
  copy_numbers(result.data(), gaps);
  return result;
}

Table Field::table(std::optional<Size> columns, Size most_rows, Size most_cells, bool gaps) const {
  const Size rows = length();
  if (rows > most_rows) refuse({"has ", rows, " rows; the limit is ", most_rows});
  if (rows == 0) return zero_table(0, columns.value_or(0));

  const bool packed = value_->is_binary();
  const Size first_width = packed ? packed_columns(*value_) : place(0).length();
  if (packed && first_width == 0) place(0).refuse({"expected a list, got a number"});
  const Size width = columns.value_or(first_width);
  const auto check_width = [&](Size row, Size found) {
    if (found != width)
      place(row).refuse({"expected ", count_text(static_cast<double>(width), "number"), ", got ", found});
  };
  check_width(0, first_width);
  if (width > most_cells / rows) {
    refuse({"has ", static_cast<double>(rows) * static_cast<double>(width), " cells; the limit is ", most_cells});
  }

  Table result(Table::shape_type{rows, width});
  if (packed) {
    copy_numbers(result.data(), gaps);
    return result;
  }
  for (Size row = 0; row < rows; ++row) {
    const std::vector<double> values = place(row).numbers(gaps);
    check_width(row, values.size());
    std::ranges::copy(values, result.data() + row * width);
  }
  return result;
}

}  // namespace mlp
