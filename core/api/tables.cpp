#include "api/tables.hpp"

#include <charconv>
#include <cmath>

#include "data/gaps.hpp"
#include "data/successor.hpp"
#include "data/table/number.hpp"
#include "data/table/sampling.hpp"
#include "data/table/trained.hpp"
#include "data/table/words.hpp"
#include "experiment/experiment.hpp"

namespace mlp::api {
namespace {

using namespace table;

constexpr Size kMostColumnsShown = 24;

Sheet read_sheet(const Field& sheet) {
  const Field cells = sheet["cells"];
  if (!cells.present() || !cells.json().is_string()) cells.expected("text");
  return {cells.json().get_ref<const std::string&>(), sheet["lines"].numbers(), sheet["separator"].string()[0],
          sheet["brokenQuotes"].numbers()};
}

std::optional<char> read_decimal(const Field& field) {
  return field.present() ? std::optional(".,"[field.one_of({".", ","})]) : std::nullopt;
}

/// The column with this name, or else with this index: a command line and an object's keys can only give one as text.
Size find_column(const Layout& layout, const Labels& names, const std::string& name, const Field& blamed) {
  if (const std::optional<Size> found = names.find(name)) return *found;
  Size index = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), index);
  if (error == std::errc() && end == name.data() + name.size() && index < names.size()) return index;
  blamed.refuse({"there is no column ", in_quotes(name), "; choose from ", listed(layout.names, kMostColumnsShown),
                 ", or an index from 0 to ", names.size() - 1});
}

table::Choices read_choices(const Field& options, const Layout& layout) {
  const Labels names = Labels::exactly(layout.names);
  const Field roles = options["roles"], target = options["target"], task = options["task"];
  table::Choices choices;
  const auto read_role = [&](Size column, const Field& role) {
    if (role.json().is_null()) return;
    choices.roles[column] = {role.one_of({"input", "ignored"}) == 0 ? Role::input : Role::ignored, role.path()};
  };
  if (roles.present() && roles.json().is_array()) {
    if (roles.length() > names.size())
      roles.refuse({"has ", roles.length(), " entries for ", names.size(), " columns"});
    for (Size column = 0; column < roles.length(); ++column) read_role(column, roles.place(column));
  } else if (roles.present()) {
    if (!roles.json().is_object()) roles.expected("an object or a list");
    for (const auto& member : roles.json().get_ref<const Json::object_t&>()) {
      read_role(find_column(layout, names, member.first, roles), roles[member.first]);
    }
  }
  if (target.present()) {
    choices.target = target.json().is_string() ? find_column(layout, names, target.string(), target)
                                               : target.count({}, 0, names.size() - 1);
  }
  if (task.present()) choices.classify = task.one_of({"regression", "classification"}) == 1;
  if (options["gaps"].present()) choices.gaps = options["gaps"].choice(Gaps::drop);
  return choices;
}

/// Whether a network was trained with gaps in its table.
bool knows_gaps(const DataSpec& data) {
  const auto has_gap_label = [](const Category& category) {
    return std::ranges::count(category.values, kGapLabel) > 0;
  };
  return data.table && (has_gaps(data.table->inputs) || std::ranges::any_of(data.names.categories, has_gap_label));
}

Json new_data(const Encoded& encoded, const Sampling& sampling) {
  const DataNames names = names_of(encoded.schema);
  Json data = object({{"kind", "table"}, {"task", names.classes ? "classification" : "regression"}});
  data.update(to_json(names));
  data["targets"] = pack_list(encoded.examples.targets);
  data["inputs"] = pack_table(encoded.examples.inputs);
  if (!sampling.split.empty())
    data["split"] = list_of(sampling.split, [](Part part) { return magic_enum::enum_name(part); });
  if (sampling.group_copies) data["groupCopies"] = true;
  return data;
}

std::vector<std::string> previewed_numbers(const Contents& contents, const Column& column) {
  std::vector<std::string> texts;
  for (Size row = 0; row < contents.preview.size(); ++row) {
    const double number = column.numbers[row],
                 other = parse_number(contents.preview[row][column.index], ',').value_or(number);
    const bool in_doubt = !column.remedy.empty() && other != number;
    texts.push_back(std::isnan(number) ? ""
                    : in_doubt         ? text({label_of(number), " or ", label_of(other)})
                                       : label_of(number));
  }
  return texts;
}

TableOutline outline_of(const Contents& contents, const std::vector<Size>& dropped_lines) {
  TableOutline outline{.preview = contents.preview,
                       .notes = notes_on(contents, dropped_lines),
                       .decisions = decisions_on(contents),
                       .header = contents.layout.header_line > 0};
  for (const std::string& decision : outline.decisions) outline.notes.push_back(decision);
  for (const Column& column : contents.columns.all) {
    const auto& [role, reason] = contents.uses[column.index];
    TableColumn entry{column.name, role, column.kind, column.missing, can_be_input(column)};
    if (role == Role::ignored) entry.reason = reason;
    if (const auto word = stray_word(contents.layout, column, role); !word.empty()) entry.stray_word.emplace(word);
    if (!column.variants.empty()) entry.spellings = column.exact ? Spellings::keep : Spellings::merge;
    if (column.mark_is_open) entry.read_as = previewed_numbers(contents, column);
    if (contents.split_column == column.index) entry.marks_split = true;
    outline.columns.push_back(entry);
  }
  if (contents.gaps) outline.gaps = *contents.gaps;
  return outline;
}

