#pragma once

// What batch norm and layer norm share: y = gain · (z − mean) / √(variance + ε) + shift. They differ in the sums that
// the mean and the variance are taken over.

#include "nn/operations/operation.hpp"

namespace mlp {

/// PyTorch's ε.
inline constexpr float kNormEpsilon = 1e-5F;

/// The sums that are normalized together: one unit's over the rows, or one row's over the units.
enum class Over : std::uint8_t { rows, units };

/// The vectors that hold one such group of sums. If the lanes run the other way, they hold four groups side by side.
template <Lanes Across, Over Axis>
struct Group {
  static constexpr bool kFillsLanes = (Across == Lanes::rows) == (Axis == Over::rows);

  Grid grid;
  /// Its first cell. A group over the units takes in all `pieces`, which lie `grid.size()` apart.
  Cell<Across> first;
  Size piece, pieces;
  /// The lanes of a line's last vector that are not padding.
  Vec::batch_bool_type last_lanes;

  /// Calls visit(cell, piece). The cell's `at` counts from the first piece.
  template <class Visit>
  void each(Visit visit) const {
    const Size length = Axis == Over::rows ? grid.rows : grid.units;
    const Size step = kFillsLanes ? kLanes : grid.stride();
    for (Size p = 0; p < (Axis == Over::rows ? 1 : pieces); ++p) {
      Cell<Across> cell = first;
      cell.at += p * grid.size();
      Size& place = Axis == Over::rows ? cell.row : cell.unit;
      do {
        visit(cell, piece + p);
        cell.at += step;
      } while ((place += kFillsLanes ? kLanes : 1) < length);
    }
  }

  /// A term of a sum over the group, with zero for the padding.
  [[nodiscard]] Vec term(Cell<Across> cell, Vec value) const {
    const bool is_whole = Axis == Over::rows ? cell.row + kLanes <= grid.rows : cell.unit + kLanes <= grid.units;
    return !kFillsLanes || is_whole ? value : keep_if(last_lanes, value);
  }

  /// Finishes a sum of terms, so that each lane has its group's total.
  static Vec total(Vec sum) {
    if constexpr (kFillsLanes) {
      sum += xsimd::swizzle(sum, xsimd::batch_constant<std::uint32_t, Vec::arch_type, 2, 3, 0, 1>());
      sum += xsimd::swizzle(sum, xsimd::batch_constant<std::uint32_t, Vec::arch_type, 1, 0, 3, 2>());
    }
    return sum;
  }
};

/// The tensors of a norm for a block of rows.
struct Normalization {
  Grid grid;
  Size pieces, piece_stride;
  /// One over the number of sums in a group.
  float share;
  const float *gain, *shift;
  /// z, x̂ = (z − mean) / √(variance + ε), and y.
  const float* sum;
  float *standard, *result;
  /// 1 / √(variance + ε), as a vector for each Group.
  float* scale;
  /// ∂loss/∂y and ∂loss/∂z.
  const float* error;
  float* delta;

  Normalization(LayerPass& layer, const Tensor& z, const Tensor& y, Over axis)
      : grid(z.grid),
        pieces(z.pieces),
        piece_stride(layer.spec.parameter("gain").piece_stride),
        share(1 / static_cast<float>(axis == Over::rows ? grid.rows : grid.units * pieces)),
        gain(layer.parameter("gain").data),
        shift(layer.parameter("shift").data),
        sum(z.values),
        standard(layer.tensor("standard", pieces).values),
        result(y.values),
        scale(layer.scratch("scale", kLanes * (axis == Over::rows ? grid.units * pieces : grid.rows))),
        error(y.gradients),
        delta(z.gradients) {}

  /// Calls visit(group, its place in `scale`).
  template <Over Axis, Lanes Across, class Visit>
  void each_group(Visit visit) const {
    using Sums = Group<Across, Axis>;
    const Size last = grid.stride() - kLanes;
    const auto last_lanes = grid.holds(Cell<Across>{0, last, last});
    float* own = scale;
    for (Size piece = 0; piece < (Axis == Over::rows ? pieces : 1); ++piece) {
      const Size count = Axis == Over::rows ? grid.units : grid.rows;
      for (Size index = 0; index < count; index += Sums::kFillsLanes ? 1 : kLanes, own += kLanes) {
        const Size at = piece * grid.size() + (Sums::kFillsLanes ? index * grid.stride() : index);
        visit(
            Sums{grid, {at, Axis == Over::rows ? index : 0, Axis == Over::rows ? 0 : index}, piece, pieces, last_lanes},
            own);
      }
    }
  }

  /// A group's mean and variance.
  template <class Sums>
  [[nodiscard]] std::array<Vec, 2> measure(const Sums& group) const {
    Vec sums(0.0F), squares(0.0F);
    group.each([&](auto cell, Size) { sums += group.term(cell, load(sum + cell.at)); });
    const Vec mean = Sums::total(sums) * share;
    group.each([&](auto cell, Size) {
      const Vec distance = group.term(cell, load(sum + cell.at) - mean);
      squares += distance * distance;
    });
    return {mean, Sums::total(squares) * share};
  }

  /// y = gain · x̂ + shift. Returns 1 / √(variance + ε).
  template <class Sums>
  Vec normalize(const Sums& group, Vec mean, Vec variance) const {
    const Vec factor = 1.0F / xsimd::sqrt(variance + kNormEpsilon);
    group.each([&](auto cell, Size piece) {
      const Vec x = (load(sum + cell.at) - mean) * factor;
      store(standard + cell.at, x);
      store(result + cell.at,
            cell.of_unit(gain + piece * piece_stride) * x + cell.of_unit(shift + piece * piece_stride));
    });
    return factor;
  }

  /// δ = (g − mean(g) − x̂ · mean(g · x̂)) / √(variance + ε), where g = gain · error. The two means are how each sum
  /// moves the others, through the group's mean and variance.
  template <class Sums>
  void pass_back(const Sums& group, Vec factor, Vec mean_g, Vec mean_gx) const {
    group.each([&](auto cell, Size piece) {
      const Vec g = cell.of_unit(gain + piece * piece_stride) * load(error + cell.at);
      store(delta + cell.at, group.term(cell, flush_tiny(factor * (g - mean_g - load(standard + cell.at) * mean_gx))));
    });
  }
};

inline std::vector<Parameter> gain_and_shift(const LayerSpec& layer) {
  return {{.name = "gain", .units = layer.units, .pieces = layer.pieces(), .start = 1},
          {.name = "shift", .units = layer.units, .pieces = layer.pieces()}};
}

}  // namespace mlp
