#include "data/table/roles.hpp"

#include <algorithm>
#include <cmath>

#include "data/table/words.hpp"

namespace mlp::table {
namespace {

constexpr std::string_view kCounts = "counts up by one, like row numbers";
constexpr std::string_view kIdentifiers = "looks like IDs";
constexpr std::string_view kNotIds = "|acid|aid|bid|covid|fluid|grid|lipid|liquid|mid|paid|prepaid|solid|unpaid|";
/// The most values of a text column that become inputs unasked.
constexpr Size kFewValues = 32;
/// Fewer rows than this could look like IDs by chance.
constexpr Size kTellingRows = 20;

/// The last word of a name such as "Passenger_ID" or "PassengerId", folded.
std::string last_word(std::string_view name) {
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  Size start = name.find_last_of(" _-") + 1;
  for (Size at = start + 1; at < name.size(); ++at) {
    if ((is_lower(name[at - 1]) && is_upper(name[at])) || name[at - 1] == '.') start = at;
  }
  return folded(name.substr(start));
}

bool counts_up(const Column& column) {
  const std::vector<double>& numbers = column.numbers;
  if (numbers.size() < 5 || !(column.index == 0 || numbers[0] == 0 || numbers[0] == 1)) return false;
  return std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; }) == numbers.end();
}

/// Whether whole numbers are all different and fill most of their range, as row numbers do after sorting or filtering.
bool are_scattered_row_numbers(const Column& column) {
  if (column.missing > 0 || column.first_word) return false;
  const auto [low, high] = std::ranges::minmax(column.numbers);
  const auto rows = static_cast<double>(column.numbers.size());
  if (high - low >= (column.index == 0 ? 1.25 * rows : rows) || (column.index > 0 && low != 0 && low != 1))
    return false;
  std::vector<char> seen(static_cast<Size>(high - low) + 1);
  return std::ranges::all_of(column.numbers, [&](double x) { return seen[static_cast<Size>(x - low)]++ == 0; });
}

bool holds_identifiers(const Layout& layout, const Column& column) {
  const Size present = layout.rows.size() - column.missing;
  const bool all_different = column.different >= std::min(present, kMostValues + 1);
  const std::string word = last_word(column.name);
  if (column.kind == Kind::number && !column.whole) return false;
  if (is_among(word, "|id|uuid|")) return true;
  if (all_different && is_among(folded(column.name), "|#|no|nr|index|idx|row|rownames|number|key|serial|unnamed: 0|")) {
    return true;
  }
  if (column.kind != Kind::number || !all_different) return false;
  // Written in one case, "PETID" has no last word to find.
  if (column.index == 0 &&
      (is_among(word, "|no|nr|number|code|") || (word.ends_with("id") && !is_among(word, kNotIds)))) {
    return true;
  }
  if (present < kTellingRows) return false;
  const auto is_long = [](double number) { return number >= 5000; };
  const bool long_codes = column.index == 0 && layout.header_line == 0 && layout.names.size() > 3 &&
                          std::ranges::all_of(column.numbers, is_long);
  return long_codes || are_scattered_row_numbers(column);
}

bool marks_a_split(const Layout& layout, const Column& column) {
  return column.kind == Kind::text && std::ranges::all_of(layout.rows, [&](const Row& row) {
           return is_among(folded(row[column.index]), "|train|training|test|testing|val|valid|validation|");
         });
}

bool is_mostly_empty(const Column& column) { return 2 * column.missing >= column.numbers.size(); }

bool is_constant(const Column& column) {
  return column.different == 1 && !(column.kind == Kind::number && column.first_word);
}

bool is_mostly_numbers(const Column& column) {
  const auto numbers = std::ranges::count_if(column.numbers, [](double x) { return !std::isnan(x); });
  return 2 * static_cast<Size>(numbers) >= column.numbers.size() - column.missing;
}

std::string reason_to_ignore(const Layout& layout, const Column& column) {
  const Size rows = layout.rows.size();
  const Size present = rows - column.missing;
  if (column.kind == Kind::empty) return "is empty";
  if (column.index == 0 && layout.unnamed_first && (column.kind != Kind::number || column.whole)) {
    return "has no name, like row names";
  }
  if (is_mostly_empty(column)) return text({"is empty in ", column.missing, " of ", rows, " rows"});
  if (is_constant(column)) return "is the same in every row";
  const bool date_as_number = column.whole && is_among(last_word(column.name), "|date|timestamp|datum|");
  if (column.kind == Kind::date || date_as_number) return "holds dates or times";
  if (is_among(last_word(column.name), "|id|") && holds_identifiers(layout, column)) return std::string(kIdentifiers);
  if (column.whole && counts_up(column)) return std::string(kCounts);
  if (holds_identifiers(layout, column)) return std::string(kIdentifiers);
  if (column.kind == Kind::number) return "";
  if (marks_a_split(layout, column)) return "marks rows for training or testing";

  const bool repeats = 2 * column.different <= present || (column.different <= 5 && column.different < present);
  if (column.different <= kFewValues && (repeats || column.different == 2)) return "";
  if (is_mostly_numbers(column) && column.first_word) {
    const Row& row = layout.rows[*column.first_word];
    return text({"mixes numbers with text, such as ", in_quotes(row[column.index]), " on line ", row.line});
  }
  return "has too many different texts, like names or IDs";
}

