#include "data/formula_data.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"

namespace mlp {
namespace {

/// How far from zero the points lie, for one input and for two.
constexpr double reach_of(Size inputs) { return inputs == 1 ? 3 : 5; }

double finite_value(const Formula& formula, std::array<double, 2> point, Size inputs, const std::string& path) {
  const double value = formula.at(point.data());
  if (std::abs(value) <= limits::kNumber) return value;
  throw Refusal(path, text({"it ", formula.undefined_at(point.data()), ", and needs one for ",
                            inputs == 1 ? "x1" : "x1 and x2", " from ", -reach_of(inputs), " to ", reach_of(inputs)}));
}

// The order of the draws is part of what a stored seed means.
Sample draw_point(const Draw& draw) {
  const Size inputs = draw.formula->generator->inputs;
  const double reach = reach_of(inputs);
  const Formula& formula = draw.formula->formula;
  std::array<double, 2> point{};
  for (Size input = 0; input < inputs; ++input) point[input] = draw.random.within(reach);
  // As in the other data sets, a noisy point has the class of a place nearby.
  std::array<double, 2> seen = point;
  for (double& x : seen) {
    if (formula.compares()) x = std::clamp(x + draw.random.within(draw.noise * reach), -reach, reach);
  }
  const double noise = formula.compares() ? 0 : draw.noise * draw.formula->spread * draw.random.normal();
  return {point[0], point[1], finite_value(formula, seen, inputs, "data.formula") + noise};
}

constexpr Generator kCurve{kFormulaKind, "Formula", "", 1, 0, {-4.5, 4.5}, draw_point};
constexpr Generator kSurface{kFormulaKind, "Formula", "", 2, 0, {-6, 6}, draw_point};
constexpr Generator kClasses{kFormulaKind, "Formula", "", 2, 2, {-6, 6}, draw_point};

}  // namespace

FormulaData::FormulaData(std::string source, const std::string& path)
    : formula(std::move(source), {.inputs = 2, .may_compare = true}, path),
      generator(formula.compares() ? &kClasses
                : formula.uses(1)  ? &kSurface
                                   : &kCurve) {
  if (formula.variables().empty()) throw Refusal(path, "it must use x1 or x2");
  // A grid that holds the whole numbers, where poles mostly lie. Unlike the points, it does not depend on the seed.
  const Size inputs = generator->inputs;
  const int per_unit = inputs == 1 ? 100 : 5, last = per_unit * static_cast<int>(reach_of(inputs));
  const int last_row = inputs == 1 ? 0 : last;
  Interval range{limits::kNumber, -limits::kNumber};
  for (int row = -last_row; row <= last_row; ++row) {
    for (int column = -last; column <= last; ++column) {
      const double value = finite_value(formula, {1.0 * column / per_unit, 1.0 * row / per_unit}, inputs, path);
      range = {std::min(range.low, value), std::max(range.high, value)};
    }
  }
  spread = (range.high - range.low) / 2;
  if (formula.compares() && spread == 0) {
    throw Refusal(path, text({"it gives only one class: it is ", range.low > 0 ? "true" : "false",
                              " at every place tried, for x1 and x2 from ", -reach_of(2), " to ", reach_of(2)}));
  }
}

}  // namespace mlp
