#pragma once

#include <cstdint>

#include "data/table/layout.hpp"

namespace mlp::table {

enum class Kind : std::uint8_t { number, text, date, empty };

/// The most values of a text column that can become inputs. Counting stops just past it.
inline constexpr Size kMostValues = 100;

/// What one column of a table holds.
struct Column {
  Size index = 0;
  std::string name;
  Kind kind = Kind::empty;
  Size missing = 0;
  /// How many different values there are, up to one more than kMostValues.
  Size different = 0;
  /// The number in each row, or NaN.
  std::vector<double> numbers;
  /// It holds numbers, and all are whole.
  bool whole = false;
  /// The first row with something other than a number in it.
  std::optional<Size> first_word;
  /// Why its numbers cannot be trusted, naming the line. Empty if they can.
  std::string fault;
};

struct Columns {
  std::vector<Column> all;
  /// The decimal marks that were read.
  bool points = false, commas = false;
  /// A sentence on a cell such as 1,234 that was read by the habits of the separator alone, if there was one.
  std::string guess;
};

/// `decimal` is the user's option. It settles numbers such as 1,234 when nothing else in their column does.
Columns read_columns(const Layout& layout, char separator, const Field& decimal);

/// `line 3, column "mass": `
std::string place_text(const Row& row, std::string_view column);

}  // namespace mlp::table
