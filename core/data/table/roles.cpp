#include "data/table/roles.hpp"

#include <algorithm>
#include <cmath>

#include "base/refusal.hpp"
#include "data/table/words.hpp"

namespace mlp::table {
namespace {

constexpr std::string_view kCounts = "counts up by one, like row numbers";
constexpr std::string_view kIdentifiers = "looks like IDs";
constexpr std::string_view kNotIds = "|acid|aid|bid|covid|fluid|grid|lipid|liquid|mid|paid|prepaid|solid|unpaid|";
/// A text column is an input by default if it has at most kFewValues values, and each comes twice on average.
/// With at most kVeryFewValues, one repeat is enough.
constexpr Size kFewValues = 32, kVeryFewValues = 5;
/// Fewer rows than these could count up by one, or look like IDs, by chance.
constexpr Size kFewestCountingRows = 5, kFewestIdRows = 20;
/// Row numbers in a first column may span this many times the rows, since some rows may have been filtered out.
constexpr double kWidestRowNumbers = 1.25;
/// Without a header, distinct numbers this large in the first of at least this many columns are taken for IDs.
constexpr double kLeastCode = 5000;
constexpr Size kFewestColumnsWithCode = 4;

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
  if (numbers.size() < kFewestCountingRows || !(column.index == 0 || numbers[0] == 0 || numbers[0] == 1)) return false;
  return std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; }) == numbers.end();
}

/// Whether whole numbers are all different and fill most of their range, as row numbers do after sorting or filtering.
bool are_scattered_row_numbers(const Column& column) {
  if (column.missing > 0 || column.first_word) return false;
  const auto [low, high] = std::ranges::minmax(column.numbers);
  const auto rows = static_cast<double>(column.numbers.size());
  if (high - low >= (column.index == 0 ? kWidestRowNumbers * rows : rows) || (column.index > 0 && low != 0 && low != 1))
    return false;
  std::vector<char> seen(static_cast<Size>(high - low) + 1);
  return std::ranges::all_of(column.numbers, [&](double x) { return seen[static_cast<Size>(x - low)]++ == 0; });
}

bool holds_identifiers(const Layout& layout, const Column& column) {
  const Size present = layout.rows.size() - column.missing;
  const bool all_distinct = column.distinct >= std::min(present, kMostCategories + 1);
  const std::string word = last_word(column.name);
  if (column.kind == Kind::number && !column.whole) return false;
  if (is_among(word, "|id|uuid|")) return true;
  if (all_distinct && is_among(folded(column.name), "|#|no|nr|index|idx|row|rownames|number|key|serial|unnamed: 0|")) {
    return true;
  }
  if (column.kind != Kind::number || !all_distinct) return false;
  // Written in one case, "PETID" has no last word to find.
  if (column.index == 0 &&
      (is_among(word, "|no|nr|number|code|") || (word.ends_with("id") && !is_among(word, kNotIds)))) {
    return true;
  }
  if (present < kFewestIdRows) return false;
  const auto is_long = [](double number) { return number >= kLeastCode; };
  const bool long_codes = column.index == 0 && layout.header_line == 0 &&
                          layout.names.size() >= kFewestColumnsWithCode && std::ranges::all_of(column.numbers, is_long);
  return long_codes || are_scattered_row_numbers(column);
}

bool marks_a_split(const Layout& layout, const Column& column) {
  return column.kind == Kind::text && std::ranges::all_of(layout.rows, [&](const Row& row) {
           return is_among(folded(row[column.index]), "|train|training|test|testing|val|valid|validation|");
         });
}

bool is_mostly_empty(const Column& column) { return 2 * column.missing >= column.numbers.size(); }

bool is_constant(const Column& column) {
  return column.distinct == 1 && !(column.kind == Kind::number && column.first_word);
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

  const bool repeats =
      2 * column.distinct <= present || (column.distinct <= kVeryFewValues && column.distinct < present);
  if (column.distinct <= kFewValues && (repeats || column.distinct == 2)) return "";
  if (is_mostly_numbers(column) && column.first_word) {
    const Row& row = layout.rows[*column.first_word];
    return text({"mixes numbers with text, such as ", in_quotes(row[column.index]), " on line ", row.line});
  }
  return "has too many different texts, like names or IDs";
}

/// The last column that has no chosen role and is neither mostly empty nor constant. If only the first column is so,
/// it would leave no input, so the last is kept, and a refusal says what is wrong with that one.
Size default_target(const std::vector<Column>& columns, const std::map<Size, RoleChoice>& roles) {
  Size last = columns.size() - 1;
  while (last > 0 && (columns[last].kind == Kind::empty || roles.contains(last))) --last;
  for (Size at = last; at > 0; --at) {
    if (!roles.contains(at) && !is_mostly_empty(columns[at]) && !is_constant(columns[at])) return at;
  }
  return last;
}

}  // namespace

std::string_view stray_word(const Layout& layout, const Column& column, Role role) {
  if (!column.first_word || role == (column.kind == Kind::number ? Role::ignored : Role::input)) return {};
  const std::string_view word = layout.rows[*column.first_word][column.index];
  if (column.kind == Kind::number) return word;
  // In a text column that is mostly numbers, a word that recurs may mark a gap. One that does not is a code or name.
  const auto uses = std::ranges::count_if(layout.rows, [&](const Row& row) { return row[column.index] == word; });
  return uses > 1 && is_mostly_numbers(column) ? word : std::string_view();
}

bool can_be_input(const Column& column) {
  return column.kind == Kind::number || (column.kind != Kind::empty && column.distinct <= kMostCategories);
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

Size choose_uses(const std::vector<Column>& columns, const Choices& choices, std::vector<Use>& uses) {
  const Size target = choices.target.value_or(default_target(columns, choices.roles));
  uses[target] = {Role::target};
  for (const auto& [index, choice] : choices.roles) {
    if (index == target) continue;
    if (choice.role == Role::ignored) {
      uses[index] = {Role::ignored, "was left out by choice"};
    } else if (can_be_input(columns[index])) {
      uses[index] = {Role::input};
    } else {
      throw Refusal(choice.path,
                    text({"column ", in_quotes(columns[index].name), " cannot be an input: it ", uses[index].reason}));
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
