#include "data/table/more_examples.hpp"

#include <numeric>

#include "data/successor.hpp"
#include "data/table/sources.hpp"
#include "data/table/words.hpp"

namespace mlp::table {
namespace {

/// The column of the file for each of the names, of which the last is the target's.
std::vector<Size> match(const Layout& layout, const std::vector<std::string>& names) {
  if (const auto by_name = match_by_name(layout, names)) return *by_name;
  if (layout.names.size() != names.size()) refuse_width(layout, names);
  std::vector<Size> in_order(names.size());
  std::iota(in_order.begin(), in_order.end(), Size{0});
  return in_order;
}

/// The options may repeat those that the network was first trained with, but cannot change what it reads or predicts.
void check_options(const Layout& layout, const std::vector<Column>& columns, const Field& options,
                   const std::vector<Use>& uses, Size target) {
  Json asked = options.present() ? options.json() : Json::object();
  if (!options["target"].present()) asked["target"] = target;
  std::vector<Use> chosen = uses;
  if (choose_uses(layout, columns, Field(asked), chosen) != target) {
    options["target"].refuse({"the model was trained to predict ", in_quotes(columns[target].name)});
  }
  for (const Column& column : columns) {
    const Role role = uses[column.index].role;
    if (chosen[column.index].role == role) continue;
    refuse({"the model was trained ", role == Role::input ? "with" : "without", " column ", in_quotes(column.name)});
  }
}

}  // namespace

Encoded encode_for(const Experiment& trained, const Layout& layout, const std::vector<Column>& columns,
                   const Field& options, std::vector<Use>& uses) {
  const DataSpec& data = trained.data;
  if (options["task"].present() && !options["task"].is(data.task())) {
    options["task"].refuse({"the model was trained for ", data.task()});
  }
  const std::vector<Source> sources = sources_of(data);
  const Source outcome{.name = Field(data.names)["targetName"].string(layout.names.back()),
                       .values = data.class_names()};
  std::vector<std::string> names = names_of(sources);
  names.push_back(outcome.name);
  const std::vector<Size> matched = match(layout, names);
  const Column& target = columns[matched.back()];

  std::vector<const Column*> used;
  for (Use& use : uses) use = {Role::ignored, "the model was not trained on"};
  for (const Size column : matched) {
    uses[column] = {column == target.index ? Role::target : Role::input};
    used.push_back(&columns[column]);
  }
  check_options(layout, columns, options, uses, target.index);

  Encoded encoded;
  std::vector<Size> kept;
  find_complete_rows(layout, used, kept, encoded.dropped);
  Examples examples{read_inputs(layout, kept, columns, sources, matched)};
  const Labels classes = Labels::exactly(outcome.values);
  for (const Size row : kept) examples.targets.push_back(read_cell(layout, row, target, outcome, classes));
  encoded.data = to_json(successor(trained, std::move(examples)));
  encoded.data["targetName"] = outcome.name;
  return encoded;
}

}  // namespace mlp::table
