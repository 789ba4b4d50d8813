// An export agrees with `predict` to 1e-4. Float32 holds about seven digits, which is too few for that where numbers
// lie close together and far from zero, as timestamps do.

#include <algorithm>
#include <cmath>

#include "api/export/model.hpp"
#include "base/random.hpp"

namespace mlp {
namespace {

/// Half of the 1e-4 that an export may differ by. The rest is left for a runtime's own arithmetic, and for rows that
/// were not tried.
constexpr double kTolerance = 5e-5;
/// How many blocks of rows are tried. A large network gets as few as take about a second.
constexpr Work kFewestBlocks = 4, kMostBlocks = 64, kMostWork = 2'000'000'000;

std::vector<bool> whole_columns(const Table& inputs) {
  std::vector<bool> whole(inputs.shape(1), true);
  for (Size at = 0; at < inputs.size(); ++at) {
    if (inputs.data()[at] != std::round(inputs.data()[at])) whole[at % whole.size()] = false;
  }
  return whole;
}

/// Each row lies between two of the data's, because a classifier is steepest in the gap between its classes.
/// A column of whole numbers, such as years, stays whole: float32 holds those exactly up to 2²⁴.
Table rows_between(const Table& inputs, const std::vector<bool>& whole, Random& random) {
  Table rows = zero_table(kBlockRows, whole.size());
  const auto any_row = [&] {
    return &inputs(static_cast<Size>(random.between(0, static_cast<double>(inputs.shape(0)))), 0);
  };
  for (Size row = 0; row < kBlockRows; ++row) {
    const double* from = any_row();
    const double* to = any_row();
    const double share = random.unit();
    for (Size column = 0; column < whole.size(); ++column) {
      const double value = std::lerp(from[column], to[column], share);
      rows(row, column) = whole[column] ? std::round(value) : value;
    }
  }
  return rows;
}

Table rounded_to_float32(Table rows) {
  for (double& value : rows.storage()) value = static_cast<float>(value);
  return rows;
}

/// In the network's units, so a standardized target's tolerance is a share of its deviation.
bool outputs_differ(const Signals& exact, const Signals& rounded) {
  for (Size unit = 0; unit < exact.grid.units; ++unit) {
    for (Size row = 0; row < exact.grid.rows; ++row) {
      const Size at = exact.grid.at(unit, row);
      const float size = std::max(1.0F, std::abs(exact.value[at]));
      if (std::abs(rounded.value[at] - exact.value[at]) > kTolerance * size) return true;
    }
  }
  return false;
}

/// Whether rounding rows like the data's to float32 would change this network's outputs too much.
bool input_needs_float64(Trainer& trainer) {
  const Dataset& dataset = trainer.dataset();
  // A byte's value loses nothing that matters in float32.
  if (dataset.examples().are_pictures()) return false;
  const Table& inputs = dataset.examples().inputs;
  const std::vector<bool> whole = whole_columns(inputs);
  const Work block_work = 2 * static_cast<Work>(kBlockRows) * work_per_row(trainer.network());
  Inference exact(trainer.network(), trainer.parameters());
  Inference rounded(trainer.network(), trainer.parameters());
  Random random(0, Stream::data);
  try {
    for (Work blocks = std::clamp(kMostWork / block_work, kFewestBlocks, kMostBlocks); blocks > 0; --blocks) {
      const Table rows = rows_between(inputs, whole, random);
      if (outputs_differ(exact.block_at(dataset.encode(rows, ""), 0).output(),
                         rounded.block_at(dataset.encode(rounded_to_float32(rows), ""), 0).output())) {
        return true;
      }
    }
  } catch (const Refusal&) {
    // Rounding moved a row by so many deviations that its features overflow.
    return true;
  }
  return false;
}

/// Whether rounding a prediction to float32 would lose too much of the target's deviation.
bool output_needs_float64(const Scale& target) {
  return std::abs(target.mean) * std::numeric_limits<float>::epsilon() > kTolerance * target.deviation;
}

}  // namespace

Precision precision_for(Trainer& trainer) {
  return {input_needs_float64(trainer) ? FloatType::float64 : FloatType::float32,
          output_needs_float64(trainer.dataset().target_scale()) ? FloatType::float64 : FloatType::float32};
}

}  // namespace mlp
