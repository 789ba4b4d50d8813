#pragma once

#include "experiment/experiment.hpp"

namespace mlp {

/// The data on which the network of `trained`, whose data is a table, can go on training with other examples.
/// It keeps the table's names and scales, and no row that the network was trained on becomes a test row.
DataSpec successor(const Experiment& trained, Examples examples);

}  // namespace mlp
