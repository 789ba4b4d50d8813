#include "data/table/target.hpp"

#include <algorithm>
#include <cmath>

#include "base/refusal.hpp"
#include "data/table/words.hpp"

namespace mlp::table {
namespace {

/// Whole numbers with more values than this are amounts, not classes. Ten lets digits be classes.
constexpr Size kFewWholeNumbers = 10;

constexpr int kBestRank = 5;

/// How plainly a column's name says that it is the one to predict, from 0 for not at all, or −1 for a part of a date. A
/// passenger has a class, and a product a price, in many a table that is about something else, so those names say less.
int rank_of_name(const Column& column, bool has_x) {
  std::string_view name = column.name;
  name = name.substr(0, std::min(name.find(" ("), name.find(" [")));
  const std::string whole = folded(name), last = last_word(name);
  if (is_among(whole, "|target|label|labels|outcome|") || (whole == "y" && !has_x)) return kBestRank;
  if (is_among(last, "|target|label|outcome|survived|diagnosis|churn|churned|exited|attrition|fraud|")) return 4;
  if (is_among(whole, "|class|species|variety|digit|result|response|satisfaction|quality|klasse|classe|clase|"))
    return 3;
  if (is_among(whole, "|year|yr|quarter|month|week|day|weekday|jahr|monat|")) return -1;
  if (column.kind != Kind::number && !is_mostly_numbers(column)) return 0;
  if (is_among(whole, "|sales|mpg|medv|charges|median_house_value|")) return 2;
  return is_among(last, "|price|saleprice|preis|prix|precio|") ? 1 : 0;
}

/// A column of text that would be no input, but is no free text either. If its name says that it is the target, a
/// refusal that names its fault is more help than another target.
bool has_labels_or_amounts(const Column& column) {
  const bool recurs =
      column.distinct <= kMostCategories && 3 * column.distinct <= 2 * (column.numbers.size() - column.missing);
  return column.kind == Kind::text && !is_mostly_empty(column) && !is_constant(column) &&
         (recurs || is_mostly_numbers(column));
}

/// The last column that has no chosen role and is neither mostly empty nor constant. If only the first column is so,
/// it would leave no input, so the last is kept, and a refusal says what is wrong with that one.
Size last_with_values(const std::vector<Column>& columns, const std::map<Size, RoleChoice>& roles) {
  Size last = columns.size() - 1;
  while (last > 0 && (columns[last].kind == Kind::empty || roles.contains(last))) --last;
  for (Size at = last; at > 0; --at) {
    if (!roles.contains(at) && !is_mostly_empty(columns[at]) && !is_constant(columns[at])) return at;
  }
  return last;
}

}  // namespace

DefaultTarget default_target(const Layout& layout, const std::vector<Column>& columns, const std::vector<Use>& uses,
                             const Choices& choices) {
  const bool has_x = std::ranges::any_of(columns, [](const Column& column) { return folded(column.name) == "x"; });
  DefaultTarget best;
  int best_rank = -1;
  for (const Column& column : columns) {
    const bool holds_classes = column.index == 0 && layout.classes_first;
    // A name does not count where the user has asked for the other task.
    const bool fits_task = choices.classify.value_or(false) ? column.distinct <= limits::kClasses
                                                            : !choices.classify || column.kind == Kind::number;
    const int rank = std::min(holds_classes ? 3 : rank_of_name(column, has_x), fits_task ? kBestRank : 0);
    const bool suits = uses[column.index].role == Role::input || (rank > 0 && has_labels_or_amounts(column));
    if (!suits || rank < best_rank || choices.roles.contains(column.index)) continue;
    best_rank = rank;
    best = {column.index, holds_classes ? "it holds classes, and is the only column without a name"
                          : rank > 0    ? "its name says so"
                                        : "it is the last column that can be predicted"};
  }
  const auto is_input = [&](const Column& column) {
    if (const auto chosen = choices.roles.find(column.index); chosen != choices.roles.end())
      return chosen->second.role == Role::input;
    const Use& use = uses[column.index];
    return column.index != best.index && (use.role == Role::input || is_last_resort(column, use));
  };
  if (!best.reason.empty() && std::ranges::any_of(columns, is_input)) return best;
  const Size last = last_with_values(columns, choices.roles);
  return {last, "it is the last column with values that differ", names_rows(uses[last])};
}

bool looks_like_classes(const Column& column) {
  if (column.kind != Kind::number) return true;
  if (!column.whole || column.distinct > kFewWholeNumbers) return false;
  const Size present = column.numbers.size() - column.missing;
  const auto is_large = [](double number) { return std::abs(number) > kFewWholeNumbers; };
  return column.distinct <= 2 || 2 * column.distinct <= present ||
         (column.distinct < present && std::ranges::none_of(column.numbers, is_large));
}

void refuse_target(const Column& column, std::initializer_list<Phrase> reason) {
  throw Refusal("target", text({"column ", in_quotes(column.name), " ", text(reason)}));
}

void check_target(const Layout& layout, const Column& column, bool classify, bool task_given) {
  if (column.kind == Kind::empty) refuse_target(column, {"is empty; choose another target"});
  const Size present = layout.rows.size() - column.missing;
  const bool too_many = column.distinct > limits::kClasses;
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
  if (classify && !task_given && column.distinct == present && present > kFewWholeNumbers) {
    refuse_target(column, {"is different in every row, like names or IDs; choose another target"});
  }
}

}  // namespace mlp::table
