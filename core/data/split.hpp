#pragma once

#include "data/data_spec.hpp"

namespace mlp {

/// The indices of the rows in each part.
struct Split {
  std::vector<std::uint32_t> train, validation, test;
};

/// How a table that was read from a file is to be split, as in DataSpec.
struct Sampling {
  std::vector<Part> split;
  bool group_copies = false;
};

/// Where copies are kept together, a part may come out smaller than its share, or hold one group that is larger.
Split split_rows(const DataSpec& data, const Examples& examples, std::uint64_t seed);

/// Equal for rows with the same inputs and target, and for two others only by a chance of one in 2⁶⁴.
std::uint64_t row_key(const Examples& examples, Size row);

/// For each row, the first that has the same inputs and target.
std::vector<std::uint32_t> first_copies(const Examples& examples);

}  // namespace mlp
