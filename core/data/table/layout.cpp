#include "data/table/layout.hpp"

#include <algorithm>

#include "data/table/header.hpp"
#include "data/table/number.hpp"
#include "data/table/words.hpp"

namespace mlp::table {
namespace {

Size count_numbers(const Row& row) {
  return static_cast<Size>(std::ranges::count_if(row.cells, [](auto cell) { return parse_number(cell).has_value(); }));
}

[[noreturn]] void refuse_length(const Row& row, Size width, std::string_view advice) {
  const Size size = row.size() > width ? row.extent() : row.size();
  refuse({"line ", row.line, " has ", count_text(static_cast<double>(size), "cell"), " where the other rows have ",
          width, "; ", advice});
}

[[noreturn]] void refuse_quote(Size line) {
  refuse(
      {"line ", line,
       ": a quote is never closed, or closes before the end of its cell; write \"\" for a quote inside a quoted cell"});
}

constexpr std::string_view kHeaderAdvice =
    "give each column one name and put quotes around cells that hold the separator, or start a title with #";

/// Where the rows of a sheet without a header begin.
Size first_row(const Sheet& sheet, const Pattern& pattern, bool keep_doubtful) {
  const auto is_row = [&](const Row& row) {
    if (pattern.is_comment(row)) return false;
    if (!pattern.fits(row)) return 2 * count_numbers(row) > row.filled() - (keep_doubtful ? 1 : 0);
    return row.filled() > 1 || count_numbers(row) > 0 || (pattern.width == 1 && keep_doubtful);
  };
  const auto found = std::ranges::find_if(sheet.rows, is_row);
  if (found != sheet.rows.begin() && found != sheet.rows.end() && sheet.separator != ' ') {
    // A header of the wrong length may mean that every row is split in the wrong places.
    const Row& above = *(found - 1);
    if (above.line + 1 == found->line && above.filled() > 1 && !pattern.is_comment(above)) {
      refuse_length(above, pattern.width, kHeaderAdvice);
    }
  }
  return static_cast<Size>(found - sheet.rows.begin());
}

/// A note or a row of totals, as found under a table.
bool is_footer(const Sheet& sheet, const Pattern& pattern, Size index) {
  const Row& row = sheet.rows[index];
  Size column = 0;
  while (column < row.size() && row[column].empty()) ++column;
  const auto starts_alike = [&](const Row& other) { return other[column] == row[column]; };
  if (parse_number(row[column]) || is_missing(row[column])) return false;
  if (std::ranges::any_of(std::span(sheet.rows).first(index), starts_alike)) return false;
  if (row.filled() == 1 && (pattern.width > 2 || !pattern.fits(row))) return true;
  if (!pattern.fits(row) && sheet.separator == ' ' && row.line > sheet.rows[index - 1].line + 1) return true;
  std::string word = folded(row[column]);
  if (word.ends_with(':')) word.pop_back();
  return is_among(word, "|total|totals|grand total|sum|mean|average|summe|gesamt|totale|totaal|");
}

bool is_rule(const Row& row) {
  return std::ranges::all_of(row.cells, [](std::string_view cell) {
    return cell.empty() || (cell.size() > 2 && cell.find_first_not_of("-=:+_") == std::string_view::npos);
  });
}

std::vector<std::string> unique_names(const std::vector<std::string_view>& given) {
  std::vector<std::string> names;
  std::unordered_map<std::string, Size> uses;
  for (const std::string_view cell : given) {
    const std::string base = cell.empty() ? "column " + std::to_string(names.size() + 1) : std::string(cell);
    Size& count = uses.try_emplace(base, Size{0}).first->second;
    std::string name = base;
    while (count++ > 0) {
      name = base + " (" + std::to_string(count) + ")";
      if (uses.try_emplace(name, Size{1}).second) break;
    }
    names.push_back(name);
  }
  return names;
}

/// False if the row has the wrong number of cells.
bool add_row(Layout& layout, const Row& row, const Pattern& pattern, char separator) {
  if (pattern.fits(row)) {
    layout.rows.push_back(row);
  } else if (separator == '\t' && row.filled() == pattern.width) {
    std::vector<std::string_view>& cells = layout.edited_rows.emplace_back(row.cells.begin(), row.cells.end());
    std::erase(cells, "");
    layout.rows.push_back({cells, row.line});
  } else {
    return false;
  }
  return true;
}

/// A few damaged rows are left out. More than that may mean that the whole file is split in the wrong places.
void check_damage(const Sheet& sheet, const Layout& layout, const Row& misshapen, Size width, bool keep_doubtful) {
  constexpr Size kRowsPerDamaged = 20;
  const std::vector<Size>& quotes = sheet.broken_quotes;
  const Size damaged = layout.misshapen.size() + quotes.size();
  const bool too_many = keep_doubtful || kRowsPerDamaged * damaged > layout.rows.size() + damaged;
  // A broken line above a table without a header may be its header.
  if (!quotes.empty() && (too_many || (layout.header_line == 0 && quotes[0] < layout.rows[0].line)))
    refuse_quote(quotes[0]);
  if (layout.misshapen.empty() || !too_many) return;
  refuse_length(misshapen, width,
                misshapen.size() > width ? "put quotes around a cell that holds the separator"
                                         : "write ? for a missing cell, or start a comment with #");
}

/// A header may be one name short if the first column holds R's row names (distinct, with no fractions), or holds
/// classes while the last holds numbers. Says whether it holds classes.
bool check_short_header(const Layout& layout, const Row& header) {
  Labels firsts;
  bool numbers = false, fractions = false, ends_in_numbers = true;
  for (const Row& row : layout.rows) {
    firsts.add(row[0]);
    const std::string_view last = row[layout.names.size() - 1];
    ends_in_numbers = ends_in_numbers && (is_missing_number(last) || parse_number(last));
    if (!parse_number(row[0])) continue;
    numbers = true;
    fractions = fractions || row[0].find_first_of(".,") != std::string_view::npos;
  }
  const bool classes = !numbers && ends_in_numbers && 2 * firsts.size() <= layout.rows.size();
  if (!classes && (fractions || firsts.size() < layout.rows.size()))
    refuse_length(header, layout.names.size(), kHeaderAdvice);
  return classes;
}

}  // namespace

Layout find_layout(const Sheet& sheet, const LayoutRequest& request) {
  if (sheet.rows.empty() && !sheet.broken_quotes.empty()) refuse_quote(sheet.broken_quotes[0]);
  if (sheet.rows.empty()) refuse({"the file is empty"});
  const Pattern pattern(sheet);
  const std::optional<Size> header =
      request.header == false ? std::nullopt : find_header(sheet, pattern, request.header == true, request.known);
  const Row names_row = header ? sheet.rows[*header] : Row();

  Size begin = header ? *header + 1 : first_row(sheet, pattern, request.keep_doubtful);
  Size end = sheet.rows.size();
  if (!request.keep_doubtful) {
    const auto is_units = [&](const Row& row) {
      const bool dashes = std::ranges::all_of(row.cells, [](auto cell) { return cell.empty() || cell == "-"; });
      return dashes || (pattern.tally(row).numbers == 0 && pattern.tally(row).words > 0);
    };
    if (header && begin < end && is_units(sheet.rows[begin])) ++begin;
    constexpr Size kFooterLines = 20;
    while (end > begin + 1 && sheet.rows.size() - end < kFooterLines && is_footer(sheet, pattern, end - 1)) --end;
  }

  const auto is_header_again = [&](Size index) {
    return index < end && std::ranges::equal(sheet.rows[index].cells, names_row.cells) &&
           count_numbers(names_row) < names_row.filled();
  };
  // The title of a later section is one word in the first cell, above the header again or where a number belongs.
  const auto is_title = [&](Size index) {
    const Row& row = sheet.rows[index];
    if (pattern.width < 2 || row.extent() != 1 || is_missing(row[0]) || count_numbers(row) > 0) return false;
    return is_header_again(index + 1) || (!request.keep_doubtful && pattern.width > 2 && pattern.tally(row).words > 0);
  };
  Layout layout{.header_line = names_row.line};
  Row misshapen;
  for (Size index = 0; index < sheet.rows.size(); ++index) {
    const Row& row = sheet.rows[index];
    if (index == header) continue;
    if (index < begin || index >= end || is_header_again(index) || is_title(index) || pattern.is_comment(row) ||
        is_rule(row)) {
      layout.skipped.push_back(row.line);
    } else if (!add_row(layout, row, pattern, sheet.separator)) {
      if (layout.misshapen.empty()) misshapen = row;
      layout.misshapen.push_back(row.line);
    }
  }
  check_damage(sheet, layout, misshapen, pattern.width, request.keep_doubtful);
  if (layout.rows.empty()) refuse({"the file has no rows of data", header ? " below its header" : ""});
  if (layout.rows.size() > limits::kRows) {
    refuse({"the file has ", layout.rows.size(), " rows; the limit is ", limits::kRows});
  }

  const auto names = header ? names_in(names_row, pattern.width) : std::vector<std::string_view>(pattern.width);
  layout.names = unique_names(names);
  layout.classes_first = header && names_row.size() < pattern.width && check_short_header(layout, names_row);
  layout.unnamed_first = header && names[0].empty() && !layout.classes_first;
  return layout;
}

}  // namespace mlp::table
