#pragma once

#include "data/table/examples.hpp"
#include "experiment/experiment.hpp"

namespace mlp::table {

/// Like `encode`, for more training of a network: its table decides the `uses` of the columns, and the order of the
/// inputs, categories and classes. Options that say otherwise are refused.
Encoded encode_for(const Experiment& trained, const Layout& layout, const std::vector<Column>& columns,
                   const Field& options, std::vector<Use>& uses);

}  // namespace mlp::table