Size find_named(const Layout& layout, const Labels& names, const Field& blamed, const std::string& name) {
  if (const std::optional<Size> found = names.find(name)) return *found;
  // A command line and the keys of an object have only text to give an index in.
  Size index = 0;
  const bool digits = !name.empty() && name.size() < 9 && std::ranges::all_of(name, is_digit);
  for (const char digit : name) index = 10 * index + static_cast<Size>(digit - '0');
  if (digits && index < layout.names.size()) return index;

  constexpr Size kMostShown = 24;
  std::string choices;
  for (Size at = 0; at < std::min(layout.names.size(), kMostShown); ++at) choices += in_quotes(layout.names[at]) + ", ";
  blamed.refuse({"there is no column ", in_quotes(name), "; choose from ", choices,
                 layout.names.size() > kMostShown ? "… " : "", "or an index from 0 to ", layout.names.size() - 1});
}

/// What the option `roles` says of each column, if anything.
std::vector<Field> read_roles(const Layout& layout, const Labels& names, const Field& field) {
  std::vector<Field> roles;
  if (field.present() && field.json().is_array()) roles = field.items();
  if (roles.size() > names.size()) field.refuse({"has ", roles.size(), " entries for ", names.size(), " columns"});
  roles.resize(names.size());
  if (field.present() && !field.json().is_array()) {
    if (!field.json().is_object()) field.expected("an object or a list");
    for (const auto& member : field.json().get_ref<const Json::object_t&>()) {
      roles[find_named(layout, names, field, member.first)] = field[member.first];
    }
  }
  for (Field& role : roles) {
    if (role.present() && role.json().is_null()) role = Field();
    if (role.present()) std::ignore = role.one_of({"input", "ignored"});
  }
  return roles;
}

/// The last column with something to learn. The first is never reached by passing over others, as no input would be
/// left: the last is then kept, so that a refusal says what is wrong with it.
Size default_target(const std::vector<Column>& columns, const std::vector<Field>& roles) {
  Size last = columns.size() - 1;
  while (last > 0 && (columns[last].kind == Kind::empty || roles[last].present())) --last;
  for (Size at = last; at > 0; --at) {
    if (!roles[at].present() && !is_mostly_empty(columns[at]) && !is_constant(columns[at])) return at;
  }
  return last;
}

}  // namespace

std::string_view stray_word(const Layout& layout, const Column& column, Role role) {
  if (!column.first_word || role == (column.kind == Kind::number ? Role::ignored : Role::input)) return {};
  const std::string_view word = layout.rows[*column.first_word][column.index];
  if (column.kind == Kind::number) return word;
  // It takes a word that recurs to make text of a column of numbers. One that does not is a code or a name.
  const auto uses = std::ranges::count_if(layout.rows, [&](const Row& row) { return row[column.index] == word; });
  return uses > 1 && is_mostly_numbers(column) ? word : std::string_view();
}

bool can_be_input(const Column& column) {
  return column.kind == Kind::number || (column.kind != Kind::empty && column.different <= kMostValues);
}

std::vector<Use> default_uses(const Layout& layout, const std::vector<Column>& columns) {
  std::vector<Use> uses(columns.size());
  for (const Column& column : columns) {
    Use& use = uses[column.index];
    use.reason = reason_to_ignore(layout, column);
    if (!use.reason.empty()) use.role = Role::ignored;
  }
  return uses;
}

Size choose_uses(const Layout& layout, const std::vector<Column>& columns, const Field& options,
                 std::vector<Use>& uses) {
  const Labels names = Labels::exactly(layout.names);
  const std::vector<Field> roles = read_roles(layout, names, options["roles"]);

  Size target = columns.size() - 1;
  if (const Field field = options["target"]; !field.present()) {
    target = default_target(columns, roles);
  } else if (field.json().is_string()) {
    target = find_named(layout, names, field, field.string());
  } else {
    target = field.count({}, 0, target);
  }
  uses[target] = {Role::target};

  for (Size index = 0; index < columns.size(); ++index) {
    if (index == target || !roles[index].present()) continue;
    if (roles[index].is("ignored")) {
      uses[index] = {Role::ignored, "was left out by choice"};
    } else if (can_be_input(columns[index])) {
      uses[index] = {Role::input};
    } else {
      roles[index].refuse({"column ", in_quotes(columns[index].name), " cannot be an input: it ", uses[index].reason});
    }
  }
  // With nothing else to learn from, 1, 2, 3 … is the x of a curve.
  if (std::ranges::none_of(uses, [](const Use& use) { return use.role == Role::input; })) {
    const auto counting = std::ranges::find(uses, kCounts, &Use::reason);
    if (counting != uses.end()) *counting = {Role::input};
  }
  return target;
}

}  // namespace mlp::table
