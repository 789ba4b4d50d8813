#include "data/table/trained.hpp"

#include <algorithm>
#include <numeric>

#include "base/refusal.hpp"
#include "data/table/dates.hpp"
#include "data/table/words.hpp"

namespace mlp::table {
namespace {

/// The name that a file has for an input's column.
std::string column_name(const std::string& input) { return parse_days_name(input).value_or(DaysInput{input}).column; }

UsedColumns first_columns(const Columns& columns, Size count) {
  UsedColumns used;
  for (const Column& column : std::span(columns.all).first(count)) used.push_back(&column);
  return used;
}

/// The column with each of the names. A file without a header may instead have them in order, and then `spare` more.
UsedColumns match(const Layout& layout, const Columns& columns, const std::vector<std::string>& names, Size spare) {
  // A model trained on a file without a header knows its columns as "column 1" and so on, so that file matches by name.
  const Labels present = Labels::exactly(layout.names);
  UsedColumns used;
  for (const std::string& name : names) {
    std::optional<Size> index = present.find(name);
    if (!index) index = present.find(column_name(name));
    if (index) {
      used.push_back(&columns.all[*index]);
    } else if (layout.header_line > 0) {
      refuse({"the header on line ", layout.header_line, " has no column ", in_quotes(column_name(name)),
              "; the model needs ", listed(names)});
    }
  }
  if (used.size() == names.size()) return used;
  if (layout.names.size() != names.size() + spare) {
    refuse({"line ", layout.rows[0].line, " has ", count_text(static_cast<double>(layout.names.size()), "cell"),
            ", but the model needs ", names.size(), ": ", listed(names),
            "; give just those in that order, or add a header"});
  }
  return first_columns(columns, names.size());
}

bool ends_with_classes(const Layout& layout, const Variable& target) {
  const Labels classes = Labels::exactly(target.categories);
  return std::ranges::all_of(layout.rows,
                             [&](const Row& row) { return classes.find(row[layout.names.size() - 1]).has_value(); });
}

/// The choices may repeat those that the network was first trained with, but cannot change them.
void check_choices(const Contents& contents, const Choices& choices, const Column& target) {
  if (choices.target.value_or(target.index) != target.index) {
    throw Refusal("target", "the model was trained to predict " + in_quotes(target.name));
  }
  std::vector<Use> chosen = contents.uses;
  choose_uses(contents.layout, contents.columns.all, target.index, false, choices, chosen);
  for (const Column& column : contents.columns.all) {
    const Role role = contents.uses[column.index].role;
    if (chosen[column.index].role == role) continue;
    refuse({"the model was trained ", role == Role::input ? "with" : "without", " column ", in_quotes(column.name)});
  }
}

}  // namespace

Labels known_names(const Schema& schema) {
  std::vector<std::string> names = schema.input_names();
  for (std::string& name : names) name = column_name(name);
  return Labels::exactly(names);
}

Encoded encode_for(const Schema& schema, Contents& contents, const Choices& choices) {
  const Layout& layout = contents.layout;
  const bool classify = !schema.target.categories.empty();
  if (choices.classify.value_or(classify) != classify) {
    throw Refusal("task", text({"the model was trained for ", classify ? "classification" : "regression"}));
  }
  std::vector<std::string> names = schema.input_names();
  names.push_back(schema.target.name);
  const UsedColumns used = match(layout, contents.columns, names, 0);
  const Column& target = *used.back();

  for (Use& use : contents.uses) use = {Role::ignored, "the model was not trained on"};
  for (const Column* column : used) contents.uses[column->index] = {column == &target ? Role::target : Role::input};
  check_choices(contents, choices, target);
  for (Size at = 0; at < used.size(); ++at) {
    // The network's own labels settle whether NA is one.
    const std::vector<std::string>& labels = (at < schema.inputs.size() ? schema.inputs[at] : schema.target).categories;
    const auto odd = std::ranges::find_if(labels, is_missing);
    contents.columns.all[used[at]->index].odd_label = odd == labels.end() ? std::string_view() : *odd;
  }

  const KeptRows kept = keep_rows(contents, target, {used.begin(), used.end() - 1}, choices.gaps);
  return {
      schema,
      {read_inputs(layout, kept.indices, used, schema, true), read_values(layout, kept.indices, target, schema.target)},
      kept};
}

Table read_rows(const Schema& schema, const Sheet& sheet, const ReadOptions& options, bool fill) {
  const std::vector<std::string> names = schema.input_names();
  Layout layout = find_layout(sheet, {.known = known_names(schema), .keep_doubtful = true});
  // The layout ends at the last column that is filled in any row, but empty cells after that are gaps too.
  const auto has_all_cells = [&](const Row& row) { return row.size() >= names.size(); };
  const bool ends_in_gaps = layout.header_line == 0 && std::ranges::all_of(layout.rows, has_all_cells);
  while (ends_in_gaps && layout.names.size() < names.size())
    layout.names.push_back(text({"column ", layout.names.size() + 1}));
  empty_cells(layout, options.missing);
  const Columns columns = read_columns(layout, sheet.separator, options.decimal);
  const bool in_order = layout.header_line == 0 && layout.names.size() == names.size();
  const Size spare = ends_with_classes(layout, schema.target) ? 1 : 0;
  const UsedColumns used = in_order ? first_columns(columns, names.size()) : match(layout, columns, names, spare);
  std::vector<Size> rows(layout.rows.size());
  std::iota(rows.begin(), rows.end(), Size{0});
  return read_inputs(layout, rows, used, schema, fill);
}

}  // namespace mlp::table
