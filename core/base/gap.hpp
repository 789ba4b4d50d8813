#pragma once

#include <bit>
#include <cstdint>

namespace mlp {

/// A gap in a table's inputs, which is `null` in JSON. It is a NaN that no arithmetic gives, so any other NaN can still
/// be refused. `wire.ts` has the same bits.
inline constexpr std::uint64_t kGapBits = 0x7FF8'0000'0000'0001;
inline constexpr double kGap = std::bit_cast<double>(kGapBits);

inline bool is_gap(double value) { return std::bit_cast<std::uint64_t>(value) == kGapBits; }

}  // namespace mlp
