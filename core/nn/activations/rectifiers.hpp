#pragma once

// Activations made of straight lines. At a kink each takes the derivative that PyTorch takes.

#include "nn/activations/define.hpp"

namespace mlp::definitions {

struct Identity {
  static constexpr ActivationInfo info{
      .name = "identity",
      .label = "Identity",
      .is_common = true,
      .formula = "z",
      .mathml = "<mi>z</mi>",
      .spelling = "z",
      .helps = "Passes its input on unchanged, which suits an output that may be any number.",
      .fails = "Any stack of such layers is one linear map, so it can only draw straight boundaries.",
      .exports = {"z", "z", "linear", "z"},
  };
  static Point at(Vec z) { return {z, Vec(1.0F)}; }
};

struct Step {
  static constexpr ActivationInfo info{
      .name = "step",
      .label = "Step",
      .formula = "1 if z > 0, else 0",
      .mathml =
          "<mo>{</mo><mtable><mtr><mtd><mn>1</mn></mtd><mtd><mi>z</mi><mo>&gt;</mo><mn>0</mn></mtd></mtr>"
          "<mtr><mtd><mn>0</mn></mtd><mtd><mi>z</mi><mo>≤</mo><mn>0</mn></mtd></mtr></mtable>",
      .helps = "The original perceptron's on-or-off switch, and easy to wire by hand.",
      .fails = "Its derivative is zero on both sides of the jump, so neither its layer nor any before it can learn.",
      .low = 0,
      .high = 1,
      .zero_gradient = true,
      .exports = {"Relu(Sign(z))", "F.relu(torch.sign(z))", "ops.relu(ops.sign(z))", "z > 0 ? 1 : 0"},
  };
  static Point at(Vec z) { return {keep_if(z > 0.0F, Vec(1.0F)), Vec(0.0F)}; }
};

struct HardTanh {
  static constexpr ActivationInfo info{
      .name = "hard_tanh",
      .label = "Hard tanh",
      .formula = "max(−1, min(1, z))",
      .mathml =
          "<mi>max</mi><mrow><mo>(</mo><mrow><mo>−</mo><mn>1</mn></mrow><mo>,</mo><mi>min</mi><mrow><mo>(</mo>"
          "<mn>1</mn><mo>,</mo><mi>z</mi><mo>)</mo></mrow><mo>)</mo></mrow>",
      .spelling = "max(-1, min(1, z))",
      .helps = "A cheap tanh made of three straight lines, which passes gradients whole between −1 and 1.",
      .fails = "Outside that band its gradient is exactly zero, so a unit pushed out for every row stays out.",
      .low = -1,
      .high = 1,
      .exports = {"Clip(z, -1, 1)", "F.hardtanh(z)", "hard_tanh", "Math.max(-1, Math.min(1, z))"},
  };
  static Point at(Vec z) {
    return {xsimd::min(xsimd::max(z, Vec(-1.0F)), Vec(1.0F)), keep_if(xsimd::abs(z) < 1.0F, Vec(1.0F))};
  }
};

struct Relu {
  static constexpr ActivationInfo info{
      .name = "relu",
      .label = "ReLU",
      .is_common = true,
      .formula = "max(0, z); with a threshold, z if z > t, else 0",
      .mathml =
          "<mo>{</mo><mtable><mtr><mtd><mi>z</mi></mtd><mtd><mi>z</mi><mo>&gt;</mo><mi>t</mi></mtd></mtr>"
          "<mtr><mtd><mn>0</mn></mtd><mtd><mi>z</mi><mo>≤</mo><mi>t</mi></mtd></mtr></mtable>",
      .default_mathml = "<mi>max</mi><mrow><mo>(</mo><mn>0</mn><mo>,</mo><mi>z</mi><mo>)</mo></mrow>",
      .spelling = "max(z, 0)",
      .helps =
          "Active units pass gradients whole, so deep networks train quickly; plain ReLU is continuous, and lacks "
          "a derivative only at zero.",
      .fails = "A unit that is off for every row gets no gradient and dies; with a threshold other than 0, it jumps.",
      .low = 0,
      .initializer = "he",
      .option = ActivationOption{"threshold", "t: the input above which the unit is on.", 0, {-2, 2, 0.1}},
      // Above a negative threshold, z = 0 has the value 0 and the slope 1.
      .flat_where_zero = [](double threshold) { return threshold >= 0; },
      .exports = {"ThresholdedRelu(z, alpha=threshold)", "F.threshold(z, threshold, 0)",
                  "ops.where(z > threshold, z, 0)", "z > threshold ? z : 0"},
      .idioms = {"Relu(z)", "F.relu(z)", "relu"},
  };
  static Point at(Vec z, Vec threshold) {
    const auto off = z <= threshold;
    return {zero_if(off, z), zero_if(off, Vec(1.0F))};
  }
};

struct LeakyRelu {
  static constexpr ActivationInfo info{
      .name = "leaky_relu",
      .label = "Leaky ReLU",
      .is_common = true,
      .formula = "z if z > 0, else s·z",
      .mathml =
          "<mo>{</mo><mtable><mtr><mtd><mi>z</mi></mtd><mtd><mi>z</mi><mo>&gt;</mo><mn>0</mn></mtd></mtr>"
          "<mtr><mtd><mi>s</mi><mi>z</mi></mtd><mtd><mi>z</mi><mo>≤</mo><mn>0</mn></mtd></mtr></mtable>",
      .spelling = "max(z, 0) + slope * min(z, 0)",
      .helps = "A small slope below zero keeps a gradient flowing, so a unit that is off can come back.",
      .fails = "With a tiny slope the way back is slow, and with a slope of 1 it is linear.",
      .initializer = "he",
      .option = ActivationOption{"slope", "s: the slope below zero.", 0.01, {0, 1, 0.01}},
      .exports = {"LeakyRelu(z, alpha=slope)", "F.leaky_relu(z, slope)", "ops.leaky_relu(z, slope)",
                  "z > 0 ? z : slope * z"},
      .idioms = {.keras = "layers.LeakyReLU(slope)"},
      .idioms_hold = [](double slope) { return slope >= 0; },
  };
  static Point at(Vec z, Vec leak) {
    const Vec slope = xsimd::select(z > 0.0F, Vec(1.0F), leak);
    return {slope * z, slope};
  }
};

struct Prelu {
  static constexpr std::array kLearned{LearnedParameter{"slope", "s: the slope below zero.", 0.25F, {-1, 1, 0.01}}};
  static constexpr ActivationInfo info{
      .name = "prelu",
      .label = "PReLU",
      .formula = LeakyRelu::info.formula,
      .mathml = LeakyRelu::info.mathml,
      .spelling = "max(z, 0) + slope * min(z, 0)",
      .helps = "A leaky ReLU in which each unit learns its own slope, so it can become ReLU, abs or linear.",
      .fails = "The extra parameters can overfit little data, and a slope near 1 loses the bend.",
      .initializer = "he",
      .learned = kLearned,
      .exports = {"PRelu(z, slope)", "F.prelu(z, slope)", "layers.PReLU()", "z > 0 ? z : slope * z"},
  };
  static LearnedPoint at(Vec z, const Learned& learned) {
    return {LeakyRelu::at(z, learned[0]), {zero_if(z > 0.0F, z)}};
  }
};

struct Abs {
  static constexpr ActivationInfo info{
      .name = "abs",
      .label = "Abs",
      .formula = "|z|",
      .mathml = "<mo>|</mo><mi>z</mi><mo>|</mo>",
      .spelling = "abs(z)",
      .helps = "Folds its input in half, so two units can enclose a region, and none ever dies.",
      .fails = "It forgets which side of the fold a point was on, and that may be what matters.",
      .low = 0,
      .initializer = "he",
      .exports = {"Abs(z)", "torch.abs(z)", "ops.abs(z)", "Math.abs(z)"},
  };
  static Point at(Vec z) {
    const Vec size = xsimd::abs(z);
    return {size, zero_if(z == 0.0F, (z ^ size) | Vec(1.0F))};
  }
};

}  // namespace mlp::definitions
