#pragma once

#include "data/table/examples.hpp"

// Reading a file for a network that is already trained, whose schema says what each column must become.

namespace mlp::table {

/// The names by which the header of such a file is known.
Labels known_names(const Schema& schema);

/// Like `encode`, for more training. Choices that would change what the network reads or predicts are refused.
Encoded encode_for(const Schema& schema, Contents& contents, const Choices& choices);

/// A row of inputs to predict from for every row of the sheet. Without `fill`, a missing cell is refused.
Table read_rows(const Schema& schema, const Sheet& sheet, const ReadOptions& options, bool fill = false);

}  // namespace mlp::table
