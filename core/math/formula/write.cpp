// A formula as MathML and as code. Of the user's text only the names get here, and they hold only letters and digits.

#include <algorithm>
#include <cstdio>
#include <numbers>

#include "math/formula/formula.hpp"

namespace mlp {
namespace {

/// How tightly a part holds together. It needs brackets where something tighter is expected.
enum class Binding : std::uint8_t { comparison, sign, sum, product, power, atom };

struct Written {
  std::string text;
  Binding binding = Binding::atom;
  bool is_number = false;
};

Binding binding_of(Op op) {
  if (op == Op::add || op == Op::subtract) return Binding::sum;
  if (op == Op::multiply || op == Op::divide) return Binding::product;
  return op == Op::power ? Binding::power : Binding::comparison;
}

/// An operand of a sign such as + or *. On the right, even one that binds equally needs brackets: a − (b − c).
bool needs_brackets(const Written& operand, Binding around, bool is_right) {
  if (operand.binding == Binding::sign) return is_right && around != Binding::comparison;
  return is_right ? operand.binding <= around : operand.binding < around;
}

std::string tag(const char* name, std::initializer_list<Phrase> content) {
  return text({"<", name, ">", text(content), "</", name, ">"});
}

std::string fenced(const std::string& content, bool is_needed = true) {
  return is_needed ? tag("mrow", {"<mo>(</mo>", content, "<mo>)</mo>"}) : content;
}

std::string name_in_mathml(std::string_view name) {
  const Size letters = name.find_last_not_of("0123456789") + 1;
  const std::string_view stem = name.substr(0, letters), greek = greek_letter(stem);
  const std::string symbol = tag("mi", {greek.empty() ? stem : greek});
  return letters == name.size() ? symbol : tag("msub", {symbol, tag("mn", {name.substr(letters)})});
}

/// Each result is one element.
Written operator_in_mathml(Op op, const Written& a, const Written& b) {
  const auto infix = [&](const char* sign) {
    const Binding own = binding_of(op);
    return Written{tag("mrow", {fenced(a.text, needs_brackets(a, own, false)), tag("mo", {sign}),
                                fenced(b.text, needs_brackets(b, own, true))}),
                   own};
  };
  switch (op) {
    case Op::add:
      return infix("+");
    case Op::subtract:
      return infix("−");
    case Op::multiply:
      return infix("·");
    case Op::less:
      return infix("&lt;");
    case Op::greater:
      return infix("&gt;");
    case Op::divide:
      return {tag("mfrac", {a.text, b.text}), Binding::power};
    case Op::power:
      return {tag("msup", {fenced(a.text, a.binding != Binding::atom), b.text}), Binding::power};
    case Op::negate:
      return {tag("mrow", {"<mo>−</mo>", fenced(a.text, a.binding <= Binding::sum)}), Binding::sign};
    case Op::abs:
      return {tag("mrow", {"<mo>|</mo>", a.text, "<mo>|</mo>"})};
    case Op::sqrt:
      return {tag("msqrt", {a.text})};
    default:
      return {tag("mrow", {tag("mi", {operator_of(op).name}),
                           fenced(b.text.empty() ? a.text : text({a.text, "<mo>,</mo>", b.text}))})};
  }
}

Written operator_in_code(Op op, Language language, const Written& a, const Written& b) {
  const Operator& own = operator_of(op);
  if (const std::string_view function = own.code[static_cast<Size>(language)]; !function.empty()) {
    // PyTorch's functions take only tensors.
    const auto argument = [&](const Written& one) {
      return one.is_number && language == Language::pytorch ? text({"torch.tensor(", one.text, ")"}) : one.text;
    };
    return {text({function, "(", argument(a), own.operands == 2 ? ", " : "", argument(b), ")"})};
  }
  const auto bracketed = [](const Written& one, bool is_needed) {
    return is_needed ? text({"(", one.text, ")"}) : one.text;
  };
  // JavaScript refuses -z ** 2, so a sign or a power takes nothing looser than an atom.
  const auto atom = [&](const Written& one) { return bracketed(one, one.binding != Binding::atom); };
  if (op == Op::negate) return {"-" + atom(a), Binding::sign};
  if (op == Op::power) return {text({atom(a), " ** ", atom(b)}), Binding::power};
  const Binding binding = binding_of(op);
  return {text({bracketed(a, needs_brackets(a, binding, false)), " ", own.name, " ",
                bracketed(b, needs_brackets(b, binding, true))}),
          binding};
}

struct Helper {
  Op op;
  std::string_view js, numpy;
};

/// The functions that a language lacks.
constexpr std::array kHelpers{
    Helper{Op::sigmoid, "function sigmoid(x) {\n  return 1 / (1 + Math.exp(-x));\n}",
           "def sigmoid(x):\n    return np.exp(-np.logaddexp(0, -x))"},
    Helper{Op::softplus, "function softplus(x) {\n  return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));\n}",
           "def softplus(x):\n    return np.logaddexp(0, x)"},
    Helper{Op::erf, R"(/** The error function, to 1.5e-7 (Abramowitz and Stegun, 7.1.26). */
function erf(x) {
  const t = 1 / (1 + 0.3275911 * Math.abs(x));
  const series = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
  return Math.sign(x) * (1 - series * Math.exp(-x * x));
})",
           "def erf(x):\n    import math\n\n    return np.vectorize(math.erf, otypes=[float])(x)"},
};

}  // namespace

