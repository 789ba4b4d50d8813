#include "data/table/roles.hpp"

#include <algorithm>
#include <cmath>

#include "base/refusal.hpp"
#include "data/table/words.hpp"

namespace mlp::table {
namespace {

constexpr std::string_view kCounts = "counts up by one, like row numbers";
constexpr std::string_view kInOrder =
    "follows the order of the rows, which are sorted by class, and so gives the answer away";
constexpr std::string_view kDates = "holds dates or times";
constexpr std::string_view kIdentifiers = "looks like IDs";
constexpr std::string_view kNotIds = "|acid|aid|bid|covid|fluid|grid|lipid|liquid|mid|paid|prepaid|solid|unpaid|";
/// A text column is an input by default if it has at most kFewValues values, and each comes twice on average.
/// With at most kVeryFewValues, one repeat is enough.
constexpr Size kFewValues = 32, kVeryFewValues = 5;
/// Fewer rows than these could count up by one, or look like IDs, by chance.
constexpr Size kFewestCountingRows = 5, kFewestIdRows = 20, kFewestSteps = 15;
/// Row numbers in a first column may span this many times the rows, since some rows may have been filtered out.
constexpr double kWidestRowNumbers = 1.25;
/// Without a header, distinct numbers this large in the first of at least this many columns are taken for IDs.
constexpr double kLeastCode = 5000;
constexpr Size kFewestColumnsWithCode = 4;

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
  if (is_among(word, "|id|uuid|identifier|")) return true;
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
  if (column.kind == Kind::date || date_as_number) return std::string(kDates);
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

/// Whether all rows of each class stand together.
bool is_sorted_by(const Layout& layout, const Column& target) {
  Labels labels(target.exact);
  for (const Row& row : layout.rows) {
    if (!target.is_gap(row[target.index]) && labels.add(row[target.index]) + 1 < labels.size()) return false;
  }
  return true;
}

/// Whether whole numbers only rise or only fall down the file, and change in most rows, as codes given out in turn do.
bool runs_one_way(const Column& column) {
  Size rises = 0, falls = 0;
  for (Size row = 1; row < column.numbers.size(); ++row) {
    rises += column.numbers[row] > column.numbers[row - 1] ? 1 : 0;
    falls += column.numbers[row] < column.numbers[row - 1] ? 1 : 0;
  }
  const Size steps = rises + falls;
  return column.whole && (rises == 0 || falls == 0) && steps >= kFewestSteps && 3 * steps >= column.numbers.size();
}

}  // namespace

std::optional<Part> part_named(std::string_view cell) {
  const std::string word = folded(cell);
  if (is_among(word, "|train|training|")) return Part::train;
  if (is_among(word, "|test|testing|")) return Part::test;
  return is_among(word, "|val|valid|validation|dev|") ? std::optional(Part::validation) : std::nullopt;
}

bool marks_a_split(const Layout& layout, const Column& column) {
  return column.kind == Kind::text &&
         std::ranges::all_of(layout.rows, [&](const Row& row) { return part_named(row[column.index]).has_value(); });
}

bool is_mostly_empty(const Column& column) { return 2 * column.missing >= column.numbers.size(); }

bool is_constant(const Column& column) {
  return column.distinct == 1 && !(column.kind == Kind::number && column.first_word);
}

bool is_mostly_numbers(const Column& column) {
  const auto numbers = std::ranges::count_if(column.numbers, [](double x) { return !std::isnan(x); });
  return 2 * static_cast<Size>(numbers) >= column.numbers.size() - column.missing;
}

std::string_view stray_word(const Layout& layout, const Column& column, Role role) {
  if (!column.odd_label.empty() && role != Role::ignored) return column.odd_label;
  if (!column.first_word || role == (column.kind == Kind::number ? Role::ignored : Role::input)) return {};
  const std::string_view word = layout.rows[*column.first_word][column.index];
  if (column.kind == Kind::number) return word;
  // In a text column that is mostly numbers, a word that recurs may mark a gap. One that does not is a code or name.
  const auto uses = std::ranges::count_if(layout.rows, [&](const Row& row) { return row[column.index] == word; });
  return uses > 1 && is_mostly_numbers(column) ? word : std::string_view();
}

bool can_be_input(const Column& column) {
  return column.kind == Kind::number || column.has_days ||
         (column.kind != Kind::empty && column.distinct <= kMostCategories);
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

bool names_rows(const Use& use) { return use.reason == kIdentifiers || use.reason == kDates; }

bool is_last_resort(const Column& column, const Use& use) {
  return use.reason == kCounts || use.reason == kInOrder || (use.reason == kDates && (column.has_days || column.whole));
}

void choose_uses(const Layout& layout, const std::vector<Column>& columns, Size target, bool classify,
                 const Choices& choices, std::vector<Use>& uses) {
  uses[target] = {Role::target};
  if (classify && is_sorted_by(layout, columns[target])) {
    for (const Column& column : columns) {
      if (uses[column.index].role == Role::input && runs_one_way(column))
        uses[column.index] = {Role::ignored, std::string(kInOrder)};
    }
  }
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
  if (std::ranges::count(uses, Role::input, &Use::role) > 0) return;
  const Column* best = nullptr;
  for (const Column& column : columns) {
    // Dates say more than the row numbers beside them.
    if (is_last_resort(column, uses[column.index]) && (best == nullptr || (column.has_days && !best->has_days)))
      best = &column;
  }
  if (best != nullptr) uses[best->index] = {Role::input};
}

}  // namespace mlp::table
