#include "data/table/sampling.hpp"

#include <algorithm>

#include "data/table/words.hpp"

namespace mlp::table {
namespace {

/// The parts that the file gives its rows. None unless they are training rows and some others.
std::vector<Part> own_split(Contents& contents, const KeptRows& kept, const Choices& choices) {
  for (const Column& column : contents.columns.all) {
    const bool may_split = contents.uses[column.index].role == Role::ignored && marks_a_split(contents.layout, column);
    if (!may_split) continue;
    std::vector<Part> parts(kept.indices.size());
    for (Size at = 0; at < parts.size(); ++at) {
      parts[at] = part_named(contents.layout.rows[kept.indices[at]][column.index]).value_or(Part::train);
    }
    const auto count = [&](Part part) { return static_cast<Size>(std::ranges::count(parts, part)); };
    if (count(Part::train) == 0 || count(Part::train) == parts.size()) continue;
    contents.split_column = column.index;
    if (choices.roles.contains(column.index)) break;
    const Size validation = count(Part::validation);
    contents.decide({"The rows are split as ", in_quotes(column.name), " says: ", count(Part::train), " for training",
                     validation > 0 ? text({", ", validation, " for validation"}) : "", " and ", count(Part::test),
                     " for testing."});
    return parts;
  }
  return {};
}

/// Whether the inputs' values make so few combinations that rows are bound to repeat. Inputs with many values each
/// are measurements, which must leave far less room than that.
bool repeats_are_natural(const Contents& contents, Size rows) {
  constexpr Size kFewValues = 20;
  constexpr double kMargin = 4;
  double combinations = 1;
  Size most = 0;
  for (const Column& column : contents.columns.all) {
    if (contents.uses[column.index].role != Role::input) continue;
    combinations *= static_cast<double>(column.distinct);
    most = std::max(most, column.distinct);
  }
  return most <= kMostCategories &&
         combinations <= static_cast<double>(rows) * (most <= kFewValues ? kMargin : 1 / kMargin);
}

}  // namespace

Sampling plan_sampling(Contents& contents, const Encoded& encoded, const Choices& choices) {
  Sampling sampling{own_split(contents, encoded.rows, choices)};
  if (repeats_are_natural(contents, encoded.rows.indices.size())) return sampling;
  const std::vector<std::uint32_t> firsts = first_copies(encoded.examples);
  Size copies = 0, parted = 0;
  for (Size row = 0; row < firsts.size(); ++row) {
    copies += firsts[row] != row ? 1 : 0;
    parted += !sampling.split.empty() && sampling.split[row] != sampling.split[firsts[row]] ? 1 : 0;
  }
  sampling.group_copies = copies > 0;
  if (parted > 0) {
    contents.decide({"That split puts ", count_text(static_cast<double>(parted), "row"),
                     " in another part than an earlier copy, which flatters the scores."});
  } else if (copies > 0) {
    contents.decide({copies == 1 ? "One row is a copy" : text({copies, " rows are copies"}),
                     " of another; copies stay on the same side of the split."});
  }
  return sampling;
}

}  // namespace mlp::table
