#pragma once

// Activations that curve.

#include "math/functions.hpp"
#include "nn/activations/define.hpp"

namespace mlp::definitions {

inline constexpr ActivationOption kSteepness{"steepness", "k: multiplies the input.", 1, {0.1, 5, 0.1}};

struct Sigmoid {
  static constexpr ActivationInfo info{
      .name = "sigmoid",
      .label = "Sigmoid",
      .is_common = true,
      .formula = "1 / (1 + exp(−k·z))",
      .mathml =
          "<mfrac><mn>1</mn><mrow><mn>1</mn><mo>+</mo><msup><mi>e</mi><mrow><mo>−</mo><mi>k</mi><mi>z</mi></mrow>"
          "</msup></mrow></mfrac>",
      .default_mathml =
          "<mfrac><mn>1</mn><mrow><mn>1</mn><mo>+</mo><msup><mi>e</mi><mrow><mo>−</mo><mi>z</mi></mrow>"
          "</msup></mrow></mfrac>",
      .spelling = "sigmoid(steepness * z)",
      .helps = "Squeezes any number into 0 to 1, which reads as a probability.",
      .fails =
          "Its derivative is at most ¼ at the usual steepness, and near zero at both ends, so gradients vanish through "
          "many layers.",
      .low = 0,
      .high = 1,
      .option = kSteepness,
      .exports = {"Sigmoid(Mul(steepness, z))", "torch.sigmoid(steepness * z)", "ops.sigmoid(steepness * z)",
                  "1 / (1 + Math.exp(-(steepness * z)))"},
      .idioms = {"Sigmoid(z)", "torch.sigmoid(z)", "sigmoid", "1 / (1 + Math.exp(-z))"},
  };
  static Point at(Vec z, Vec steepness) {
    const fast::Sigmoid sigmoid(steepness * z);
    return {sigmoid.value, steepness * sigmoid.slope()};
  }
};

struct Tanh {
  static constexpr ActivationInfo info{
      .name = "tanh",
      .label = "Tanh",
      .is_common = true,
      .formula = "tanh(k·z)",
      .mathml = "<mi>tanh</mi><mrow><mo>(</mo><mi>k</mi><mi>z</mi><mo>)</mo></mrow>",
      .default_mathml = "<mi>tanh</mi><mrow><mo>(</mo><mi>z</mi><mo>)</mo></mrow>",
      .spelling = "tanh(steepness * z)",
      .helps = "Centred on zero and nearly linear there, it trains small networks smoothly.",
      .fails = "Large inputs saturate it: on its flat ends it hardly learns.",
      .low = -1,
      .high = 1,
      .option = kSteepness,
      .exports = {"Tanh(Mul(steepness, z))", "torch.tanh(steepness * z)", "ops.tanh(steepness * z)",
                  "Math.tanh(steepness * z)"},
      .idioms = {"Tanh(z)", "torch.tanh(z)", "tanh", "Math.tanh(z)"},
  };
  static Point at(Vec z, Vec steepness) {
    const Vec value = fast::tanh(steepness * z);
    return {value, steepness * (fast::one() - value * value)};
  }
};

struct Elu {
  static constexpr ActivationInfo info{
      .name = "elu",
      .label = "ELU",
      .formula = "z if z > 0, else α·(exp(z) − 1)",
      .mathml =
          "<mo>{</mo><mtable><mtr><mtd><mi>z</mi></mtd><mtd><mi>z</mi><mo>&gt;</mo><mn>0</mn></mtd></mtr>"
          "<mtr><mtd><mi>α</mi><mrow><mo>(</mo><msup><mi>e</mi><mi>z</mi></msup><mo>−</mo><mn>1</mn><mo>)</mo>"
          "</mrow></mtd><mtd><mi>z</mi><mo>≤</mo><mn>0</mn></mtd></mtr></mtable>",
      .spelling = "max(z, 0) + alpha * (exp(min(z, 0)) - 1)",
      .helps = "A ReLU that curves down to −α, keeping outputs near zero on average and a gradient below zero.",
      .fails = "Far below zero it is flat, so a unit can still stall there.",
      .low = -1,
      .initializer = "he",
      .option = ActivationOption{"alpha", "α: how far below zero it reaches.", 1, {0, 3, 0.1}},
      .exports = {"Elu(z, alpha=alpha)", "F.elu(z, alpha)", "layers.ELU(alpha)", "z > 0 ? z : alpha * Math.expm1(z)"},
      .idioms = {.pytorch = "F.elu(z)", .keras = "elu"},
  };
  static Point at(Vec z, Vec alpha) {
    const Vec below = alpha * fast::expm1(xsimd::min(z, Vec(0.0F)));
    return {xsimd::max(z, Vec(0.0F)) + below, xsimd::select(z > 0.0F, Vec(1.0F), below + alpha)};
  }
};

struct Selu {
  static constexpr float kScale = 1.0507009873554805F;
  static constexpr float kAlpha = 1.6732632423543772F;
  static constexpr ActivationInfo info{
      .name = "selu",
      .label = "SELU",
      .formula = "1.0507·z if z > 0, else 1.7581·(exp(z) − 1)",
      .mathml =
          "<mo>{</mo><mtable><mtr><mtd><mn>1.0507</mn><mi>z</mi></mtd><mtd><mi>z</mi><mo>&gt;</mo><mn>0</mn></mtd>"
          "</mtr>"
          "<mtr><mtd><mn>1.7581</mn><mrow><mo>(</mo><msup><mi>e</mi><mi>z</mi></msup><mo>−</mo><mn>1</mn><mo>)</mo>"
          "</mrow></mtd><mtd><mi>z</mi><mo>≤</mo><mn>0</mn></mtd></mtr></mtable>",
      .spelling = "1.050701 * max(z, 0) + 1.758099 * (exp(min(z, 0)) - 1)",
      .helps = "An ELU scaled so that outputs keep a mean of 0 and a variance of 1 from layer to layer.",
      .fails = "That holds only for wide layers with LeCun initialization and standardized inputs.",
      .low = -kScale * kAlpha,
      .initializer = "lecun",
      .exports = {"Selu(z)", "F.selu(z)", "selu", "1.050700987 * (z > 0 ? z : 1.673263242 * Math.expm1(z))"},
  };
  static Point at(Vec z) {
    const Point elu = Elu::at(z, Vec(kAlpha));
    return {kScale * elu.value, kScale * elu.slope};
  }
};

inline constexpr std::string_view kNormalCdfInJs =
    R"(/** The normal distribution function, to 1e-7 (Abramowitz and Stegun, 26.2.17). */
function normalCdf(z) {
  const t = 1 / (1 + 0.2316419 * Math.abs(z));
  const series = t * (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  const tail = (series * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
  return z > 0 ? 1 - tail : tail;
})";

struct Gelu {
  static constexpr ActivationInfo info{
      .name = "gelu",
      .label = "GELU",
      .is_common = true,
      .formula = "z·Φ(z)",
      .mathml = "<mi>z</mi><mo>·</mo><mi>Φ</mi><mrow><mo>(</mo><mi>z</mi><mo>)</mo></mrow>",
      .spelling = "z * (1 + erf(z / sqrt(2))) / 2",
      .helps = "A smooth ReLU that weights its input by Φ, the normal distribution function; BERT and GPT-2 use it.",
      .fails = "It fades to zero quickly below about −3, so units can die much as ReLUs do.",
      .low = -0.16998,
      .initializer = "he",
      .exports = {"Mul(Mul(z, Add(Erf(Div(z, 1.41421356)), 1)), 0.5)", "F.gelu(z)", "gelu", "z * normalCdf(z)",
                  kNormalCdfInJs},
  };
  static Point at(Vec z) {
    const fast::Normal normal(z);
    return {z * normal.cumulative, normal.cumulative + z * normal.density};
  }
};

struct GeluLearned {
  static constexpr std::array kLearned{
      LearnedParameter{"mu", "μ: where the gate is half open.", 0, {-3, 3, 0.1}},
      LearnedParameter{"logSigma", "ln σ: how gradually the gate opens.", 0, {-3, 2, 0.1}},
  };
  static constexpr ActivationInfo info{
      .name = "gelu_learned",
      .label = "Learned GELU",
      .formula = "z·Φ((z − μ) / σ)",
      .mathml =
          "<mi>z</mi><mo>·</mo><mi>Φ</mi><mrow><mo>(</mo><mfrac><mrow><mi>z</mi><mo>−</mo><mi>μ</mi></mrow>"
          "<mi>σ</mi></mfrac><mo>)</mo></mrow>",
      .spelling = "z * (1 + erf((z - mu) * exp(-logSigma) / sqrt(2))) / 2",
      .helps = "A GELU in which each unit learns where its gate opens and how sharply, from ReLU to nearly linear.",
      .fails = "That is two more parameters a unit, and on noisy data more room to overfit.",
      .low = Gelu::info.low,
      .initializer = "he",
      .learned = kLearned,
      .exports = {"Mul(Mul(z, Add(Erf(Div(Sub(z, mu), Mul(Exp(logSigma), 1.41421356))), 1)), 0.5)",
                  "z * torch.special.ndtr((z - mu) / torch.exp(logSigma))",
                  "z * (1 + ops.erf((z - mu) / ops.exp(logSigma) / 2**0.5)) / 2",
                  "z * normalCdf((z - mu) / Math.exp(logSigma))", kNormalCdfInJs},
  };
  static LearnedPoint at(Vec z, const Learned& learned) {
    const Vec sharpness = fast::exp(-learned[1]);
    const Vec offset = z - learned[0];
    const fast::Normal gate(offset * sharpness);
    const Vec opening = z * gate.density * sharpness;
    return {{z * gate.cumulative, gate.cumulative + opening}, {-opening, -opening * offset}};
  }
};

struct Silu {
  static constexpr ActivationInfo info{
      .name = "silu",
      .label = "SiLU",
      .formula = "z / (1 + exp(−z))",
      .mathml =
          "<mfrac><mi>z</mi><mrow><mn>1</mn><mo>+</mo><msup><mi>e</mi><mrow><mo>−</mo><mi>z</mi></mrow></msup>"
          "</mrow></mfrac>",
      .spelling = "z * sigmoid(z)",
      .helps = "The input times its own sigmoid, also called swish: a smooth ReLU with a shallow dip below zero.",
      .fails = "Near zero it is almost a straight line, so small weights start it slowly.",
      .low = -0.27847,
      .initializer = "he",
      .exports = {"Mul(z, Sigmoid(z))", "F.silu(z)", "silu", "z / (1 + Math.exp(-z))"},
  };
  static Point at(Vec z) {
    const fast::Sigmoid gate(z);
    return {z * gate.value, gate.value + z * gate.slope()};
  }
};

struct Mish {
  static constexpr ActivationInfo info{
      .name = "mish",
      .label = "Mish",
      .formula = "z·tanh(ln(1 + exp(z)))",
      .mathml =
          "<mi>z</mi><mo>·</mo><mi>tanh</mi><mrow><mo>(</mo><mi>ln</mi><mrow><mo>(</mo><mn>1</mn><mo>+</mo><msup>"
          "<mi>e</mi><mi>z</mi></msup><mo>)</mo></mrow><mo>)</mo></mrow>",
      .spelling = "z * tanh(log(1 + exp(z)))",
      .helps = "A smooth ReLU much like SiLU, which comes closer to the identity above zero.",
      .fails = "It takes more arithmetic than ReLU, and is flat far below zero all the same.",
      .low = -0.30885,
      .initializer = "he",
      .exports = {"Mul(z, Tanh(Softplus(z)))", "F.mish(z)", "mish", "z * Math.tanh(Math.log1p(Math.exp(z)))"},
  };
  static Point at(Vec z) {
    // With e = e^z and n = e(e + 2), tanh(ln(1 + e)) = n / (n + 2). It is 1 in float long before the cap.
    const Vec capped = xsimd::min(z, Vec(20.0F));
    const Vec e = fast::exp(capped);
    const Vec n = e * (e + 2.0F);
    const Vec inverse = 1.0F / (n + 2.0F);
    const Vec gate = n * inverse;
    return {z * gate, gate + 4.0F * (capped * (e * inverse)) * ((e + 1.0F) * inverse)};
  }
};

struct Softplus {
  static constexpr ActivationInfo info{
      .name = "softplus",
      .label = "Softplus",
      .formula = "ln(1 + exp(z))",
      .mathml = "<mi>ln</mi><mrow><mo>(</mo><mn>1</mn><mo>+</mo><msup><mi>e</mi><mi>z</mi></msup><mo>)</mo></mrow>",
      .spelling = "log(1 + exp(z))",
      .helps = "A ReLU with its corner rounded off, always positive and with a slope everywhere.",
      .fails = "It is never quite off, and its gentle bend needs large weights to make a sharp corner.",
      .low = 0,
      .initializer = "he",
      .exports = {"Softplus(z)", "F.softplus(z)", "softplus", "Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)))"},
  };
  static Point at(Vec z) { return {fast::softplus(z), fast::Sigmoid(z).value}; }
};

struct Sine {
  static constexpr ActivationInfo info{
      .name = "sin",
      .label = "Sine",
      .formula = "sin(z)",
      .mathml = "<mi>sin</mi><mrow><mo>(</mo><mi>z</mi><mo>)</mo></mrow>",
      .spelling = "sin(z)",
      .helps = "One unit makes a whole train of waves, which suits repeating patterns and fine detail.",
      .fails = "It repeats where the data does not, and its loss has many local minima.",
      .low = -1,
      .high = 1,
      .exports = {"Sin(z)", "torch.sin(z)", "ops.sin(z)", "Math.sin(z)"},
  };
  static Point at(Vec z) {
    const fast::Wave wave(z);
    return {wave.sin, wave.cos};
  }
};

}  // namespace mlp::definitions
