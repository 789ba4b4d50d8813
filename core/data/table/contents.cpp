#include "data/table/contents.hpp"

#include <algorithm>

namespace mlp::table {
namespace {

constexpr Size kPreviewRows = 6, kLinesShown = 5;

/// "line 1", "lines 1, 2, 3, 4, 5 and 9 more"
std::string lines_text(const std::vector<Size>& lines) {
  std::string list = lines.size() == 1 ? "line " : "lines ";
  for (Size at = 0; at < std::min(lines.size(), kLinesShown); ++at) {
    list += text({at == 0 ? "" : at + 1 == lines.size() ? " and " : ", ", std::to_string(lines[at])});
  }
  return lines.size() > kLinesShown ? text({list, " and ", lines.size() - kLinesShown, " more"}) : list;
}

/// Empties the cells that the user says are missing. The header is found first, as a column may have such a name.
void empty_cells(Layout& layout, const std::vector<std::string>& words) {
  if (words.empty()) return;
  const Labels missing = Labels::exactly(words);
  for (Row& row : layout.rows) {
    bool copied = false;
    for (Size at = 0; at < row.size(); ++at) {
      if (!missing.find(row[at])) continue;
      if (!copied) row.cells = layout.edited_rows.emplace_back(row.cells.begin(), row.cells.end());
      copied = true;
      layout.edited_rows.back()[at] = {};
    }
  }
}

}  // namespace

Contents read_contents(const Sheet& sheet, const ReadOptions& options) {
  Contents contents{find_layout(sheet, options.layout)};
  Layout& layout = contents.layout;
  for (const Row& row : std::span(layout.rows).first(std::min(layout.rows.size(), kPreviewRows))) {
    const Cells cells = row.cells.first(layout.names.size());
    contents.preview.emplace_back(cells.begin(), cells.end());
  }
  empty_cells(layout, options.missing);
  contents.columns = read_columns(layout, sheet.separator, options.decimal);
  contents.uses = default_uses(layout, contents.columns.all);
  return contents;
}

std::vector<std::string> notes_on(const Contents& contents, const std::vector<Size>& dropped_lines) {
  const Layout& layout = contents.layout;
  const Columns& columns = contents.columns;
  std::vector<std::string> notes;
  const auto note = [&](std::initializer_list<Phrase> sentence) { notes.push_back(text(sentence)); };
  if (columns.points || columns.commas) {
    note({"Numbers have decimal ", !columns.commas ? "points." : columns.points ? "points and commas." : "commas."});
  }
  if (!columns.guess.empty()) note({columns.guess});
  note({layout.header_line == 0 ? "There is no header." : text({"Line ", layout.header_line, " is the header."})});
  if (!layout.skipped.empty()) note({"Skipped as not data: ", lines_text(layout.skipped), "."});
  if (!dropped_lines.empty()) note({"Dropped for a missing cell: ", lines_text(dropped_lines), "."});
  return notes;
}

}  // namespace mlp::table
