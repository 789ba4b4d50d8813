#include "data/table/read_table.hpp"

#include <algorithm>
#include <array>

#include "data/table/more_examples.hpp"
#include "data/table/sources.hpp"
#include "data/table/words.hpp"

namespace mlp::table {
namespace {

constexpr Size kPreviewRows = 6, kLinesShown = 5;
constexpr std::array kKindNames{"number", "text", "date", "empty"};
constexpr std::array kRoleNames{"input", "target", "ignored"};

/// "line 1", "lines 1, 2, 3, 4, 5 and 9 more"
std::string lines_text(const std::vector<Size>& lines) {
  std::string list = lines.size() == 1 ? "line " : "lines ";
  for (Size at = 0; at < std::min(lines.size(), kLinesShown); ++at) {
    list += text({at == 0 ? "" : at + 1 == lines.size() ? " and " : ", ", std::to_string(lines[at])});
  }
  return lines.size() > kLinesShown ? text({list, " and ", lines.size() - kLinesShown, " more"}) : list;
}

Json notes_on(const Layout& layout, const Columns& columns) {
  Json notes = Json::array();
  const auto note = [&](std::initializer_list<Phrase> sentence) { notes.push_back(text(sentence)); };
  if (columns.points || columns.commas) {
    note({"Numbers have decimal ", !columns.commas ? "points." : columns.points ? "points and commas." : "commas."});
  }
  if (!columns.guess.empty()) note({columns.guess});
  if (layout.header_line == 0) {
    note({"There is no header."});
  } else {
    note({"Line ", layout.header_line, " is the header."});
  }
  if (!layout.skipped.empty()) note({"Skipped as not data: ", lines_text(layout.skipped), "."});
  return notes;
}

/// Empties the cells that the user says are missing. The header is found first, as a column may have such a name.
void empty_cells(Layout& layout, const std::vector<std::string>& words) {
  if (words.empty()) return;
  const Labels missing = Labels::exactly(words);
  for (Row& row : layout.rows) {
    bool copied = false;
    for (Size at = 0; at < row.size(); ++at) {
      if (!missing.find(row[at])) continue;
      if (!copied) row.cells = layout.unpadded.emplace_back(row.cells.begin(), row.cells.end());
      copied = true;
      layout.unpadded.back()[at] = {};
    }
  }
}

Json describe(const Layout& layout, const Column& column, const Use& use) {
  Json entry = object({{"name", column.name},
                       {"role", kRoleNames[static_cast<Size>(use.role)]},
                       {"kind", kKindNames[static_cast<Size>(column.kind)]},
                       {"missing", column.missing},
                       {"canBeInput", can_be_input(column)}});
  if (use.role == Role::ignored) entry["reason"] = use.reason;
  if (const std::string_view word = stray_word(layout, column, use.role); !word.empty()) entry["strayWord"] = word;
  return entry;
}

Json preview_of(const Layout& layout) {
  return list_of(std::span(layout.rows).first(std::min(layout.rows.size(), kPreviewRows)), [&](const Row& row) {
    return list_of(row.cells.first(layout.names.size()), [](std::string_view cell) { return Json(cell); });
  });
}

}  // namespace

Json read_table(const Field& request) {
  const Field options = request["options"].renamed("");
  options.allow_only({"target", "task", "roles", "header", "decimal", "missing"});
  LayoutRequest wanted;
  if (options["header"].present()) wanted.header = options["header"].boolean(true);
  std::optional<Experiment> trained;
  if (request["trained"].present()) {
    trained = read_experiment(request["trained"].renamed(""));
    wanted.known = Labels::exactly(names_of(sources_of(trained->data)));
  }

  const Sheet sheet(request["sheet"]);
  Layout layout = find_layout(sheet, wanted);
  Json result = object({{"header", layout.header_line > 0}, {"preview", preview_of(layout)}});
  empty_cells(layout, options["missing"].strings());
  const Columns columns = read_columns(layout, sheet.separator, options["decimal"]);
  std::vector<Use> uses = default_uses(layout, columns.all);

  Json notes = notes_on(layout, columns);
  Json data;
  try {
    Encoded encoded;
    if (trained) {
      encoded = encode_for(*trained, layout, columns.all, options, uses);
    } else {
      const Size target = choose_uses(layout, columns.all, options, uses);
      encoded = encode(layout, columns.all, uses, target, options["task"]);
    }
    if (!encoded.dropped.empty())
      notes.push_back(text({"Dropped for a missing cell: ", lines_text(encoded.dropped), "."}));
    result["droppedRows"] = encoded.dropped.size();
    result["classes"] = encoded.data.contains("classes") ? encoded.data["classes"] : Json::array();
    data = std::move(encoded.data);
  } catch (const Refusal& refusal) {
    result["refusal"] = object({{"path", refusal.path()}, {"reason", refusal.reason()}});
  }
  result["notes"] = std::move(notes);
  result["columns"] =
      list_of(columns.all, [&](const Column& column) { return describe(layout, column, uses[column.index]); });
  // Last, because an object copies its members when it grows.
  if (!data.is_null()) result["data"] = std::move(data);
  return result;
}

}  // namespace mlp::table
