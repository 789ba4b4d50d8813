#pragma once

#include "experiment/field.hpp"

namespace mlp::table {

/// With `trained`, an experiment on a table, the data is for more training of its network.
/// Takes `{ sheet, options, trained }`, and gives `{ columns, preview, notes, header }` with either `{ data, classes,
/// droppedRows }` or a `refusal`. The refusal is not thrown, because the way out is to look at the columns and choose.
Json read_table(const Field& request);

}  // namespace mlp::table
