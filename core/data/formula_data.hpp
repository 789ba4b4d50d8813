#pragma once

#include "data/generators.hpp"
#include "math/formula/formula.hpp"

namespace mlp {

inline constexpr std::string_view kFormulaKind = "formula";

/// A data set from a formula of x1 and x2: two classes if it compares, and otherwise a number to predict.
struct FormulaData {
  /// Refuses, blaming `path`, a formula that is not finite all over the data's range, or that gives only one class.
  FormulaData(std::string source, const std::string& path);

  Formula formula;
  const Generator* generator;
  /// Half the range of its values, which is the deviation of a noise of 1.
  double spread = 0;
};

}  // namespace mlp
