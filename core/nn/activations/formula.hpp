#pragma once

// The activation that a user types.

#include "math/formula/formula.hpp"
#include "nn/activations/activation.hpp"

namespace mlp {

/// The registry's entry. It has no arithmetic: each layer gets a copy of its own from `formula_activation`.
inline constexpr ActivationInfo kFormulaInfo{
    .name = "formula",
    .label = "Formula",
    .formula = "f(z), as typed",
    .mathml = "<mi>f</mi><mrow><mo>(</mo><mi>z</mi><mo>)</mo></mrow>",
    .spelling = "z / (1 + abs(z))",
    .helps = "Any formula of z that you type, with names such as a that each unit learns.",
    .fails = "A run ends where its value or derivative is not finite, as log(z) is not below zero.",
};

/// The formula's variables are z and then the names that it learns, which start at `starts`.
std::shared_ptr<const Activation> formula_activation(Formula formula, std::span<const double> starts);

/// Adds the calls that take `sum` to `value` and the slopes.
void plan_activation(Program& program, const Activation& activation, const Signals& signals);

}  // namespace mlp
