#include "data/table/sources.hpp"

#include <algorithm>
#include <cmath>

#include "data/table/examples.hpp"
#include "data/table/words.hpp"

namespace mlp::table {

std::vector<Source> sources_of(const DataSpec& data) {
  const Field field(data.names);
  const Size inputs = data.inputs;
  const std::vector<std::string> names = field["inputNames"].strings();
  std::vector<Source> by_input(inputs);
  for (const Field& category : field["categories"].items()) {
    by_input[category["column"].count({}, 0, inputs - 1)] = {category["name"].string(), 0,
                                                             category["values"].strings()};
  }
  std::vector<Source> sources;
  for (Size input = 0; input < inputs; input += std::max<Size>(1, sources.back().values.size())) {
    sources.push_back(std::move(by_input[input]));
    Source& source = sources.back();
    source.input = input;
    if (source.values.empty()) source.name = names.empty() ? "x" + std::to_string(input + 1) : names[input];
  }
  return sources;
}

std::vector<std::string> names_of(const std::vector<Source>& sources) {
  std::vector<std::string> names(sources.size());
  std::ranges::transform(sources, names.begin(), &Source::name);
  return names;
}

std::string listed(const std::vector<std::string>& names) {
  constexpr Size kMostShown = 12;
  std::string list;
  for (Size at = 0; at < std::min(names.size(), kMostShown); ++at) list += (at == 0 ? "" : ", ") + in_quotes(names[at]);
  return names.size() > kMostShown ? list + " …" : list;
}

std::optional<std::vector<Size>> match_by_name(const Layout& layout, const std::vector<std::string>& names) {
  // A model trained on a file without a header knows its columns as "column 1" and so on, so that file matches by name.
  const Labels present = Labels::exactly(layout.names);
  std::vector<Size> columns;
  for (const std::string& name : names) {
    const std::optional<Size> column = present.find(name);
    if (!column && layout.header_line == 0) return {};
    if (!column) {
      refuse({"the header on line ", layout.header_line, " has no column ", in_quotes(name), "; the model needs ",
              listed(names)});
    }
    columns.push_back(*column);
  }
  return columns;
}

void refuse_width(const Layout& layout, const std::vector<std::string>& names) {
  refuse({"line ", layout.rows[0].line, " has ", count_text(static_cast<double>(layout.names.size()), "cell"),
          ", but the model needs ", names.size(), ": ", listed(names),
          "; give just those in that order, or add a header"});
}

double read_cell(const Layout& layout, Size row, const Column& column, const Source& source, const Labels& values) {
  const bool numeric = source.values.empty();
  if (numeric && !column.fault.empty() && !column.first_word) refuse({column.fault});
  const double number = column.numbers[row];
  if (numeric && !std::isnan(number)) return number;
  const std::string_view cell = layout.rows[row][column.index];
  std::optional<Size> value = values.find(cell);
  // The class "1" may be written "1.0".
  if (!value && !std::isnan(number)) value = values.find(label_of(number));
  if (value) return static_cast<double>(*value);
  const std::string place = place_text(layout.rows[row], source.name);
  if (is_missing(cell)) refuse({place, "the cell is missing; fill it in, or remove the row"});
  if (numeric) refuse({place, in_quotes(cell), " is not a number"});
  refuse({place, in_quotes(cell), " is new to the model, which knows ", listed(source.values)});
}

Table read_inputs(const Layout& layout, const std::vector<Size>& rows, const std::vector<Column>& columns,
                  const std::vector<Source>& sources, const std::vector<Size>& matched) {
  const Size inputs = sources.back().input + std::max<Size>(1, sources.back().values.size());
  if (inputs > limits::kCells / rows.size()) {
    refuse({"the file has ", rows.size(), " rows of ", inputs, " inputs; the limit is ", limits::kCells, " cells"});
  }
  Table table = zero_table(rows.size(), inputs);
  for (Size index = 0; index < sources.size(); ++index) {
    const Source& source = sources[index];
    const Labels values = Labels::exactly(source.values);
    for (Size at = 0; at < rows.size(); ++at) {
      const double cell = read_cell(layout, rows[at], columns[matched[index]], source, values);
      double* const first = table.data() + at * inputs + source.input;
      if (source.values.empty()) {
        *first = cell;
      } else {
        first[static_cast<Size>(cell)] = 1;
      }
    }
  }
  return table;
}

}  // namespace mlp::table
