#include "data/table/examples.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "data/table/words.hpp"

namespace mlp::table {
namespace {

/// Whole numbers with more values than this are amounts, not classes. Ten lets digits be classes.
constexpr Size kFewWholeNumbers = 10;

/// The values of a column in order, and the index among them of each row's.
struct Coding {
  std::vector<std::string> values;
  std::vector<double> codes;
};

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
  // The name itself parts "07" from "7".
  return text({key, "\1", name});
}

/// Values are put in an order of their own, so that the order of the rows does not matter.
Coding code(const Layout& layout, const Column& column, const std::vector<Size>& kept) {
  const bool numeric = column.kind == Kind::number;
  Labels labels;
  std::vector<double> numbers;
  Coding coding;
  for (const Size row : kept) {
    if (numeric) {
      const auto index = std::ranges::find(numbers, column.numbers[row]) - numbers.begin();
      if (static_cast<Size>(index) == numbers.size()) numbers.push_back(column.numbers[row]);
      coding.codes.push_back(static_cast<double>(index));
    } else {
      coding.codes.push_back(static_cast<double>(labels.add(layout.rows[row][column.index])));
    }
  }
  std::vector<std::string> names = labels.names();
  std::vector<std::string> keys = names;
  for (std::string& key : keys) key = sort_key(key);
  for (const double number : numbers) names.push_back(label_of(number));

  std::vector<Size> rank(names.size());
  coding.values.resize(names.size());
  for (Size a = 0; a < names.size(); ++a) {
    for (Size b = 0; b < names.size(); ++b) rank[a] += (numeric ? numbers[b] < numbers[a] : keys[b] < keys[a]) ? 1 : 0;
    coding.values[rank[a]] = names[a];
  }
  for (double& index : coding.codes) index = static_cast<double>(rank[static_cast<Size>(index)]);
  return coding;
}

bool looks_like_classes(const Column& column) {
  if (column.kind != Kind::number) return true;
  if (!column.whole || column.different > kFewWholeNumbers) return false;
  const Size present = column.numbers.size() - column.missing;
  const auto is_large = [](double number) { return std::abs(number) > kFewWholeNumbers; };
  return column.different <= 2 || 2 * column.different <= present ||
         (column.different < present && std::ranges::none_of(column.numbers, is_large));
}

[[noreturn]] void refuse_target(const Column& column, std::initializer_list<Phrase> reason) {
  throw Refusal("target", text({"column ", in_quotes(column.name), " ", text(reason)}));
}

void check_target(const Layout& layout, const Column& column, bool classify, bool task_given) {
  if (column.kind == Kind::empty) refuse_target(column, {"is empty; choose another target"});
  const Size present = layout.rows.size() - column.missing;
  const bool too_many = column.different > limits::kClasses;
  if (column.kind != Kind::number && (!classify || too_many)) {
    const auto is_word = [&](const Row& row) { return !is_missing(row[column.index]); };
    const Row& row = column.first_word ? layout.rows[*column.first_word] : *std::ranges::find_if(layout.rows, is_word);
    const std::string example = text({", such as ", in_quotes(row[column.index]), " on line ", row.line});
    if (!classify) refuse_target(column, {"has text", example, ", and regression needs numbers"});
    refuse_target(column, {"has more than ", limits::kClasses, " different texts", example, "; the limit is ",
                           limits::kClasses, " classes, so choose another target"});
  }
  if (classify && too_many) {
    refuse_target(column, {"has more values than the limit of ", limits::kClasses,
                           " classes; choose regression, or another target"});
  }
  if (classify && !task_given && column.different == present && present > kFewWholeNumbers) {
    refuse_target(column, {"is different in every row, like names or IDs; choose another target"});
  }
}

void add_inputs(Json& data, const Layout& layout, std::span<const Column* const> inputs,
                const std::vector<Size>& kept) {
  std::vector<Coding> codings(inputs.size());
  Json names = Json::array(), categories = Json::array();
  for (Size index = 0; index < inputs.size(); ++index) {
    const Column& column = *inputs[index];
    if (column.kind == Kind::number) {
      names.push_back(column.name);
      continue;
    }
    codings[index] = code(layout, column, kept);
    categories.push_back(object({{"name", column.name}, {"column", names.size()}, {"values", codings[index].values}}));
    for (const std::string& value : codings[index].values) names.push_back(text({column.name, "=", value}));
  }
  if (names.size() > limits::kCells / kept.size()) {
    refuse({"the table has ", kept.size(), " rows of ", names.size(), " inputs; the limit is ", limits::kCells,
            " cells, so leave out some columns"});
  }

  Table table = zero_table(kept.size(), names.size());
  double* next = table.data();
  for (Size row = 0; row < kept.size(); ++row) {
    for (Size index = 0; index < inputs.size(); ++index) {
      if (const Coding& coding = codings[index]; coding.values.empty()) {
        *next++ = inputs[index]->numbers[kept[row]];
      } else {
        next[static_cast<Size>(coding.codes[row])] = 1;
        next += coding.values.size();
      }
    }
  }
  data["inputNames"] = std::move(names);
  if (!categories.empty()) data["categories"] = std::move(categories);
  data["inputs"] = pack_table(table);
}

}  // namespace