std::string_view greek_letter(std::string_view name) {
  static constexpr std::array<std::array<const char*, 2>, 10> kLetters{{{"alpha", "α"},
                                                                        {"beta", "β"},
                                                                        {"gamma", "γ"},
                                                                        {"delta", "δ"},
                                                                        {"theta", "θ"},
                                                                        {"lambda", "λ"},
                                                                        {"mu", "μ"},
                                                                        {"sigma", "σ"},
                                                                        {"tau", "τ"},
                                                                        {"omega", "ω"}}};
  for (const auto& [own, letter] : kLetters) {
    if (own == name) return letter;
  }
  return {};
}

std::string literal(double number) {
  std::array<char, 32> buffer{};
  std::string digits(buffer.data(), static_cast<Size>(std::snprintf(buffer.data(), buffer.size(), "%.15g", number)));
  std::erase(digits, '+');
  return digits;
}

std::string Formula::undefined_at(const double* values) const {
  std::string place;
  for (const Size one : variables())
    place += text({place.empty() ? "" : ", ", name_of(one), " = ", number_text(values[one], 3)});
  return text({"has no finite value at ", place});
}

std::string Formula::mathml() const {
  const auto write = [&](const Node& node, const Written& a, const Written& b) -> Written {
    if (node.op == Op::variable) return {name_in_mathml(name_of(node.variable))};
    if (node.op != Op::number) return operator_in_mathml(node.op, a, b);
    return {node.number == std::numbers::pi ? "<mi>π</mi>" : tag("mn", {literal(node.number)})};
  };
  return fold<Written>(typed_, write).text;
}

std::string Formula::code(Language language, std::span<const std::string> names) const {
  const auto write = [&](const Node& node, const Written& a, const Written& b) -> Written {
    if (node.op == Op::variable) return {names.empty() ? name_of(node.variable) : names[node.variable]};
    if (node.op != Op::number) return operator_in_code(node.op, language, a, b);
    const std::string digits = literal(node.number);
    return {digits, digits[0] == '-' ? Binding::sign : Binding::atom, true};
  };
  return fold<Written>(write).text;
}

std::vector<std::string_view> Formula::helpers(Language language) const {
  std::vector<std::string_view> sources;
  for (const Helper& helper : kHelpers) {
    if (std::ranges::find(nodes_, helper.op, &Node::op) != nodes_.end())
      sources.push_back(language == Language::js ? helper.js : helper.numpy);
  }
  return sources;
}

}  // namespace mlp
