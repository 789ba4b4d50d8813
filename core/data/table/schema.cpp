#include "data/table/schema.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "base/gap.hpp"
#include "data/features.hpp"
#include "data/table/dates.hpp"
#include "data/table/words.hpp"

namespace mlp::table {
namespace {

/// The index of a cell's category, or kGap.
double category_of(const Row& row, const Column& column, double number, const Variable& variable, const Labels& labels,
                   bool fill) {
  const std::string_view cell = row[column.index];
  const bool missing = variable.categories.empty() ? is_missing_number(cell) : is_missing(cell);
  std::optional<Size> category = labels.find(cell);
  // The class "1" may be written "1.0".
  if (!category && !std::isnan(number)) category = labels.find(label_of(number));
  if (!category && missing && fill) category = labels.find(kGapLabel);
  if (category) return static_cast<double>(*category);
  if (missing && fill) return kGap;
  const std::string place = place_text(row, variable.name);
  if (missing) refuse({place, "the cell is missing; fill it in, remove the row, or have gaps filled"});
  if (variable.categories.empty()) refuse({place, in_quotes(cell), " is not a number"});
  refuse({place, in_quotes(cell), " is new to the model, which knows ", listed(variable.categories)});
}

}  // namespace

Size Schema::width() const {
  Size width = 0;
  for (const Variable& input : inputs) width += input.width();
  return width;
}

std::vector<std::string> Schema::input_names() const {
  std::vector<std::string> names(inputs.size());
  std::ranges::transform(inputs, names.begin(), &Variable::name);
  return names;
}

Schema schema_of(const DataSpec& data) {
  const DataNames& names = data.names;
  std::vector<Variable> by_input(data.inputs);
  for (Size input = 0; input < data.inputs; ++input) {
    by_input[input].name = names.inputs ? (*names.inputs)[input] : column_feature(input).name;
  }
  for (const Category& category : names.categories) by_input[category.column] = {category.name, category.values};
  Schema schema{.target = {names.target.value_or(""), data.class_names()}};
  for (Size input = 0; input < data.inputs; input += by_input[input].width()) schema.inputs.push_back(by_input[input]);
  return schema;
}

DataNames names_of(const Schema& schema) {
  DataNames names{.target = schema.target.name};
  if (!schema.target.categories.empty()) names.classes = schema.target.categories;
  std::vector<std::string>& inputs = names.inputs.emplace();
  for (const auto& [name, categories] : schema.inputs) {
    if (categories.empty()) {
      inputs.push_back(name);
    } else {
      names.categories.push_back({name, inputs.size(), categories});
      for (const std::string& category : categories) inputs.push_back(text({name, "=", category}));
    }
  }
  return names;
}

std::string label_of(double number) {
  const bool exact = number == std::floor(number) && std::abs(number) <= static_cast<double>(limits::kWhole);
  std::array<char, 32> buffer{};
  const int length = std::snprintf(buffer.data(), buffer.size(), exact ? "%.0f" : "%.15g", number);
  return {buffer.data(), static_cast<Size>(length)};
}

std::vector<double> read_values(const Layout& layout, const std::vector<Size>& rows, const Column& column,
                                const Variable& variable, bool fill) {
  const bool numeric = variable.categories.empty();
  if (numeric && !column.fault.empty() && !column.first_word) column.refuse_fault();
  std::vector<double> days;
  if (const std::optional<DaysInput> dated = parse_days_name(variable.name); dated && column.kind == Kind::date) {
    days = read_days(layout, column);
    for (double& day : days) day -= dated->first_day;
  }
  const Labels labels = Labels::exactly(variable.categories);
  std::vector<double> values(rows.size());
  for (Size at = 0; at < rows.size(); ++at) {
    values[at] = (days.empty() ? column.numbers : days)[rows[at]];
    if (numeric && !std::isnan(values[at])) continue;
    values[at] = category_of(layout.rows[rows[at]], column, values[at], variable, labels, fill);
  }
  return values;
}

Table read_inputs(const Layout& layout, const std::vector<Size>& rows, const UsedColumns& columns, const Schema& schema,
                  bool fill) {
  const Size width = schema.width();
  if (width > limits::kCells / rows.size()) {
    refuse({"the file has ", rows.size(), " rows of ", width, " inputs; the limit is ", limits::kCells, " cells"});
  }
  Table table = zero_table(rows.size(), width);
  for (Size index = 0, first_input = 0; index < schema.inputs.size(); ++index) {
    const Variable& variable = schema.inputs[index];
    const bool one_hot = !variable.categories.empty();
    Size cell = first_input;
    for (const double value : read_values(layout, rows, *columns[index], variable, fill)) {
      if (is_gap(value)) {
        // The means of one-hot inputs are the shares of their categories.
        std::fill_n(table.data() + cell, variable.width(), kGap);
      } else {
        table.data()[one_hot ? cell + static_cast<Size>(value) : cell] = one_hot ? 1 : value;
      }
      cell += width;
    }
    first_input += variable.width();
  }
  return table;
}

}  // namespace mlp::table
