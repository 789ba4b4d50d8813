#include "data/table/header.hpp"

#include <algorithm>
#include <cmath>

#include "data/table/dates.hpp"
#include "data/table/number.hpp"
#include "data/table/words.hpp"

namespace mlp::table {
namespace {

/// How many rows are looked at to tell what the rest are like.
constexpr Size kSample = 200;
constexpr Size kLongestUnit = 5;
/// How far below lines such as "Rows,150" a header is looked for.
constexpr Size kMostDetailLines = 5;
constexpr double kEarliestYear = 1900;

bool has_comment_sign(const Row& row) {
  return row[0].starts_with('#') || row[0].starts_with("//") || row[0].starts_with('%') || row[0].starts_with("```");
}

/// The number of cells that most rows have. A line of prose is a row of one cell, so it has a smaller vote.
Size commonest_size(const std::vector<Row>& rows) {
  constexpr Size kProseVote = 1, kRowVote = 8;
  std::vector<Size> votes;
  for (const Row& row : rows) {
    if (votes.size() <= row.size()) votes.resize(row.size() + 1);
    if (has_comment_sign(row) && !is_missing(row[0])) continue;
    const bool prose = row.size() == 1 && !parse_number(row[0]);
    votes[row.size()] += prose ? kProseVote : kRowVote;
  }
  Size best = rows.back().size();
  for (Size size = 1; size < votes.size(); ++size) {
    if (votes[size] > 0 && votes[size] >= votes[best]) best = size;
  }
  return best;
}

std::span<const Row> rows_below(const Sheet& sheet, Size index, Size most) {
  const auto below = std::span(sheet.rows).subspan(index + 1);
  return below.first(std::min(below.size(), most));
}

/// Whether a later row has one of this row's words in the same column. Labels recur like that, and names do not.
bool recurs(const Sheet& sheet, Size index) {
  const Row& row = sheet.rows[index];
  for (const Row& other : std::span(sheet.rows).subspan(index + 1)) {
    Size same = 0;
    for (Size column = 0; column < row.size(); ++column) {
      if (row[column] == other[column] && !is_missing(row[column]) && !parse_number(row[column])) ++same;
    }
    // A copy of the whole row is the header again, where files were joined.
    if (same > 0 && (same < row.filled() || other.line == row.line + 1)) return true;
  }
  return false;
}

/// Whether a row with numbers in it names columns all the same: with years, or with pandas' 0, 1, 2.
bool has_numbers_as_names(const Sheet& sheet, const Pattern& pattern, Size index) {
  const Row& row = sheet.rows[index];
  std::optional<double> first, last;
  Size count = 0;
  for (const std::string_view cell : row.cells) {
    const std::optional<double> number = parse_number(cell);
    if (!number) continue;
    if (!std::ranges::all_of(cell, is_digit) || (last && *number <= *last)) return false;
    if (count++ == 0) first = number;
    last = number;
  }
  if (!first || !last || recurs(sheet, index)) return false;
  if (pattern.tally(row).words > 0) return true;
  if (count < 2 || *last - *first + 1 != static_cast<double>(count)) return false;
  if (*first >= kEarliestYear) return count < row.filled();
  const auto has_fractions = [&](const Row& other) {
    const double number = parse_number(other[row[0].empty() ? 1 : 0]).value_or(0);
    return number != std::floor(number);
  };
  return *first == 0 &&
         (row[0].empty() || (count >= 3 && std::ranges::any_of(rows_below(sheet, index, kSample), has_fractions)));
}

bool looks_like_units(const Row& row) {
  return std::ranges::all_of(row.cells, [](std::string_view cell) {
    return cell.size() <= kLongestUnit || cell.starts_with('(') || cell.starts_with('[') || cell.ends_with("--");
  });
}

Size count_distinct(const std::vector<std::string_view>& names) {
  Labels distinct;
  for (const std::string_view name : names) {
    if (!name.empty()) distinct.add(name);
  }
  return distinct.size();
}

/// Among the lines of words above the numbers, the one with the most names. Others hold titles, groups or units.
std::optional<Size> header_above_numbers(const Sheet& sheet, const Pattern& pattern) {
  // A comment needs two more names than a plain line to be preferred.
  constexpr Size kScorePerName = 2, kScoreOfPlainLine = 3;
  std::optional<Size> best;
  Size best_score = 0;
  for (Size index = 0; index < std::min(sheet.rows.size(), kLinesAbove); ++index) {
    const Row& row = sheet.rows[index];
    const std::vector<std::string_view> names = names_in(row, pattern.width);
    if (names.empty()) continue;
    const auto [numbers, words] = pattern.tally({names});
    if (numbers > 0 && !pattern.is_comment(row)) {
      const bool full = pattern.fits(row) && 2 * row.filled() > pattern.width;
      if (best && full) break;
      if (full && has_numbers_as_names(sheet, pattern, index)) return index;
      // Export details such as "Rows,150" can look like a row, but a blank line sets them apart from the header.
      const auto is_detached_header = [&](const Row& other) {
        return other.line > (&other - 1)->line + 1 && pattern.fits(other) && other.filled() == pattern.width &&
               pattern.tally(other).numbers == 0 && pattern.tally(other).words > 0;
      };
      if (full && std::ranges::none_of(rows_below(sheet, index, kMostDetailLines), is_detached_header)) break;
    }
    const bool title = row.filled() == 1 && pattern.width > 1 && !(pattern.width == 2 && row[0].empty());
    if (numbers > 0 || words == 0 || title) continue;
    const bool comment = pattern.is_comment(row) && row[0] != "#";
    const Size score = kScorePerName * count_distinct(names) + (comment ? 0 : kScoreOfPlainLine);
    const bool units = best && sheet.rows[*best].line + 1 == row.line && looks_like_units(row);
    if (score < best_score || (score == best_score && units)) continue;
    best = index;
    best_score = score;
  }
  return best;
}

}  // namespace

Pattern::Pattern(const Sheet& sheet) {
  const Size size = commonest_size(sheet.rows);
  for (const Row& row : sheet.rows) {
    if (row.size() == size || (row.size() < size && !has_comment_sign(row))) width = std::max(width, row.extent());
  }
  // Sample the later rows evenly, since the first ones may be titles or notes.
  std::vector<int> balance(width), dates(width);
  const Size count = sheet.rows.size();
  for (Size index = std::min(count / 2, kLinesAbove); index < count; index += 1 + count / kSample) {
    const Row& row = sheet.rows[index];
    for (Size column = 0; column < width && fits(row); ++column) {
      if (is_missing_number(row[column])) continue;
      const bool is_number = parse_number(row[column]).has_value();
      balance[column] += is_number ? 1 : -1;
      dates[column] += !is_number && is_date(row[column]) ? 1 : -1;
    }
  }
  for (const int lead : balance) numeric_.push_back(lead > 0 ? 1 : 0);
  for (const int lead : dates) dated_.push_back(lead > 0 ? 1 : 0);
}

bool Pattern::has_numbers() const { return std::ranges::find(numeric_, 1) != numeric_.end(); }

bool Pattern::is_comment(const Row& row) const {
  if (!has_comment_sign(row)) return false;
  if (!fits(row) || row.filled() == 1) return !is_missing(row[0]);
  const bool spoils_number = numeric_[0] != 0 && !is_missing(row[0]);
  return spoils_number || row[0].starts_with("# ");
}

Pattern::Tally Pattern::tally(const Row& row) const {
  Tally tally;
  for (Size column = 0; column < std::min(width, row.size()); ++column) {
    if (dated_[column] != 0 && is_date(row[column])) ++tally.numbers;
    if (numeric_[column] == 0 || is_missing_number(row[column])) continue;
    ++(parse_number(row[column]) ? tally.numbers : tally.words);
  }
  return tally;
}

std::vector<std::string_view> names_in(const Row& row, Size width) {
  std::vector<std::string_view> names(row.cells.begin(), row.cells.end());
  const Size extent = row.extent();
  if (row[0] == "#" && extent == width + 1) {
    names.erase(names.begin());
  } else if (extent + 1 == width && row.size() == extent && width > 2 && !has_comment_sign(row)) {
    names.insert(names.begin(), "");
  } else if (extent > width || row.size() < width) {
    return {};
  }
  names.resize(width);
  if (names[0].starts_with("# ") && !names[0].starts_with("# of ")) names[0].remove_prefix(2);
  return names;
}

std::optional<Size> find_header(const Sheet& sheet, const Pattern& pattern, bool insist, const Labels& known) {
  const Size searched = std::min(sheet.rows.size(), kLinesAbove);
  std::optional<Size> best;
  Size most_known = 0;
  for (Size index = 0; index < searched && known.size() > 0; ++index) {
    Size count = 0;
    for (const std::string_view name : names_in(sheet.rows[index], pattern.width)) count += known.find(name) ? 1 : 0;
    // A row of numbers may match some names by chance, so it must match them all.
    if (count <= most_known || (count < known.size() && pattern.tally(sheet.rows[index]).words == 0)) continue;
    if (pattern.tally(sheet.rows[index]).numbers > 0 && best) continue;
    best = index;
    most_known = count;
  }
  if (!best && pattern.has_numbers()) best = header_above_numbers(sheet, pattern);
  if (best || (!insist && (pattern.has_numbers() || known.size() > 0))) return best;

  for (Size index = 0; index < searched; ++index) {
    const Row& row = sheet.rows[index];
    if (pattern.is_comment(row) || names_in(row, pattern.width).empty()) continue;
    if (row.filled() == 1 && pattern.width > 1) continue;
    return insist || !recurs(sheet, index) ? std::optional(index) : std::nullopt;
  }
  return {};
}

}  // namespace mlp::table
