#include "data/table/column.hpp"

#include <algorithm>
#include <cmath>

#include "data/table/number.hpp"
#include "data/table/words.hpp"

namespace mlp::table {
namespace {

/// What the cells of a column say about its decimal mark.
struct Marks {
  bool point = false, comma = false;
  /// The rows with a number such as 1,234 or 1.234, which has a reading under either mark.
  std::vector<Size> open;

  /// Zero if there is no sign of either, or of both.
  [[nodiscard]] char only() const { return point == comma ? '\0' : point ? '.' : ','; }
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
    marks.open.push_back(row);
  } else if (with_point || with_comma) {
    (with_point ? marks.point : marks.comma) = true;
  }
  return with_point ? with_point : with_comma;
}

Size count_different(const Layout& layout, Size index) {
  Labels labels;
  for (const Row& row : layout.rows) {
    if (!is_missing(row[index]) && labels.add(row[index]) == kMostValues) break;
  }
  return labels.size();
}

Size count_different(const std::vector<double>& numbers) {
  std::vector<double> seen;
  for (const double number : numbers) {
    if (!std::isnan(number) && std::ranges::find(seen, number) == seen.end()) seen.push_back(number);
    if (seen.size() > kMostValues) break;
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

  column.different = count_different(layout, index);
  // A stray word among numbers is a slip. One that recurs among a few of them, such as "3+", is a label.
  const bool slips = numbers > words && (words == 1 || (10 * words <= numbers && (words < 3 || column.different > 12)));
  if (numbers > 0 && (words == 0 || slips)) {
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

/// The mark that files with this separator usually have, given a cell that could have either. Zero if both are usual.
char usual_mark(char separator, std::string_view cell) {
  const bool has_comma = cell.find(',') != std::string_view::npos;
  if (separator == ';') return has_comma ? ',' : '\0';
  return separator == ',' || !has_comma ? '.' : '\0';
}

}  // namespace

std::string place_text(const Row& row, std::string_view column) {
  return text({"line ", row.line, ", column ", in_quotes(column), ": "});
}

Columns read_columns(const Layout& layout, char separator, const Field& decimal) {
  const char chosen = decimal.present() ? ".,"[decimal.one_of({".", ","})] : '\0';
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
  Marks in_file;
  for (Size index = 0; index < marks.size(); ++index) {
    find_kind(layout, columns.all[index], tallies[index]);
    if (columns.all[index].kind != Kind::number) continue;
    columns.points = in_file.point = in_file.point || marks[index].point;
    columns.commas = in_file.comma = in_file.comma || marks[index].comma;
  }

  for (Column& column : columns.all) {
    const Marks& own = marks[column.index];
    if (!own.open.empty()) {
      const Row& first = layout.rows[own.open.front()];
      const std::string_view cell = first[column.index];
      char mark = own.only() != 0 ? own.only() : chosen != 0 ? chosen : in_file.only();
      const bool guessed = mark == 0 && !own.point;
      if (guessed) mark = usual_mark(separator, cell);
      if (mark == 0) {
        column.fault = text({place_text(first, column.name), in_quotes(cell),
                             " could have a decimal mark or a thousands separator; save the numbers without thousands "
                             "separators and with another count of decimals, or set the option decimal"});
      }
      for (const Size row : own.open) {
        if (mark == ',') column.numbers[row] = parse_number(layout.rows[row][column.index], mark).value_or(NAN);
      }
      if (column.kind == Kind::number && mark != 0) {
        (mark == '.' ? columns.points : columns.commas) = true;
        if (guessed && cell.find(',') != std::string_view::npos) {
          columns.guess = text({"In ", in_quotes(cell), " on line ", first.line, ", the comma is taken to ",
                                mark == ',' ? "be a decimal mark." : "separate thousands."});
        }
      }
    }
    find_fault(layout, column);
    if (column.kind != Kind::number) continue;
    column.different = count_different(column.numbers);
    column.whole = std::ranges::all_of(column.numbers, [](double x) { return std::isnan(x) || x == std::floor(x); });
  }
  return columns;
}

}  // namespace mlp::table
