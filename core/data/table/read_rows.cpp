#include "data/table/read_rows.hpp"

#include <algorithm>
#include <numeric>

#include "data/table/sources.hpp"

namespace mlp::table {
namespace {

std::vector<Size> indices(Size count) {
  std::vector<Size> all(count);
  std::iota(all.begin(), all.end(), Size{0});
  return all;
}

bool ends_with_classes(const Layout& layout, const DataSpec& data) {
  const Labels known = Labels::exactly(data.class_names());
  return std::ranges::all_of(layout.rows,
                             [&](const Row& row) { return known.find(row[layout.names.size() - 1]).has_value(); });
}

/// The column of the file that each name stands for.
std::vector<Size> match(const Layout& layout, const std::vector<std::string>& names, const DataSpec& data) {
  const Size width = layout.names.size();
  if (layout.header_line == 0 && width == names.size()) return indices(width);
  if (const auto by_name = match_by_name(layout, names)) return *by_name;
  if (width != names.size() + 1 || !ends_with_classes(layout, data)) refuse_width(layout, names);
  return indices(names.size());
}

}  // namespace

Json read_rows(const Field& request) {
  const Field options = request["options"].renamed("");
  options.allow_only({"decimal"});
  const DataSpec data = read_data(request["data"]);
  const std::vector<Source> sources = sources_of(data);
  const std::vector<std::string> names = names_of(sources);

  const Sheet sheet(request["sheet"]);
  const Layout layout = find_layout(sheet, {.known = Labels::exactly(names), .keep_doubtful = true});
  const std::vector<Size> matched = match(layout, names, data);
  const Columns columns = read_columns(layout, sheet.separator, options["decimal"]);
  return pack_table(read_inputs(layout, indices(layout.rows.size()), columns.all, sources, matched));
}

}  // namespace mlp::table