std::string label_of(double number) {
  std::array<char, 32> buffer{};
  const int length = std::snprintf(buffer.data(), buffer.size(), "%.15g", number);
  return {buffer.data(), static_cast<Size>(length)};
}

void find_complete_rows(const Layout& layout, const std::vector<const Column*>& used, std::vector<Size>& kept,
                        std::vector<Size>& dropped) {
  for (Size row = 0; row < layout.rows.size(); ++row) {
    const auto lacks = [&](const Column* column) {
      if (column->missing == 0) return false;
      return column->kind == Kind::number ? std::isnan(column->numbers[row])
                                          : is_missing(layout.rows[row][column->index]);
    };
    if (std::ranges::any_of(used, lacks)) {
      dropped.push_back(layout.rows[row].line);
    } else {
      kept.push_back(row);
    }
  }
  if (kept.empty()) {
    const Column& worst = **std::ranges::max_element(used, {}, &Column::missing);
    refuse({"every row lacks a cell in a column in use; leave out column ", in_quotes(worst.name), ", which lacks ",
            worst.missing});
  }
}

Encoded encode(const Layout& layout, const std::vector<Column>& columns, const std::vector<Use>& uses, Size target,
               const Field& task) {
  if (columns.size() < 2) {
    refuse(
        {"found only one column; a table needs an input and a target, with commas, semicolons, tabs or spaces "
         "between"});
  }
  if (layout.rows.size() < 2) refuse({"the file has only one row of data; at least 2 are needed"});
  const Column& outcome = columns[target];
  const bool classify =
      task.one_of({"regression", "classification"}, looks_like_classes(outcome) ? "classification" : "regression") == 1;
  check_target(layout, outcome, classify, task.present());

  std::vector<const Column*> used{&outcome};
  for (const Column& column : columns) {
    if (uses[column.index].role == Role::input) used.push_back(&column);
  }
  if (used.size() == 1) {
    const Size other = target == 0 ? 1 : 0;
    refuse({"no column is left to be an input; column ", in_quotes(columns[other].name), " ", uses[other].reason});
  }
  for (const Column* column : used) {
    if (column->kind == Kind::number && !column->fault.empty()) refuse({column->fault});
  }

  Encoded encoded;
  std::vector<Size> kept;
  find_complete_rows(layout, used, kept, encoded.dropped);
  Coding targets;
  if (classify) {
    targets = code(layout, outcome, kept);
  } else {
    for (const Size row : kept) targets.codes.push_back(outcome.numbers[row]);
  }
  if (std::ranges::all_of(targets.codes, [&](double value) { return value == targets.codes[0]; })) {
    refuse_target(outcome, {"is the same in every ", encoded.dropped.empty() ? "" : "complete ",
                            "row, so there is nothing to learn; choose another target"});
  }

  Json& data = encoded.data;
  data =
      object({{"kind", "table"}, {"task", classify ? "classification" : "regression"}, {"targetName", outcome.name}});
  if (classify) data["classes"] = targets.values;
  data["targets"] = pack_list(targets.codes);
  add_inputs(data, layout, std::span(used).subspan(1), kept);
  return encoded;
}

}  // namespace mlp::table
