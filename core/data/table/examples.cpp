#include "data/table/examples.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/refusal.hpp"
#include "data/table/dates.hpp"
#include "data/table/target.hpp"
#include "data/table/words.hpp"

namespace mlp::table {
namespace {

/// Orders text by code point, but whole numbers in it by size: "3 / 10" comes before "10 / 10".
std::string sort_key(const std::string& name) {
  constexpr Size kDigits = 20;
  std::string key;
  for (Size at = 0; at < name.size(); ++at) {
    const bool in_number =
        at > 0 && (is_digit(name[at - 1]) || (at > 1 && name[at - 1] == '.' && is_digit(name[at - 2])));
    Size digits = 0;
    while (!in_number && digits < kDigits && is_digit(name[at + digits])) ++digits;
    if (digits > 0) key.append(kDigits - digits, '0');
    key += name[at];
  }
  // "07" and "7" have the same key so far, so the name itself breaks the tie.
  return text({key, "\1", name});
}

/// The categories are sorted, so that the order of the rows does not matter.
Variable variable_of(const Layout& layout, const Column& column, const std::vector<Size>& rows, bool is_input) {
  if (column.kind == Kind::number) return {column.name};
  if (column.has_days && is_input) {
    double first = HUGE_VAL;
    for (const double day : read_days(layout, column)) first = std::fmin(first, day);
    return {days_name(column.name, first)};
  }
  Labels labels(column.exact);
  for (const Size row : rows) {
    const std::string_view cell = layout.rows[row][column.index];
    labels.add(column.is_gap(cell) ? kGapLabel : cell);
  }
  Variable variable{column.name, labels.names()};
  std::ranges::sort(variable.categories, {}, sort_key);
  return variable;
}

/// Replaces each number by the index of its class, and returns the names of the classes, from the least.
std::vector<std::string> to_classes(std::vector<double>& numbers) {
  std::map<double, Size> classes;
  for (const double number : numbers) classes.try_emplace(number);
  std::vector<std::string> names;
  for (auto& [number, index] : classes) {
    // Numbers that differ only by rounding, such as 0.3 and 0.1 + 0.2, have one name and so are one class.
    if (names.empty() || names.back() != label_of(number)) names.push_back(label_of(number));
    index = names.size() - 1;
  }
  for (double& number : numbers) number = static_cast<double>(classes[number]);
  return names;
}

}  // namespace

KeptRows keep_rows(Contents& contents, const Column& target, const UsedColumns& inputs, std::optional<Gaps> gaps) {
  constexpr Size kRowsPerDropped = 5;
  const std::vector<Row>& rows = contents.layout.rows;
  const auto lacks = [&](Size row, const Column* column) {
    if (column->kind == Kind::number) return std::isnan(column->numbers[row]);
    return column->is_gap(rows[row][column->index]);
  };
  UsedColumns gappy = inputs;
  std::erase_if(gappy, [](const Column* column) { return column->kind == Kind::number && column->missing == 0; });
  std::vector<char> has_gap(rows.size());
  Size labelled = 0, gapped = 0;
  for (Size row = 0; row < rows.size(); ++row) {
    if (lacks(row, &target)) continue;
    has_gap[row] = std::ranges::any_of(gappy, [&](const Column* column) { return lacks(row, column); }) ? 1 : 0;
    ++labelled;
    gapped += has_gap[row] != 0 ? 1 : 0;
  }
  if (gapped > 0) contents.gaps = gaps.value_or(kRowsPerDropped * gapped > labelled ? Gaps::fill : Gaps::drop);
  if (contents.gaps == Gaps::fill) {
    contents.decide(
        {"Gaps are filled in ", gapped, " of ", labelled,
         " rows: a missing number counts as its column's training mean, and missing text is a value of its own."});
  }
  KeptRows kept;
  for (Size row = 0; row < rows.size(); ++row) {
    if (lacks(row, &target) || (has_gap[row] != 0 && contents.gaps == Gaps::drop)) {
      kept.dropped_lines.push_back(rows[row].line);
    } else {
      kept.indices.push_back(row);
    }
  }
  if (labelled == 0) refuse_target(target, {"is empty"});
  if (kept.indices.empty()) throw Refusal("gaps", "every row lacks a cell in a column in use; choose to fill the gaps");
  return kept;
}

Encoded encode(Contents& contents, const Choices& choices) {
  const Layout& layout = contents.layout;
  const std::vector<Column>& columns = contents.columns.all;
  const auto [index, reason, is_unfit] =
      choices.target ? DefaultTarget{*choices.target} : default_target(layout, columns, contents.uses, choices);
  const Column& target = columns[index];
  const bool classify = choices.classify.value_or(looks_like_classes(target));
  const std::string unfitness = is_unfit ? contents.uses[index].reason : "";
  choose_uses(layout, columns, index, classify, choices, contents.uses);
  if (columns.size() < 2) {
    refuse(
        {"found only one column; a table needs an input and a target, with commas, semicolons, tabs or spaces "
         "between"});
  }
  if (layout.rows.size() < 2) refuse({"the file has only one row of data; at least 2 are needed"});
  if (is_unfit) refuse_target(target, {unfitness, "; choose another target"});
  check_target(layout, target, classify, choices.classify.has_value());

  UsedColumns used{&target};
  for (const Column& column : columns) {
    if (contents.uses[column.index].role == Role::input) used.push_back(&column);
  }
  const UsedColumns inputs(used.begin() + 1, used.end());
  if (inputs.empty()) {
    const Size other = target.index == 0 ? 1 : 0;
    refuse({"no column is left to be an input; column ", in_quotes(columns[other].name), " ",
            contents.uses[other].reason});
  }
  if (!reason.empty()) contents.decide({"The target is ", in_quotes(target.name), ", because ", reason, "."});
  for (const Column* column : used) {
    if (column->kind == Kind::number && !column->fault.empty()) column->refuse_fault();
  }

  const KeptRows kept = keep_rows(contents, target, inputs, choices.gaps);
  const auto& [rows, dropped_lines] = kept;
  Schema schema{.target = variable_of(layout, target, rows, false)};
  std::vector<double> targets = read_values(layout, rows, target, schema.target);
  if (classify && target.kind == Kind::number) schema.target.categories = to_classes(targets);
  if (std::ranges::all_of(targets, [&](double value) { return value == targets[0]; })) {
    refuse_target(target, {"is the same in every ", dropped_lines.empty() ? "" : "complete ",
                           "row, so there is nothing to learn; choose another target"});
  }

  for (const Column* column : inputs) {
    schema.inputs.push_back(variable_of(layout, *column, rows, true));
    if (column->has_days) contents.decide({in_quotes(column->name), " is read as the days since its first date."});
  }
  if (schema.width() > limits::kCells / rows.size()) {
    refuse({"the table has ", rows.size(), " rows of ", schema.width(), " inputs; the limit is ", limits::kCells,
            " cells, so leave out some columns"});
  }
  return {schema, {read_inputs(layout, rows, inputs, schema, true), std::move(targets)}, kept};
}

}  // namespace mlp::table
