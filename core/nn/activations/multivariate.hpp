#pragma once

// Activations that are not a function of one weighted sum.

#include <functional>

#include "math/functions.hpp"
#include "nn/activations/define.hpp"

namespace mlp::definitions {

struct Softmax {
  static constexpr std::string_view kInJs = R"(function softmax(sums) {
  const largest = Math.max(...sums);
  const powers = sums.map((z) => Math.exp(z - largest));
  const total = powers.reduce((sum, power) => sum + power);
  return powers.map((power) => power / total);
})";
  static constexpr ActivationInfo info{
      .name = "softmax",
      .label = "Softmax",
      .formula = "exp(zᵢ) / Σⱼ exp(zⱼ)",
      .mathml =
          "<mfrac><msup><mi>e</mi><msub><mi>z</mi><mi>i</mi></msub></msup><mrow><msub><mo>∑</mo><mi>j</mi></msub>"
          "<msup><mi>e</mi><msub><mi>z</mi><mi>j</mi></msub></msup></mrow></mfrac>",
      .helps = "The layer's units compete for a total of 1, which makes class probabilities or a soft switch.",
      .fails =
          "As a hidden layer it passes on little more than which unit won, and a layer of one unit always gives 1.",
      .picture =
          "One unit of three, as its own sum changes. The thin lines are its rivals, whose sums stay at 0 and −1: what "
          "it gains, they lose.",
      .low = 0,
      .high = 1,
      .exports = {"Softmax(z)", "F.softmax(z, dim=1)", "softmax", "softmax(sums)", kInJs},
  };

  static void forward(const Signals& signals) {
    const Signals layer = signals;
    // Subtract the row's maximum so that exp cannot overflow.
    layer.grid.fold_units(layer.sum, layer.spare, [](Vec a, Vec b) { return xsimd::max(a, b); });
    layer.grid.each_cell([&](auto cell) {
      store(layer.value + cell.at, fast::exp(load(layer.sum + cell.at) - cell.of_row(layer.spare)));
    });
    layer.grid.fold_units(layer.value, layer.spare, std::plus{});
    layer.grid.each_cell([&](auto cell) {
      const Vec value = load(layer.value + cell.at) / cell.of_row(layer.spare);
      store(layer.value + cell.at, value);
      store(layer.slope + cell.at, value * (1.0F - value));
    });
  }

  /// δᵢ = aᵢ (errorᵢ − Σⱼ errorⱼ aⱼ)
  static void backward(const Signals& signals) {
    const Signals layer = signals;
    for (Size at = 0; at < layer.size; at += kLanes) {
      store(layer.delta + at, load(layer.error + at) * load(layer.value + at));
    }
    layer.grid.fold_units(layer.delta, layer.spare, std::plus{});
    layer.grid.each_cell([&](auto cell) {
      const Vec delta = load(layer.value + cell.at) * (load(layer.error + cell.at) - cell.of_row(layer.spare));
      store(layer.delta + cell.at, keep_if(layer.grid.holds(cell), flush_tiny(delta)));
    });
  }
};

struct Maxout {
  static constexpr ActivationInfo info{
      .name = "maxout",
      .label = "Maxout",
      .formula = "max(z₁, …, zₖ)",
      .mathml =
          "<mi>max</mi><mrow><mo>(</mo><msub><mi>z</mi><mn>1</mn></msub><mo>,</mo><mo>…</mo><mo>,</mo><msub>"
          "<mi>z</mi><mi>k</mi></msub><mo>)</mo></mrow>",
      .helps = "Each unit takes the largest of k weighted sums, and so learns its own convex curve.",
      .fails = "It has k times the weights, and more room to overfit.",
      .picture =
          "An example unit with one input. Each thin line is one of its weighted sums, and the unit follows the "
          "highest.",
      .option =
          ActivationOption{
              "pieces", "k: how many weighted sums a unit has.", 2, {2, 8, 1}, ActivationOption::Kind::pieces},
      .exports = {"ReduceMax(Reshape(z, [0, units, pieces]), axes=[2], keepdims=0)",
                  "z.unflatten(1, (units, pieces)).max(dim=2).values",
                  "ops.max(ops.reshape(z, (-1, z.shape[1] // pieces, pieces)), axis=2)",
                  "Array.from({ length: units }, (_, i) => Math.max(...sums.slice(i * pieces, (i + 1) * pieces)))"},
  };

  static void forward(const Signals& signals) {
    const Signals layer = signals;
    for (Size at = 0; at < layer.size; at += kLanes) {
      Vec largest = load(layer.sum + at);
      for (Size piece = 1; piece < layer.pieces; ++piece) {
        largest = xsimd::max(largest, load(layer.sum + piece * layer.size + at));
      }
      store(layer.value + at, largest);
      store(layer.slope + at, Vec(1.0F));
    }
  }

  /// The first piece that reached the maximum takes all of the error.
  static void backward(const Signals& signals) {
    const Signals layer = signals;
    for (Size at = 0; at < layer.size; at += kLanes) {
      Vec unclaimed = flush_tiny(load(layer.error + at));
      for (Size piece = 0; piece < layer.pieces; ++piece) {
        const auto won = load(layer.sum + piece * layer.size + at) == load(layer.value + at);
        store(layer.delta + piece * layer.size + at, keep_if(won, unclaimed));
        unclaimed = zero_if(won, unclaimed);
      }
    }
  }
};

struct Rbf {
  static constexpr ActivationInfo info{
      .name = "rbf",
      .label = "RBF",
      .formula = "exp(−‖x − w‖² / r²)",
      .mathml =
          "<mi>exp</mi><mrow><mo>(</mo><mo>−</mo><mfrac><msup><mrow><mo>‖</mo><mi>x</mi><mo>−</mo><mi>w</mi>"
          "<mo>‖</mo></mrow><mn>2</mn></msup><msup><mi>r</mi><mn>2</mn></msup></mfrac><mo>)</mo></mrow>",
      .helps = "Each unit is a bump centred on its weights, so one unit can cover one cluster.",
      .fails = "Far from its centre it is silent and gets no gradient, and with many inputs most points are far.",
      .picture =
          "A unit centred on zero. The square shows it over two inputs, and the curves follow a line through its "
          "centre.",
      .low = 0,
      .high = 1,
      .option =
          ActivationOption{"width", "r: the radius of the bump.", 1, {0.2, 5, 0.1}, ActivationOption::Kind::positive},
      .sums = "distances",
      .exports = {"Exp(Neg(Div(z, Mul(width, width))))", "torch.exp(-z / width**2)", "ops.exp(-z / width**2)",
                  "Math.exp(-z / width ** 2)"},
  };
  /// The slope is −2 f′(z), because the `distances` operation expects δ to include its own factor of −2.
  static Point at(Vec squared_distance, Vec width) {
    const Vec rate = -1.0F / (width * width);
    const Vec value = fast::exp(squared_distance * rate);
    return {value, value * (-2.0F * rate)};
  }
};

}  // namespace mlp::definitions
