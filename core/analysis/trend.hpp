#pragma once

#include "analysis/yardstick.hpp"
#include "experiment/experiment.hpp"
#include "training/trainer.hpp"

namespace mlp {

/// The points of the history since settings or weights last changed.
std::span<const Metrics> recent_history(const Trainer& trainer);

/// Whether the second half of those points brought next to nothing over the first.
bool has_levelled_off(const Trainer& trainer, const Yardstick& yardstick);

/// { state: "ready" | "learning" | "levelled" | "converged" | "diverged", goodFit, sentence }
Json describe_trend(Trainer& trainer, const Yardstick& yardstick);

}  // namespace mlp
