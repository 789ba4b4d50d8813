#pragma once

#include "training/trainer.hpp"

namespace mlp {

/// What a unit does over the training rows.
struct UnitSurvey {
  static constexpr float kDeadValue = 1e-3F, kDeadSlope = 3e-3F;

  /// The share of the rows on which its curve is flat: under a twentieth of its steepest slope.
  double flat_share = 0;
  float largest_value = 0, largest_slope = 0;
  /// Two checksums of its sums over the rows. Units with equal checksums are copies of each other.
  std::array<double, 2> signature{};

  /// It gives nothing and gets no gradient, on every row.
  [[nodiscard]] bool is_dead() const { return largest_value < kDeadValue && largest_slope < kDeadSlope; }
};

struct LayerSurvey {
  std::vector<UnitSurvey> units;
  /// Root mean squares: of the weights, of their gradient over the rows, and of δ for a single row.
  double weights = 0, gradient = 0, delta = 0;
  double zero_weight_share = 0;
};

/// Takes the training rows forward and backward, or as many as a large network has time for. The output is last.
std::vector<LayerSurvey> survey(const Trainer& trainer, const Buffer& parameters);

/// The root mean square of a layer's weights.
double size_of_weights(const Layer& layer, const Buffer& parameters);

/// The rows that a survey uses, spread over the training rows.
std::vector<std::uint32_t> sample_rows(const Trainer& trainer);

}  // namespace mlp
