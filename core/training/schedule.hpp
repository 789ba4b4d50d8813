#pragma once

#include <cmath>
#include <numbers>

#include "training/metrics.hpp"

namespace mlp {

enum class ScheduleKind : std::uint8_t { constant, step, cosine };

/// How the learning rate changes from epoch to epoch, as PyTorch's StepLR and CosineAnnealingLR.
struct Schedule {
  ScheduleKind kind = ScheduleKind::constant;
  /// A step schedule multiplies the rate by `factor` after each `every` epochs.
  Epoch every = 50;
  double factor = 0.5;
  /// A cosine schedule reaches zero after this many, and stays there.
  Epoch epochs = 200;

  /// The share of the learning rate that is used once `done` epochs are done.
  [[nodiscard]] double share_after(Epoch done) const {
    const Epoch steps = done / every;
    if (kind == ScheduleKind::step) return std::pow(factor, static_cast<double>(steps));
    if (kind == ScheduleKind::constant) return 1;
    if (done >= epochs) return 0;
    return (1 + std::cos(std::numbers::pi * static_cast<double>(done) / static_cast<double>(epochs))) / 2;
  }
};

}  // namespace mlp
