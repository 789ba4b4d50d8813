#pragma once

#include "data/split.hpp"

namespace mlp {

/// The data on which a network that was trained on the table `trained` can go on training with other examples.
/// It keeps the table's names and scales, and no row that the network was trained on becomes a test row.
DataSpec successor(const DataSpec& trained, std::uint64_t seed, Examples examples, const Sampling& sampling = {});

}  // namespace mlp
