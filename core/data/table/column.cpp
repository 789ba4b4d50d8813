#include "data/table/column.hpp"

#include <algorithm>
#include <cmath>

#include "base/refusal.hpp"
#include "data/table/dates.hpp"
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
  /// The largest size of a number that has no mark.
  double largest_plain = 0;

  /// Nothing if neither mark was seen, or both were.
  [[nodiscard]] std::optional<char> only() const {
    return point == comma ? std::nullopt : std::optional(point ? '.' : ',');
  }
};

std::optional<double> read_number(std::string_view cell, Size row, Marks& marks) {
  const std::optional<double> with_point = parse_number(cell, '.');
  const Size last = cell.find_last_of(".,");
  if (last == std::string_view::npos) {
    marks.largest_plain = std::max(marks.largest_plain, std::abs(with_point.value_or(0)));
    return with_point;
  }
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

/// Stops at one more than kMostCategories.
Labels labels_of(const Layout& layout, const Column& column) {
  Labels labels(column.exact);
  for (const Row& row : layout.rows) {
    if (!column.is_gap(row[column.index]) && labels.add(row[column.index]) == kMostCategories) break;
  }
  return labels;
}

/// The mark of a missing cell that would be one more of these labels: NA among codes in capitals, *** among ratings.
std::string_view odd_label_among(const Labels& labels) {
  if (labels.find("**") || labels.find("****")) return "***";
  Size pairs = 0;
  for (const std::string& name : labels.names()) {
    if (!std::ranges::all_of(name, is_upper) || name == "NO") return {};
    pairs += name.size() == 2 ? 1 : 0;
  }
  return pairs > 0 && 3 * pairs >= labels.size() ? "NA" : "";
}

/// Decides which cells of a column of text are the same label, and which are no label.
void settle_labels(const Layout& layout, Column& column, const Labels& labels, std::optional<Spellings> spellings) {
  column.variants = labels.variants();
  column.exact = !column.variants.empty() && (spellings ? spellings == Spellings::keep : labels.case_matters());
  const std::string_view odd = odd_label_among(labels);
  const auto is_odd = [&](const Row& row) { return !odd.empty() && row[column.index] == odd; };
  const auto odd_cells = static_cast<Size>(std::ranges::count_if(layout.rows, is_odd));
  if (odd_cells > 0) column.odd_label = odd;
  column.missing -= odd_cells;
  if (column.exact || odd_cells > 0) column.distinct = labels_of(layout, column).size();
}

Size count_distinct(const std::vector<double>& numbers) {
  std::vector<double> seen;
  for (const double number : numbers) {
    if (!std::isnan(number) && std::ranges::find(seen, number) == seen.end()) seen.push_back(number);
    if (seen.size() > kMostCategories) break;
  }
  return seen.size();
}

/// Also notes whether they can be counted in days.
bool holds_dates(const Layout& layout, Column& column) {
  constexpr Size kSample = 50;
  Size seen = 0, dates = 0, days = 0;
  for (const Row& row : layout.rows) {
    const std::string_view cell = row[column.index];
    if (is_missing(cell)) continue;
    dates += is_date(cell) ? 1 : 0;
    days += parse_date(cell, true) || parse_date(cell, false) ? 1 : 0;
    if (++seen == kSample) break;
  }
  column.has_days = 2 * days > seen;
  return column.has_days || 2 * dates > seen;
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

void find_kind(const Layout& layout, Column& column, Tally tally, std::optional<Spellings> spellings) {
  const auto [numbers, words] = tally;
  const Size rows = layout.rows.size();
  if (column.missing == rows) return;

  const Labels labels = labels_of(layout, column);
  column.distinct = labels.size();
  const bool categorical = words >= kRecurringWords && column.distinct <= kMostLevels;
  const bool typos = words == 1 || (kNumbersPerTypo * words <= numbers && !categorical);
  if (numbers > words && (words == 0 || typos)) {
    column.kind = Kind::number;
    column.missing = rows - numbers - words;
  } else {
    column.kind = holds_dates(layout, column) ? Kind::date : Kind::text;
    if (labels.size() <= kMostCategories) settle_labels(layout, column, labels, spellings);
  }
}

void find_fault(const Layout& layout, Column& column) {
  const auto blame = [&](Size row, const char* what) {
    column.fault = text({place_text(layout.rows[row], column.name), in_quotes(layout.rows[row][column.index]), what});
    column.remedy = {};
  };
  const auto huge = std::ranges::find_if(column.numbers, [](double x) { return std::abs(x) > limits::kNumber; });
  if (column.kind == Kind::number && column.first_word) {
    blame(*column.first_word, " is not a number; correct it, or have it read as missing");
  } else if (huge != column.numbers.end()) {
    blame(static_cast<Size>(huge - column.numbers.begin()), " is too large; numbers must be within ±3.4e38");
  }
}

/// The mark that files with this separator usually have, given an ambiguous cell. Nothing if both are usual.
std::optional<char> usual_mark(char separator, std::string_view cell, const Marks& own) {
  if (cell.find(',') != std::string_view::npos) {
    return separator == ';' ? std::optional(',') : separator == ',' ? std::optional('.') : std::nullopt;
  }
  // Measurements to three decimals all have them. A point that only some numbers have, as in 934 and 1.388, may well
  // separate thousands, and so may one in a price. A file with commas between its cells needs more of a hint.
  const bool may_be_grouped =
      own.largest_plain >= (separator == ',' ? 100 : 1) || (separator != ',' && has_currency(cell));
  return separator == ';' || may_be_grouped ? std::nullopt : std::optional('.');
}

/// Reads numbers such as 1,234 by the mark of their own column, or else `file_mark`, or else the separator's usual one.
void read_ambiguous(const Layout& layout, char separator, const Marks& own, std::optional<char> file_mark,
                    Column& column, Columns& columns) {
  const Row& first = layout.rows[own.ambiguous.front()];
  const std::string_view cell = first[column.index];
  std::optional<char> mark = own.only() ? own.only() : file_mark;
  const bool guessed = !mark && !own.point;
  if (guessed) mark = usual_mark(separator, cell, own);
  if (!mark) {
    column.fault = text({place_text(first, column.name), in_quotes(cell),
                         " could have a decimal mark or a thousands separator; choose the decimal mark"});
    column.remedy = "decimal";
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

Columns read_columns(const Layout& layout, char separator, std::optional<char> decimal,
                     std::optional<Spellings> spellings) {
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
    find_kind(layout, columns.all[index], tallies[index], spellings);
    if (columns.all[index].kind != Kind::number) continue;
    columns.points |= marks[index].point;
    columns.commas |= marks[index].comma;
  }

  const std::optional<char> shown_mark = Marks{columns.points, columns.commas}.only();
  const std::optional<char> file_mark = decimal ? decimal : shown_mark;
  for (Column& column : columns.all) {
    const Marks& own = marks[column.index];
    if (!own.ambiguous.empty()) read_ambiguous(layout, separator, own, file_mark, column, columns);
    column.mark_is_open = column.kind == Kind::number && !own.ambiguous.empty() && !own.only() &&
                          (decimal || !column.fault.empty() || (!shown_mark && !columns.guess.empty()));
    find_fault(layout, column);
    if (column.kind != Kind::number) continue;
    column.distinct = count_distinct(column.numbers);
    column.whole = std::ranges::all_of(column.numbers, [](double x) { return std::isnan(x) || x == std::floor(x); });
  }
  return columns;
}

bool Column::is_gap(std::string_view cell) const { return is_missing(cell) && (cell.empty() || cell != odd_label); }

void Column::refuse_fault() const { throw Refusal(std::string(remedy), fault); }

std::vector<double> read_days(const Layout& layout, const Column& column) {
  struct Reading {
    std::vector<double> days;
    const Row* failed = nullptr;
  };
  const auto read = [&](bool day_first) {
    Reading reading;
    for (const Row& row : layout.rows) {
      const std::optional<double> day = parse_date(row[column.index], day_first);
      if (!day && !is_missing_number(row[column.index])) return Reading{.failed = &row};
      reading.days.push_back(day.value_or(NAN));
    }
    return reading;
  };
  const Reading by_day = read(true), by_month = read(false);
  const auto blame = [&](const Row& row, const char* what) {
    refuse({place_text(row, column.name), in_quotes(row[column.index]), what, "; write dates as 2024-12-31"});
  };
  if (by_day.failed != nullptr && by_month.failed != nullptr)
    blame(*std::max(by_day.failed, by_month.failed), " is not a date");
  for (Size row = 0; row < std::min(by_day.days.size(), by_month.days.size()); ++row) {
    if (std::abs(by_day.days[row] - by_month.days[row]) > 0)
      blame(layout.rows[row], " could have the day or the month first");
  }
  return by_day.failed != nullptr ? by_month.days : by_day.days;
}

}  // namespace mlp::table