std::vector<double> seen_by(const Experiment& trained, const Field& request) {
  const Field earlier = request["trained"].renamed("")["earlierRows"];
  return trained_rows(trained.data, trained.seed, earlier.present() ? earlier.numbers() : std::vector<double>());
}

}  // namespace

void check_table_size(const TableSize& size) { check_size(size.bytes, size.rows, size.cells, size.unpacked_bytes); }

TableAnswer read_table(const Field& request) {
  const Field options = request["options"].renamed("");
  options.allow_only({"target", "task", "roles", "header", "decimal", "missing", "gaps", "spellings", "sheet",
                      "pictures", "encoding"});
  // The reader of pictures has had its turn by now.
  std::ignore = options["pictures"].boolean(false);
  ReadOptions reading{.decimal = read_decimal(options["decimal"]), .missing = options["missing"].strings()};
  if (options["header"].present()) reading.layout.header = options["header"].boolean(true);
  if (options["spellings"].present()) reading.spellings = options["spellings"].choice(Spellings::merge);
  std::optional<Experiment> trained;
  if (request["trained"].present()) trained = read_experiment(request["trained"].renamed(""));
  Schema schema = trained ? schema_of(trained->data) : Schema();
  reading.layout.known = known_names(schema);

  const Sheet sheet = read_sheet(request["sheet"]);
  Contents contents = read_contents(sheet, reading);
  if (schema.target.name.empty()) schema.target.name = contents.layout.names.back();
  try {
    table::Choices choices = read_choices(options, contents.layout);
    if (!choices.gaps && trained && knows_gaps(trained->data)) choices.gaps = Gaps::fill;
    Encoded encoded = trained ? encode_for(schema, contents, choices) : encode(contents, choices);
    const Sampling sampling = plan_sampling(contents, encoded, choices);
    const auto& [name, classes] = encoded.schema.target;
    Json data = trained ? to_json(successor(trained->data, trained->seed, seen_by(*trained, request),
                                            std::move(encoded.examples), sampling))
                        : new_data(encoded, sampling);
    data["targetName"] = name;
    return {outline_of(contents, encoded.rows.dropped_lines),
            EncodedTable{classes, encoded.rows.dropped_lines.size(), std::move(data)}};
  } catch (const Refusal& refusal) {
    return {outline_of(contents, {}), RefusedTable{refusal.path(), refusal.reason()}};
  }
}

Json table_for(const Field& request) {
  const Experiment trained = read_experiment(request["trained"].renamed(""));
  const DataSpec data = read_data(request["data"]);
  if (!data.table || data.inputs != trained.data.inputs) request["data"].expected("a table with the network's inputs");
  return to_json(successor(trained.data, trained.seed, seen_by(trained, request), *data.table, {.split = data.split}));
}

Json earlier_rows(const Field& request) {
  return pack_list(seen_by(read_experiment(request["trained"].renamed("")), request));
}

Table read_rows(const Field& request) {
  const Field options = request["options"].renamed("");
  options.allow_only({"decimal", "missing", "gaps", "sheet", "encoding"});
  const DataSpec data = read_data(request["data"]);
  const bool fill = options["gaps"].one_of({"refuse", "fill"}, knows_gaps(data) ? "fill" : "refuse") == 1;
  const ReadOptions reading{.decimal = read_decimal(options["decimal"]), .missing = options["missing"].strings()};
  return table::read_rows(schema_of(data), read_sheet(request["sheet"]), reading, fill);
}

RowCells read_row_cells(const Field& request) {
  const Schema schema = schema_of(read_data(request["data"]));
  const Sheet sheet = read_sheet(request["sheet"]);
  const Layout layout = find_layout(sheet, {.known = known_names(schema), .keep_doubtful = true});
  RowCells rows{layout.names};
  // Without a header, the columns are those of the network in order, unless it too knows them only by their places.
  const std::vector<std::string> inputs = schema.input_names();
  const bool by_place = rows.names.size() > inputs.size() && std::ranges::count(rows.names, inputs.front()) > 0;
  if (layout.header_line == 0 && !by_place)
    std::copy_n(inputs.begin(), std::min(inputs.size(), rows.names.size()), rows.names.begin());
  for (const Row& row : layout.rows) {
    std::vector<std::string>& cells = rows.cells.emplace_back();
    for (Size column = 0; column < rows.names.size(); ++column) cells.emplace_back(row[column]);
  }
  return rows;
}

}  // namespace mlp::api
