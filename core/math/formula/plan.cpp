// Differentiates a formula in forward mode, as a list of loops. Multiplying by a number or adding one takes no loop:
// the next operator does it as it loads.

#include "math/formula/plan.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "math/formula/kernels.hpp"

namespace mlp {
namespace {

using namespace formula;

/// The derivative by a variable other than the first: scale · values, or zero without values.
struct Tangent {
  const float* values = nullptr;
  float scale = 1;
};

/// A part of the formula, as far as it has been planned. A number has no values, and is its operand's shift.
struct Part {
  Operand operand;
  std::array<Tangent, limits::kLearned> tangents;

  [[nodiscard]] bool is_number() const { return operand.values == nullptr; }
  [[nodiscard]] bool has_tangent() const {
    return std::ranges::any_of(tangents, [](const Tangent& one) { return one.values != nullptr; });
  }
  [[nodiscard]] Part scaled(float factor) const {
    Part part = *this;
    part.operand.scale *= factor;
    part.operand.shift *= factor;
    for (Tangent& tangent : part.tangents) tangent.scale *= factor;
    return part;
  }
};

/// Plans a block a stretch at a time, so that what lies between two operators stays in the cache.
class Planner {
 public:
  static constexpr Size kLongestStretch = 512;

  Planner(Program& program, Size longest)
      : program_(&program), longest_(longest), zeros_(program.allocate(longest)), ones_(program.allocate(longest)) {
    std::fill_n(ones_, longest, 1.0F);
  }

  void plan(const Formula& formula, std::span<const FormulaVariable> variables, float* values, Size first, Size size) {
    size_ = size;
    used_ = 0;
    steps_.clear();
    result_ = formula.fold<Part>([&](const Node& node, const Part& a, const Part& b) {
      if (node.op == Op::number) return Part{{.shift = static_cast<float>(node.number)}};
      if (node.op != Op::variable) return operate(node.op, a, b);
      Part part{{variables[node.variable].values + first, node.variable == 0 ? ones_ : zeros_}};
      if (node.variable > 0) part.tangents[node.variable - 1].values = ones_;
      return part;
    });
    if (const Operand& own = result_.operand; own.scale != 1 || own.shift != 0 || !is_scratch(own.values))
      result_.operand = add_step(copy_kernel(), {own}, {}).operand;
    redirect(result_.operand.values, values + first);
    redirect(result_.operand.slopes, variables[0].slopes + first);
    for (Size other = 1; other < variables.size(); ++other) {
      const auto [from, scale] = result_.tangents[other - 1];
      float* to = variables[other].slopes + first;
      if (scale == 1 && is_scratch(from)) {
        redirect(from, to);
      } else if (from != nullptr) {
        steps_.push_back({chain_kernel(false), {ones_, from, scale}, {}, nullptr, to, nullptr, nullptr, size_});
      }
    }
    for (const Step& step : steps_) program_->add(step.kernel, step);
  }

 private:
  float* scratch() {
    if (used_ == scratch_.size()) scratch_.push_back(program_->allocate(longest_));
    return scratch_[used_++];
  }

  [[nodiscard]] bool is_scratch(const float* buffer) const {
    return std::ranges::find(scratch_, buffer) != scratch_.end();
  }

  /// Has a result written where it is wanted, which spares a copy.
  void redirect(const float* from, float* to) {
    const auto replace = [&](auto*... places) { ((*places = *places == from ? to : *places), ...); };
    for (Step& step : steps_) {
      replace(&step.a.values, &step.a.slopes, &step.b.values, &step.b.slopes, &step.values, &step.slopes, &step.by_a,
              &step.by_b);
    }
    for (Tangent& tangent : result_.tangents) replace(&tangent.values);
  }

  Part add_step(Kernel<Step> kernel, const Part& a, const Part& b, bool is_sum = false) {
    Step step{kernel, a.operand, b.operand, scratch(), scratch(), nullptr, nullptr, size_};
    for (Operand* one : {&step.a, &step.b}) {
      if (one->values == nullptr) one->values = one->slopes = zeros_;
    }
    if (!is_sum && (a.has_tangent() || b.has_tangent())) {
      step.by_a = scratch();
      step.by_b = scratch();
    }
    steps_.push_back(step);
    Part part{{step.values, step.slopes}};
    for (Size other = 0; other < limits::kLearned; ++other) {
      part.tangents[other] = chain({is_sum ? ones_ : step.by_a, a.tangents[other].values, a.tangents[other].scale},
                                   {is_sum ? ones_ : step.by_b, b.tangents[other].values, b.tangents[other].scale});
    }
    return part;
  }

  Tangent chain(Operand first, Operand second) {
    if (first.slopes == nullptr) std::swap(first, second);
    if (first.slopes == nullptr) return {};
    const bool has_two = second.slopes != nullptr;
    if (!has_two && first.slopes == ones_) return {first.values, first.scale};
    if (!has_two && first.values == ones_) return {first.slopes, first.scale};
    steps_.push_back({chain_kernel(has_two), first, second, nullptr, scratch(), nullptr, nullptr, size_});
    return {steps_.back().slopes};
  }

  Part operate(Op op, Part a, Part b) {
    if (op == Op::negate) return a.scaled(-1);
    if (op == Op::subtract) {
      op = Op::add;
      b = b.scaled(-1);
    }
    if (a.is_number() && op != Op::divide && op != Op::power) std::swap(a, b);
    if (!b.is_number()) return add_step(kernel_of(op, {}), a, b, op == Op::add);
    const float number = b.operand.shift;
    if (op == Op::multiply || op == Op::divide) return a.scaled(op == Op::multiply ? number : 1 / number);
    if (op != Op::add) return add_step(kernel_of(op, number), a, b);
    a.operand.shift += number;
    return a;
  }

  Program* program_;
  Size longest_, size_ = 0, used_ = 0;
  float *zeros_, *ones_;
  std::vector<float*> scratch_;
  std::vector<Step> steps_;
  Part result_;
};

}  // namespace

void plan_formula(Program& program, const Formula& formula, std::span<const FormulaVariable> variables, float* values,
                  Size size) {
  constexpr Size kStretch = Planner::kLongestStretch;
  Planner planner(program, std::min(size, kStretch));
  for (Size first = 0; first < size; first += kStretch)
    planner.plan(formula, variables, values, first, std::min(size - first, kStretch));
}

}  // namespace mlp
