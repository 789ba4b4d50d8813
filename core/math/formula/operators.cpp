// What each operator computes, and a formula's value and bounds, which follow from that.

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "math/formula/formula.hpp"
#include "math/simd.hpp"

namespace mlp {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

double is_less(double a, double b) { return std::isfinite(a - b) ? static_cast<double>(a < b) : kNan; }

/// To 1.5e-7, by formula 7.1.26 of Abramowitz and Stegun.
double error_function(double x, double /*unused*/) {
  const double t = 1 / (1 + 0.3275911 * std::abs(x));
  const double series =
      t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
  return x == 0 ? 0 : std::copysign(1 - series * std::exp(-x * x), x);
}

constexpr std::array kOperators{
    Operator{"", 0},
    Operator{"", 0},
    Operator{"+", 2, [](double a, double b) { return a + b; }, {"Add"}},
    Operator{"-", 2, [](double a, double b) { return a - b; }, {"Sub"}},
    Operator{"*", 2, [](double a, double b) { return a * b; }, {"Mul"}},
    Operator{"/", 2, [](double a, double b) { return a / b; }, {"Div"}},
    // A square is rounded once, which `pow` does not promise.
    Operator{"^", 2, [](double a, double b) { return b == 2 ? a * a : std::pow(a, b); }, {"Pow"}},
    Operator{"-", 1, [](double a, double) { return -a; }, {"Neg"}},
    Operator{"<", 2, is_less, {"Less"}},
    Operator{">", 2, [](double a, double b) { return is_less(b, a); }, {"Greater"}},
    Operator{"",
             1,
             [](double a, double) { return std::max(a, 0.0) + std::log(1 + std::exp(-std::abs(a))); },
             {"Softplus", "F.softplus", "ops.softplus", "softplus", "softplus"}},
    Operator{
        "abs", 1, [](double a, double) { return std::abs(a); }, {"Abs", "torch.abs", "ops.abs", "np.abs", "Math.abs"}},
    Operator{"sqrt",
             1,
             [](double a, double) { return std::sqrt(a); },
             {"Sqrt", "torch.sqrt", "ops.sqrt", "np.sqrt", "Math.sqrt"}},
    Operator{
        "exp", 1, [](double a, double) { return std::exp(a); }, {"Exp", "torch.exp", "ops.exp", "np.exp", "Math.exp"}},
    Operator{
        "log", 1, [](double a, double) { return std::log(a); }, {"Log", "torch.log", "ops.log", "np.log", "Math.log"}},
    Operator{
        "sin", 1, [](double a, double) { return std::sin(a); }, {"Sin", "torch.sin", "ops.sin", "np.sin", "Math.sin"}},
    Operator{
        "cos", 1, [](double a, double) { return std::cos(a); }, {"Cos", "torch.cos", "ops.cos", "np.cos", "Math.cos"}},
    Operator{"tanh",
             1,
             [](double a, double) { return 1 - 2 / (std::exp(2 * a) + 1); },
             {"Tanh", "torch.tanh", "ops.tanh", "np.tanh", "Math.tanh"}},
    Operator{"sigmoid",
             1,
             [](double a, double) { return 1 / (1 + std::exp(-a)); },
             {"Sigmoid", "torch.sigmoid", "ops.sigmoid", "sigmoid", "sigmoid"}},
    Operator{"erf", 1, error_function, {"Erf", "torch.erf", "ops.erf", "erf", "erf"}},
    Operator{"min",
             2,
             [](double a, double b) { return std::isnan(b) ? b : std::min(a, b); },
             {"Min", "torch.minimum", "ops.minimum", "np.minimum", "Math.min"}},
    Operator{"max",
             2,
             [](double a, double b) { return std::isnan(b) ? b : std::max(a, b); },
             {"Max", "torch.maximum", "ops.maximum", "np.maximum", "Math.max"}},
};
static_assert(kOperators.size() == static_cast<Size>(Op::max) + 1);

/// The range of a value that may be NaN.
constexpr Interval kUnknown{kNan, kNan};

bool holds_zero(Interval range) { return range.low <= 0 && range.high >= 0; }
bool is_endless(Interval range) { return std::isinf(range.low) || std::isinf(range.high); }

/// Whether the operator can give NaN, or has a pole, strictly inside these ranges.
bool fails_inside(Op op, Interval a, Interval b) {
  switch (op) {
    case Op::multiply:
      return (is_endless(a) && holds_zero(b)) || (is_endless(b) && holds_zero(a));
    case Op::divide:
      return holds_zero(b);
    case Op::power:
      // The kernel takes exp(b · ln |a|), which is NaN for 1 to an infinite power.
      return (a.low < 0 && b.low != b.high) || (holds_zero(a) && b.low < 0) || is_endless(b);
    default:
      return false;
  }
}

/// The kernels overflow a little before float32 does, and may take a tiny number as zero.
Interval as_computed(Interval range) {
  constexpr double kHuge = 1e37, kNearZero = 10 * kTiny;
  const auto lowered = [&](double end) { return end < -kHuge ? -kInfinity : end > 0 && end < kNearZero ? 0 : end; };
  return {lowered(range.low), -lowered(-range.high)};
}

/// How far rounding can move a result where that is not a small share of it: 1 − tanh(12) is exactly 0 in float32.
double rounding_of(Op op, double a, double b) {
  constexpr double kShare = 1e-5;
  if (op == Op::erf || op == Op::tanh) return kShare;
  return (op == Op::add || op == Op::subtract) && std::isfinite(a + b) ? kShare * (std::abs(a) + std::abs(b)) : 0;
}

/// Between zeros of its first operand, each operator but the waves is monotonic in each operand. So its extremes lie
/// at the ends of the ranges, or at such a zero.
Interval range_of(Op op, Interval a, Interval b) {
  if (std::isnan(a.low) || std::isnan(b.low) || fails_inside(op, a, b)) return kUnknown;
  Interval range{kInfinity, -kInfinity};
  for (const double first : {a.low, a.high, std::clamp(0.0, a.low, a.high)}) {
    for (const double second : {b.low, b.high}) {
      const double value = operator_of(op).compute(first, second), slack = rounding_of(op, first, second);
      if (std::isnan(value)) return kUnknown;
      range = {std::min(range.low, value - slack), std::max(range.high, value + slack)};
    }
  }
  constexpr double kWave = 1.00001;
  return op == Op::sin || op == Op::cos ? Interval{-kWave, kWave} : as_computed(range);
}

/// As `Formula::fold`, but it allocates nothing, since it runs for each row of the data or after each epoch.
template <class Value, class Visit>
Value evaluate(const std::vector<Node>& nodes, Visit visit) {
  std::array<Value, limits::kFormulaLength> stack;
  Size size = 0;
  Value last{};
  for (const Node& node : nodes) {
    const Size operands = operator_of(node.op).operands;
    size -= operands;
    last = visit(node, operands == 2 ? stack[size] : last, operands == 2 ? last : Value{});
    stack[size++] = last;
  }
  return last;
}

}  // namespace

const Operator& operator_of(Op op) { return kOperators[static_cast<Size>(op)]; }

double Formula::at(const double* variables) const {
  return evaluate<double>(nodes_, [&](const Node& node, double a, double b) {
    if (node.op == Op::number) return node.number;
    return node.op == Op::variable ? variables[node.variable] : operator_of(node.op).compute(a, b);
  });
}

double Formula::largest(std::span<const Interval> ranges) const {
  const auto [low, high] = evaluate<Interval>(nodes_, [&](const Node& node, Interval a, Interval b) {
    if (node.op == Op::number) return as_computed({node.number, node.number});
    return node.op == Op::variable ? ranges[node.variable] : range_of(node.op, a, b);
  });
  return std::isnan(low) ? kInfinity : std::max(-low, high);
}

}  // namespace mlp
