#include "data/table/column.hpp"

#include <algorithm>
#include <cmath>

#include "data/table/number.hpp"
#include "data/table/words.hpp"

namespace mlp::table {
namespace {

/// A word in a column of numbers is a typo if there are this many numbers for each.
constexpr Size kNumbersPerTypo = 10;
/// But this many words among no more than kMostLevels values, such as "3+" among 0, 1 and 2, make it categorical.
constexpr Size kRecurringWords = 3, kMostLevels = 12;

/// The decimal marks that the numbers of a column have.
struct Marks {
  bool point = false, comma = false;
  /// The rows with a number such as 1,234 or 1.234, which has a reading under either mark.
  std::vector<Size> ambiguous;

  /// Nothing if neither mark was seen, or both were.
  [[nodiscard]] std::optional<char> only() const {
    return point == comma ? std::nullopt : std::optional(point ? '.' : ',');
  }
};

std::optional<double> read_number(std::string_view cell, Size row, Marks& marks) {
  const std::optional<double> with_point = parse_number(cell, '.');
  const Size last = cell.find_last_of(".,");
  if (last == std::string_view::npos) return with_point;
  // A point separates thousands only before exactly three digits, so most numbers need no second reading.
  const auto has_digit = [&](Size after) { return last + after < cell.size() && is_digit(cell[last + after]); };
  const bool only_point = cell[last] == '.' && (!has_digit(3) || has_digit(4)) && with_point;
  const std::optional<double> with_comma = only_point ? std::nullopt : parse_number(cell, ',');
  if (with_point && with_comma) {
    marks.ambiguous.push_back(row);
  } else if (with_point || with_comma) {
    (with_point ? marks.point : marks.comma) = true;
  }
  return with_point ? with_point : with_comma;
}

Size count_distinct(const Layout& layout, Size index) {
  Labels labels;
  for (const Row& row : layout.rows) {
    if (!is_missing(row[index]) && labels.add(row[index]) == kMostCategories) break;
  }
  return labels.size();
}

Size count_distinct(const std::vector<double>& numbers) {
  std::vector<double> seen;
  for (const double number : numbers) {
    if (!std::isnan(number) && std::ranges::find(seen, number) == seen.end()) seen.push_back(number);
    if (seen.size() > kMostCategories) break;
  }
  return seen.size();
}

bool holds_dates(const Layout& layout, Size index) {
  constexpr Size kSample = 50;
  Size seen = 0, dates = 0;
  for (const Row& row : layout.rows) {
    if (is_missing(row[index])) continue;
    dates += is_date(row[index]) ? 1 : 0;
    if (++seen == kSample) break;
  }
  return 2 * dates > seen;
}

/// How many of a column's cells are numbers, and how many are words that do not stand for a missing one.
struct Tally {
  Size numbers = 0, words = 0;
};

void read_cell(std::string_view cell, Size row, Column& column, Marks& marks, Tally& tally) {
  if (const std::optional<double> number = read_number(cell, row, marks)) {
    column.numbers[row] = *number;
    ++tally.numbers;
  } else if (is_missing(cell)) {
    ++column.missing;
  } else if (!is_missing_number(cell) && tally.words++ == 0) {
    column.first_word = row;
  }
}

void find_kind(const Layout& layout, Column& column, Tally tally) {
  const auto [numbers, words] = tally;
  const Size rows = layout.rows.size(), index = column.index;
  if (column.missing == rows) return;

  column.distinct = count_distinct(layout, index);
  const bool categorical = words >= kRecurringWords && column.distinct <= kMostLevels;
  const bool typos = words == 1 || (kNumbersPerTypo * words <= numbers && !categorical);
  if (numbers > words && (words == 0 || typos)) {
    column.kind = Kind::number;
    column.missing = rows - numbers - words;
  } else {
    column.kind = holds_dates(layout, index) ? Kind::date : Kind::text;
  }
}

void find_fault(const Layout& layout, Column& column) {
  const auto blame = [&](Size row, const char* what) {
    column.fault = text({place_text(layout.rows[row], column.name), in_quotes(layout.rows[row][column.index]), what});
  };
  const auto huge = std::ranges::find_if(column.numbers, [](double x) { return std::abs(x) > limits::kNumber; });
  if (column.kind == Kind::number && column.first_word) {
    blame(*column.first_word, " is not a number; correct it, or have it read as missing");
  } else if (huge != column.numbers.end()) {
    blame(static_cast<Size>(huge - column.numbers.begin()), " is too large; numbers must be within ±3.4e38");
  }
}

/// The mark that files with this separator usually have, given an ambiguous cell. Nothing if both are usual.
std::optional<char> usual_mark(char separator, std::string_view cell) {
  const bool has_comma = cell.find(',') != std::string_view::npos;
  if (separator == ';') return has_comma ? std::optional(',') : std::nullopt;
  return separator == ',' || !has_comma ? std::optional('.') : std::nullopt;
}

/// Reads numbers such as 1,234 by the mark of their own column, or else `file_mark`, or else the separator's usual one.
void read_ambiguous(const Layout& layout, char separator, const Marks& own, std::optional<char> file_mark,
                    Column& column, Columns& columns) {
  const Row& first = layout.rows[own.ambiguous.front()];
  const std::string_view cell = first[column.index];
  std::optional<char> mark = own.only() ? own.only() : file_mark;
  const bool guessed = !mark && !own.point;
  if (guessed) mark = usual_mark(separator, cell);
  if (!mark) {
    column.fault = text({place_text(first, column.name), in_quotes(cell),
                         " could have a decimal mark or a thousands separator; save the numbers without thousands "
                         "separators and with another count of decimals, or set the option decimal"});
    return;
  }
  for (const Size row : own.ambiguous) {
    if (mark == ',') column.numbers[row] = parse_number(layout.rows[row][column.index], ',').value_or(NAN);
  }
  if (column.kind != Kind::number) return;
  (mark == '.' ? columns.points : columns.commas) = true;
  if (guessed && cell.find(',') != std::string_view::npos) {
    columns.guess = text({"In ", in_quotes(cell), " on line ", first.line, ", the comma is taken to ",
                          mark == ',' ? "be a decimal mark." : "separate thousands."});
  }
}

}  // namespace

std::string place_text(const Row& row, std::string_view column) {
  return text({"line ", row.line, ", column ", in_quotes(column), ": "});
}

Columns read_columns(const Layout& layout, char separator, std::optional<char> decimal) {
  Columns columns;
  std::vector<Marks> marks(layout.names.size());
  std::vector<Tally> tallies(marks.size());
  for (const std::string& name : layout.names) {
    columns.all.push_back({.index = columns.all.size(), .name = name});
    columns.all.back().numbers.assign(layout.rows.size(), NAN);
  }
  // Row by row, as the cells lie in memory.
  for (Size row = 0; row < layout.rows.size(); ++row) {
    for (Size index = 0; index < marks.size(); ++index) {
      read_cell(layout.rows[row][index], row, columns.all[index], marks[index], tallies[index]);
    }
  }
  for (Size index = 0; index < marks.size(); ++index) {
    find_kind(layout, columns.all[index], tallies[index]);
    if (columns.all[index].kind != Kind::number) continue;
    columns.points |= marks[index].point;
    columns.commas |= marks[index].comma;
  }

  const std::optional<char> file_mark = decimal ? decimal : Marks{columns.points, columns.commas}.only();
  for (Column& column : columns.all) {
    const Marks& own = marks[column.index];
    if (!own.ambiguous.empty()) read_ambiguous(layout, separator, own, file_mark, column, columns);
    find_fault(layout, column);
    if (column.kind != Kind::number) continue;
    column.distinct = count_distinct(column.numbers);
    column.whole = std::ranges::all_of(column.numbers, [](double x) { return std::isnan(x) || x == std::floor(x); });
  }
  return columns;
}

}  // namespace mlp::table
