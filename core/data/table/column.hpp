#pragma once

#include <cstdint>

#include "data/table/layout.hpp"

namespace mlp::table {

enum class Kind : std::uint8_t { number, text, date, empty };

/// The most distinct values that a text column may have to be one-hot encoded.
inline constexpr Size kMostCategories = 100;

/// What one column of a table holds.
struct Column {
  Size index = 0;
  std::string name;
  Kind kind = Kind::empty;
  Size missing = 0;
  /// How many distinct values there are, up to one more than kMostCategories.
  Size distinct = 0;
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
  /// Whether any number was read with a decimal point, and any with a decimal comma.
  bool points = false, commas = false;
  /// A note for the user, if the comma in a cell such as 1,234 had to be guessed from the file's separator.
  std::string guess;
};

/// `decimal` is the mark for ambiguous numbers such as 1,234, where no other number in their column shows its mark.
Columns read_columns(const Layout& layout, char separator, std::optional<char> decimal);

/// `line 3, column "mass": `
std::string place_text(const Row& row, std::string_view column);

}  // namespace mlp::table
