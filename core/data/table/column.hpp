#pragma once

#include <cstdint>

#include "data/table/layout.hpp"

namespace mlp::table {

enum class Kind : std::uint8_t { number, text, date, empty };

/// The most distinct values that a text column may have to be one-hot encoded.
inline constexpr Size kMostCategories = 100;

/// What to do with labels that differ only in their case or a full stop.
enum class Spellings : std::uint8_t { merge, keep };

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
  /// The option that would mend the fault, if one would.
  std::string_view remedy;
  /// It has numbers such as 1,234, whose decimal mark nothing in the file shows.
  bool mark_is_open = false;
  /// A label that elsewhere marks a missing cell, such as NA among EU and OC.
  std::string_view odd_label;
  /// Some spellings that fold to the same text, and whether all such are kept apart.
  std::vector<std::string> variants;
  bool exact = false;
  /// It holds dates that have a year, and so can be counted in days.
  bool has_days = false;

  [[nodiscard]] bool is_gap(std::string_view cell) const;
  [[noreturn]] void refuse_fault() const;
};

struct Columns {
  std::vector<Column> all;
  /// Whether any number was read with a decimal point, and any with a decimal comma.
  bool points = false, commas = false;
  /// A note for the user, if the comma in a cell such as 1,234 had to be guessed from the file's separator.
  std::string guess;
};

/// `decimal` is the mark for ambiguous numbers such as 1,234, where no other number in their column shows its mark.
/// Without `spellings`, only plain slips are merged.
Columns read_columns(const Layout& layout, char separator, std::optional<char> decimal,
                     std::optional<Spellings> spellings = {});

/// The day of each date in a column, or NaN for a missing one. Refuses any other cell, and dates that can be read two
/// ways.
std::vector<double> read_days(const Layout& layout, const Column& column);

/// `line 3, column "mass": `
std::string place_text(const Row& row, std::string_view column);

}  // namespace mlp::table
