#pragma once

#include "data/table/contents.hpp"
#include "data/table/schema.hpp"

namespace mlp::table {

/// The rows that have a value in each of some columns.
struct CompleteRows {
  std::vector<Size> indices;
  /// The lines of the other rows.
  std::vector<Size> dropped_lines;
};

/// Refuses a table that has none.
CompleteRows find_complete_rows(const Layout& layout, const UsedColumns& used);

struct Encoded {
  Schema schema;
  Examples examples;
  std::vector<Size> dropped_lines;
};

/// Applies the choices to `contents.uses`, and turns the columns in use into numbers.
/// Refuses a table that no network could be trained on.
Encoded encode(Contents& contents, const Choices& choices);

}  // namespace mlp::table
