#pragma once

#include "experiment/field.hpp"

// The table reader as JSON. A `sheet` is { cells, lines, separator }, as table::Sheet takes them.

namespace mlp::api {

/// { bytes, rows, cells } seen so far → nothing, or a Refusal if the file is past a limit.
Json check_table_size(const Field& request);

/// { sheet, options, trained } → { columns, preview, notes, header }, with { data, classes, droppedRows } or a
/// `refusal`. That is not thrown, because the way out is to look at the columns and choose others.
/// With `trained`, an experiment on a table, the data is for more training of its network.
Json read_table(const Field& request);

/// { sheet, data, options } → a row of inputs to predict from for every row of the sheet.
Json read_rows(const Field& request);

}  // namespace mlp::api
