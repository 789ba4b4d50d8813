#pragma once

#include "math/formula/formula.hpp"
#include "math/program.hpp"

namespace mlp {

/// One variable of a formula over a block: its values, and where the formula's derivative by it goes.
struct FormulaVariable {
  const float* values;
  float* slopes;
};

/// Adds the calls that compute a formula and its exact derivatives, on `size` floats in whole vectors. The slopes of a
/// variable that the formula does not use are left as they are.
void plan_formula(Program& program, const Formula& formula, std::span<const FormulaVariable> variables, float* values,
                  Size size);

}  // namespace mlp
