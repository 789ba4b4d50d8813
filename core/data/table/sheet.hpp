#pragma once

#include "experiment/field.hpp"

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

/// A file split into trimmed cells, which point into the JSON value that it was made from.
///
/// That value is `{ cells, lines, separator }`. `cells` is one string, because a node for each would cost more than
/// all the rest: U+001F ends a cell, and U+001E the last cell of a row. `lines` has the line number of each row.
class Sheet {
 public:
  explicit Sheet(const Field& field);
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;

  std::vector<Row> rows;
  /// A space stands for aligned columns.
  char separator = ',';

 private:
  std::vector<std::string_view> cells_;
};

/// Lines that a file may have above its first row.
inline constexpr Size kLinesAbove = 1000;

/// Takes the `{ bytes, rows, cells }` seen so far, and refuses a file that can no longer be within the limits.
Json check_size(const Field& field);

/// Refuses the file, which has no path of its own.
[[noreturn]] void refuse(std::initializer_list<Phrase> reason);

}  // namespace mlp::table
