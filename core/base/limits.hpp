#pragma once

#include <cstdint>
#include <limits>

#include "base/size.hpp"

namespace mlp::limits {

inline constexpr Size kHiddenLayers = 12;
inline constexpr Size kUnits = 1024;
inline constexpr Size kPieces = 1024;
inline constexpr Size kParameters = 2'000'000;
inline constexpr Size kRows = 100'000;
inline constexpr Size kCells = 10'000'000;
/// Under batch norm a whole batch is in memory at once: its rows times the sums of all layers.
inline constexpr Size kBatchSums = 4'000'000;
inline constexpr Size kClasses = 32;
inline constexpr Size kVariants = 400;
inline constexpr Size kRuns = 20'000;
/// A formula's characters, how deep its brackets, signs and powers go, and the names that an activation learns.
inline constexpr Size kFormulaLength = 256;
inline constexpr Size kFormulaNesting = 24;
inline constexpr Size kLearned = 8;

/// The largest whole number that JavaScript holds exactly.
inline constexpr std::int64_t kWhole = (std::int64_t{1} << 53) - 1;
/// The network computes in float32.
inline constexpr double kNumber = std::numeric_limits<float>::max();

}  // namespace mlp::limits
