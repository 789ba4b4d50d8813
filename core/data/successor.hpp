#pragma once

#include <span>

#include "data/split.hpp"

namespace mlp {

/// A sorted hash of each row that a network has been trained on: the training rows of `trained`, and the `earlier`
/// ones from the tables before it. A hash has 48 bits, so that JSON keeps it exactly.
std::vector<double> trained_rows(const DataSpec& trained, std::uint64_t seed, std::vector<double> earlier);

/// The data on which a network that was trained on the table `trained` can go on training with other examples.
/// It keeps the table's names and scales, and holds out none of the rows that `trained_rows` lists in `seen`.
DataSpec successor(const DataSpec& trained, std::uint64_t seed, std::span<const double> seen, Examples examples,
                   const Sampling& sampling = {});

}  // namespace mlp
