#pragma once

#include "data/data_spec.hpp"
#include "data/table/column.hpp"

// Reading a file for a network that is already trained, whose table says what each column must become.

namespace mlp::table {

/// A column that the file must have.
struct Source {
  std::string name;
  /// The first input that it fills.
  Size input = 0;
  /// The values that have an input each. None for a number.
  std::vector<std::string> values;
};

std::vector<Source> sources_of(const DataSpec& data);
std::vector<std::string> names_of(const std::vector<Source>& sources);

/// The column of the file that each name stands for, or nothing if it has no header and must be read by position.
/// Refuses a header that lacks one of the names.
std::optional<std::vector<Size>> match_by_name(const Layout& layout, const std::vector<std::string>& names);

/// Refuses a file without a header for its number of columns.
[[noreturn]] void refuse_width(const Layout& layout, const std::vector<std::string>& names);

/// The number in one cell of `column`, or if the source has values, the index of the one that the cell names.
double read_cell(const Layout& layout, Size row, const Column& column, const Source& source, const Labels& values);

/// The network's inputs for some of the rows. `matched` has the column of each source.
Table read_inputs(const Layout& layout, const std::vector<Size>& rows, const std::vector<Column>& columns,
                  const std::vector<Source>& sources, const std::vector<Size>& matched);

/// "a", "b", "c"
std::string listed(const std::vector<std::string>& names);

}  // namespace mlp::table
