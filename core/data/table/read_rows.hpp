#pragma once

#include "experiment/field.hpp"

namespace mlp::table {

/// Takes `{ sheet, data, options }`, and gives a row of inputs to predict from for every row of the sheet.
Json read_rows(const Field& request);

}  // namespace mlp::table
