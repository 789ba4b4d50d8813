#pragma once

#include "data/table/labels.hpp"
#include "data/table/sheet.hpp"

namespace mlp::table {

/// The width of most rows of a sheet, and which of their columns hold numbers. Titles, headers and notes differ.
class Pattern {
 public:
  explicit Pattern(const Sheet& sheet);

  /// The number of columns, without those that only a trailing separator makes.
  Size width = 0;

  [[nodiscard]] bool fits(const Row& row) const { return row.size() >= width && row.extent() <= width; }
  [[nodiscard]] bool has_numbers() const;
  /// Starts with a comment sign, and is not a row of data whose first cell is "#12" or "#N/A".
  [[nodiscard]] bool is_comment(const Row& row) const;

  struct Tally {
    Size numbers = 0, words = 0;
  };
  /// How many numbers and words a row has in the columns that usually hold numbers. A date among dates counts as a
  /// number.
  [[nodiscard]] Tally tally(const Row& row) const;

 private:
  std::vector<char> numeric_, dated_;
};

/// The column names that a row would give, or none if it has the wrong number of cells.
/// R writes no name over its row names, and NumPy writes a comment sign before the first.
std::vector<std::string_view> names_in(const Row& row, Size width);

/// The index of the row that names the columns. With `insist`, one is chosen even if it looks like data.
/// A row with one of the `known` names is the header.
std::optional<Size> find_header(const Sheet& sheet, const Pattern& pattern, bool insist, const Labels& known);

}  // namespace mlp::table
