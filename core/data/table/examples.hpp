#pragma once

#include "data/table/contents.hpp"
#include "data/table/schema.hpp"

namespace mlp::table {

struct KeptRows {
  std::vector<Size> indices;
  /// The lines of the other rows.
  std::vector<Size> dropped_lines;
};

/// Drops the rows that lack the target. Those that lack an input are dropped too, or kept to be filled: by default,
/// dropped while they are at most a fifth. Refuses a table that would have no row left.
KeptRows keep_rows(Contents& contents, const Column& target, const UsedColumns& inputs, std::optional<Gaps> gaps);

struct Encoded {
  Schema schema;
  Examples examples;
  KeptRows rows;
};

/// Applies the choices to `contents.uses`, and turns the columns in use into numbers.
/// Refuses a table that no network could be trained on.
Encoded encode(Contents& contents, const Choices& choices);

}  // namespace mlp::table
