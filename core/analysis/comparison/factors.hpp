#pragma once

#include "experiment/field.hpp"

namespace mlp {

/// What one click can vary: [{ name, label, description }].
Json describe_factors();

/// { base, factors: [{ name, levels }] }, with one factor or two → { variants, grid, factors: [{ name, levels,
/// offered }] }. Without `levels`, a factor takes a few usual ones around the base's own.
Json vary(const Field& request);

}  // namespace mlp
