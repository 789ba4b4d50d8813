#pragma once

// The loops that a formula is computed with: one for each operator, which gives its value and, by the chain rule, its
// slope.

#include <optional>

#include "math/formula/formula.hpp"
#include "math/program.hpp"

namespace mlp::formula {

/// scale · values + shift, with the derivative scale · slopes by the first variable. A number has only a shift.
struct Operand {
  const float *values = nullptr, *slopes = nullptr;
  float scale = 1, shift = 0;
};

struct Step {
  Kernel<Step> kernel;
  Operand a, b;
  float *values, *slopes;
  /// Where the operator's own derivatives are kept, if those by other variables need them.
  float *by_a, *by_b;
  Size size;
};

/// The loop for an operator. It is quicker if it knows that its second operand is a number.
Kernel<Step> kernel_of(Op op, std::optional<float> number);

/// Gives its operand as it is.
Kernel<Step> copy_kernel();

/// The chain rule for a variable other than the first. Each operand that it takes holds an outer derivative as its
/// values and an inner one as its slopes.
Kernel<Step> chain_kernel(bool has_two);

}  // namespace mlp::formula
