#include "nn/activations/formula.hpp"

#include <algorithm>

#include "math/formula/plan.hpp"

namespace mlp {
namespace {

/// Weights are kept under these names, which outlive any formula, and which no typed name such as `b` can clash with.
constexpr std::array<std::string_view, kMostLearned> kSlots{"learned1", "learned2", "learned3", "learned4",
                                                            "learned5", "learned6", "learned7", "learned8"};
static_assert(!kSlots.back().empty());

struct Owner {
  Formula formula;
  std::vector<LearnedParameter> learned;
  Activation activation{kFormulaInfo};
};

/// Whether it is like ReLU: about z far above zero, and not its mirror image below.
bool is_rectifier(const Formula& formula, std::span<const double> starts) {
  constexpr double kFar = 4;
  std::array<double, 1 + kMostLearned> variables{kFar};
  std::ranges::copy(starts, variables.begin() + 1);
  const double above = formula.at(variables.data());
  variables[0] = -kFar;
  return above >= kFar / 2 && above <= 2 * kFar && formula.at(variables.data()) > -above / 2;
}

/// The kernels take a grid for each variable, so each unit's number is repeated for its rows.
const float* spread_over_rows(Program& program, const Grid& grid, const float* by_unit) {
  if (grid.lanes == Lanes::units && grid.rows == 1) return by_unit;
  float* cells = program.allocate(grid.size());
  program.add([=] {
    const auto [from, to] = std::pair(by_unit, cells);
    grid.each_cell([&](auto cell) { store(to + cell.at, cell.of_unit(from)); });
  });
  return cells;
}

/// The padding has sums too, and a NaN there, as from 1 / 0, would spread to the gradient.
void clear_padding(Program& program, const Grid& grid, float* cells) {
  const auto held = static_cast<std::int32_t>(grid.line_length() % kLanes);
  if (held == 0) return;
  program.add([cells, held, stride = grid.stride(), size = grid.size()] {
    const auto is_held = xsimd::batch_bool_cast<float>(IntVec(0, 1, 2, 3) < IntVec(held));
    for (Size at = stride - kLanes; at < size; at += stride) store(cells + at, keep_if(is_held, load(cells + at)));
  });
}

}  // namespace

std::shared_ptr<const Activation> formula_activation(Formula formula, std::span<const double> starts) {
  const auto owner = std::make_shared<Owner>(std::move(formula));
  for (Size p = 0; p < starts.size(); ++p) {
    owner->learned.push_back({.name = kSlots[p],
                              .initial = static_cast<float>(starts[p]),
                              .typed_name = owner->formula.vocabulary().names[p + 1]});
  }
  owner->activation.typed = &owner->formula;
  owner->activation.learned = owner->learned;
  if (is_rectifier(owner->formula, starts)) owner->activation.initializer = "he";
  return {owner, &owner->activation};
}

void plan_activation(Program& program, const Activation& activation, const Signals& signals) {
  if (activation.typed == nullptr) {
    program.add(activation.forward, signals);
    return;
  }
  std::vector<FormulaVariable> variables{{signals.sum, signals.slope}};
  for (Size p = 0; p < activation.learned.size(); ++p)
    variables.push_back(
        {spread_over_rows(program, signals.grid, signals.learned[p]), signals.learned_slope + p * signals.size});
  plan_formula(program, *activation.typed, variables, signals.value, signals.size);

  // Most formulas are finite for any likely sum, and are spared this.
  const std::vector<Interval> ranges(variables.size(), {-1e6, 1e6});
  if (std::isfinite(activation.typed->largest(ranges))) return;
  clear_padding(program, signals.grid, signals.value);
  for (const FormulaVariable& variable : variables) clear_padding(program, signals.grid, variable.slopes);
}

}  // namespace mlp
