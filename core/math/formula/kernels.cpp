#include "math/formula/kernels.hpp"

#include <algorithm>
#include <cmath>

#include "math/formula/rules.hpp"

namespace mlp::formula {
namespace {

/// A product in which zero beats infinity, so that sqrt(max(z, 0)) is flat below zero.
Vec times(Vec a, Vec b) { return zero_if((a == 0.0F) | (b == 0.0F), a * b); }

/// Without `HasTwo`, the second operand is a number or is not used. `Steep` is for an operator whose derivative, or
/// whose operand's, can be infinite where its value is not.
template <Local (*Rule)(Vec, Vec), bool HasTwo, bool Steep>
[[gnu::flatten]] void apply(const Step& given) {
  // A copy, because the compiler must otherwise read each member again after each store.
  const Step step = given;
  const Vec scale_a(step.a.scale), shift_a(step.a.shift), scale_b(step.b.scale), shift_b(step.b.shift);
  each_vector(step.size, [&](Size at) {
    const auto chain = [&](Vec outer, const float* inner, Vec scale) {
      return Steep ? times(outer, scale * load(inner + at)) : outer * (scale * load(inner + at));
    };
    const Local local = Rule(scale_a * load(step.a.values + at) + shift_a,
                             HasTwo ? scale_b * load(step.b.values + at) + shift_b : shift_b);
    Vec slope = chain(local.by_a, step.a.slopes, scale_a);
    if constexpr (HasTwo) slope += chain(local.by_b, step.b.slopes, scale_b);
    store(step.values + at, local.value);
    store(step.slopes + at, slope);
    if (step.by_a == nullptr) return;
    store(step.by_a + at, local.by_a);
    if constexpr (HasTwo) store(step.by_b + at, local.by_b);
  });
}

template <Local (*Rule)(Vec, Vec), bool Steep = false>
constexpr Kernel<Step> kUnary = Kernel<Step>::of<apply<Rule, false, Steep>>();
template <Local (*Rule)(Vec, Vec), bool Steep = false>
constexpr Kernel<Step> kBinary = Kernel<Step>::of<apply<Rule, true, Steep>>();

template <bool HasTwo>
void chain_rule(const Step& given) {
  const Step step = given;
  const auto term = [](const Operand& one, Size at) {
    return times(load(one.values + at), one.scale * load(one.slopes + at));
  };
  each_vector(step.size, [&](Size at) {
    store(step.slopes + at, HasTwo ? term(step.a, at) + term(step.b, at) : term(step.a, at));
  });
}

Kernel<Step> power_kernel(std::optional<float> exponent) {
  constexpr float kLargestWhole = 8;
  if (exponent == 2) return kUnary<rule::square>;
  if (exponent && exponent == std::clamp(std::floor(*exponent), 1.0F, kLargestWhole)) return kUnary<rule::whole_power>;
  return kBinary<rule::power, true>;
}

}  // namespace

Kernel<Step> kernel_of(Op op, std::optional<float> number) {
  switch (op) {
    case Op::add:
      return kBinary<rule::add>;
    case Op::multiply:
      return kBinary<rule::multiply>;
    case Op::divide:
      return kBinary<rule::divide, true>;
    case Op::power:
      return power_kernel(number);
    case Op::min:
      return number ? kUnary<rule::at_most> : kBinary<rule::min>;
    case Op::max:
      return number ? kUnary<rule::at_least> : kBinary<rule::max>;
    case Op::softplus:
      return kUnary<rule::softplus>;
    case Op::abs:
      return kUnary<rule::abs>;
    case Op::sqrt:
      return kUnary<rule::sqrt, true>;
    case Op::exp:
      return kUnary<rule::exp>;
    case Op::log:
      return kUnary<rule::log, true>;
    case Op::sin:
      return kUnary<rule::sin>;
    case Op::cos:
      return kUnary<rule::cos>;
    case Op::tanh:
      return kUnary<rule::tanh>;
    case Op::sigmoid:
      return kUnary<rule::sigmoid>;
    case Op::erf:
      return kUnary<rule::erf>;
    default:
      throw std::logic_error("this operator has no loop");
  }
}

Kernel<Step> copy_kernel() { return kUnary<rule::same>; }

Kernel<Step> chain_kernel(bool has_two) {
  return has_two ? Kernel<Step>::of<chain_rule<true>>() : Kernel<Step>::of<chain_rule<false>>();
}

}  // namespace mlp::formula
