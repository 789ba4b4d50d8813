#include "data/table/contents.hpp"

#include <algorithm>

#include "data/table/words.hpp"

namespace mlp::table {
namespace {

constexpr Size kPreviewRows = 6, kDamagedLinesShown = 20, kLabelNotes = 5;

}  // namespace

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

Contents read_contents(const Sheet& sheet, const ReadOptions& options) {
  Contents contents{find_layout(sheet, options.layout)};
  Layout& layout = contents.layout;
  for (const Row& row : std::span(layout.rows).first(std::min(layout.rows.size(), kPreviewRows))) {
    const Cells cells = row.cells.first(layout.names.size());
    contents.preview.emplace_back(cells.begin(), cells.end());
  }
  empty_cells(layout, options.missing);
  contents.columns = read_columns(layout, sheet.separator, options.decimal, options.spellings);
  const auto name_damage = [&](const char* fault, const std::vector<Size>& lines) {
    if (!lines.empty()) contents.decide({"Left out for ", fault, ": ", lines_text(lines, kDamagedLinesShown), "."});
  };
  name_damage("the wrong number of cells", layout.misshapen);
  name_damage("a broken quote", sheet.broken_quotes);
  if (!contents.columns.guess.empty()) contents.decide({contents.columns.guess});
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
  note({layout.header_line == 0 ? "There is no header." : text({"Line ", layout.header_line, " is the header."})});
  if (!layout.skipped.empty()) note({"Skipped as not data: ", lines_text(layout.skipped), "."});
  if (!dropped_lines.empty()) note({"Dropped for a missing cell: ", lines_text(dropped_lines), "."});
  return notes;
}

std::vector<std::string> decisions_on(const Contents& contents) {
  std::vector<std::string> decisions = contents.decisions;
  Size columns = 0;
  for (const Column& column : contents.columns.all) {
    const bool has_note = !column.variants.empty() || !column.odd_label.empty();
    if (!has_note || contents.uses[column.index].role == Role::ignored || ++columns > kLabelNotes) continue;
    const auto note = [&](const std::string& cells, const char* reading) {
      decisions.push_back(text({"In ", in_quotes(column.name), ", ", cells, reading}));
    };
    if (!column.variants.empty()) {
      note("spellings such as " + listed(column.variants, 4), column.exact ? " are kept apart." : " are merged.");
    }
    if (!column.odd_label.empty())
      note(in_quotes(column.odd_label), " is a value like the others, and not a missing cell.");
  }
  if (columns > kLabelNotes)
    decisions.push_back(
        text({"Such labels are in ", count_text(static_cast<double>(columns - kLabelNotes), "more column"), "."}));
  return decisions;
}

}  // namespace mlp::table
