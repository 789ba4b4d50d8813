#pragma once

#include "data/data_spec.hpp"
#include "data/table/column.hpp"

namespace mlp::table {

/// The category that a gap in a column of text becomes.
inline constexpr std::string_view kGapLabel = "(missing)";

/// A column as a network sees it: a number, or one of some categories.
struct Variable {
  std::string name;
  /// None for a number.
  std::vector<std::string> categories;

  /// How many inputs it fills, since categories are one-hot encoded.
  [[nodiscard]] Size width() const { return categories.empty() ? 1 : categories.size(); }
};

/// What a network reads from a table, and what it predicts.
struct Schema {
  std::vector<Variable> inputs;
  Variable target;

  [[nodiscard]] Size width() const;
  [[nodiscard]] std::vector<std::string> input_names() const;
};

/// A schema from the names that an experiment keeps, and back.
Schema schema_of(const DataSpec& data);
DataNames names_of(const Schema& schema);

/// The columns of a file that hold some variables, in the variables' order.
using UsedColumns = std::vector<const Column*>;

/// The name of a class that is a number: a whole one in full, and any other to a spreadsheet's 15 digits.
std::string label_of(double number);

/// For each of the `rows`, its number in the column or the index of its category. Refuses a cell that has
/// neither, unless it is missing and is to be filled: that gives kGap.
std::vector<double> read_values(const Layout& layout, const std::vector<Size>& rows, const Column& column,
                                const Variable& variable, bool fill = false);

/// The network's inputs for each of the `rows`.
Table read_inputs(const Layout& layout, const std::vector<Size>& rows, const UsedColumns& columns, const Schema& schema,
                  bool fill);

}  // namespace mlp::table
