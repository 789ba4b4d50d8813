#pragma once

#include <span>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace mlp::table {

using Cells = std::span<const std::string_view>;

/// A line of a file that is not blank.
struct Row {
  Cells cells;
  Size line = 0;

  /// Empty past the end of the row.
  std::string_view operator[](Size column) const { return column < cells.size() ? cells[column] : ""; }
  [[nodiscard]] Size size() const { return cells.size(); }
  /// The size without the empty cells at the end.
  [[nodiscard]] Size extent() const;
  /// How many cells are not empty.
  [[nodiscard]] Size filled() const;
};

/// A file split into trimmed cells, which point into the text that it was made from.
class Sheet {
 public:
  /// In `cells`, U+001F ends a cell, and U+001E the last cell of a row: a string for each cell would cost more than
  /// all the rest of the reading. `lines` has the line number of each row.
  Sheet(std::string_view cells, std::span<const double> lines, char separator,
        std::span<const double> broken_lines = {});
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;

  std::vector<Row> rows;
  /// A space stands for aligned columns.
  char separator;
  /// The lines that could not be split, because a quote does not close at the end of a cell.
  std::vector<Size> broken_quotes;

 private:
  std::vector<std::string_view> cells_;
};

/// Lines that a file may have above its first row.
inline constexpr Size kLinesAbove = 1000;

/// Refuses a file that is past a limit, given how much of it has been seen so far.
void check_size(double bytes, double rows, double cells, double unpacked_bytes = 0);

/// Refuses the file as a whole, and not one of the options.
[[noreturn]] void refuse(std::initializer_list<Phrase> reason);

}  // namespace mlp::table
