#pragma once

// A formula that a user has typed. It is parsed once, and all else is made from its nodes, never from its text.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/refusal.hpp"
#include "base/size.hpp"
#include "math/interval.hpp"

namespace mlp {

/// What a node does. `operators.cpp` has a row for each, in this order.
enum class Op : std::uint8_t {
  number,
  variable,
  add,
  subtract,
  multiply,
  divide,
  power,
  negate,
  less,
  greater,
  /// ln(1 + eˣ). It has no name to type: `log(1 + exp(x))` becomes this, which does not overflow.
  softplus,
  abs,
  sqrt,
  exp,
  log,
  sin,
  cos,
  tanh,
  sigmoid,
  erf,
  min,
  max,
};

enum class Language : std::uint8_t { onnx, pytorch, keras, numpy, js };

struct Operator {
  /// A function's name, or a sign.
  std::string_view name;
  Size operands;
  double (*compute)(double a, double b);
  /// A function's name in each language. A sign has one only in ONNX.
  std::array<std::string_view, 5> code;
};

const Operator& operator_of(Op op);

/// A formula is a list of these in postfix order: each comes after its operands.
struct Node {
  Op op;
  double number = 0;
  Size variable = 0;
};

/// The names that a formula may use, beside `pi` and the functions. Its variables are numbered in this order.
struct Vocabulary {
  /// How many of x1, x2 and so on.
  Size inputs = 0;
  std::vector<std::string> names;
  bool may_compare = false;
  /// Whether a new name that looks like a parameter's, such as `a` or `beta`, joins `names`.
  bool is_open = false;
};

/// A refusal of the characters of a formula from `from` up to `to`, counted from 0.
struct FormulaMistake : Refusal {
  FormulaMistake(const std::string& path, std::string what, Size first, Size end);

  std::string problem;
  Size from, to;
};

class Formula {
 public:
  /// Throws a FormulaMistake that blames `path`.
  Formula(std::string source, Vocabulary vocabulary, const std::string& path);

  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] std::string name_of(Size variable) const;
  /// The variables that it reads, in order, each once.
  [[nodiscard]] std::vector<Size> variables() const;
  [[nodiscard]] bool uses(Size variable) const;
  [[nodiscard]] bool compares() const { return nodes_.back().op == Op::less || nodes_.back().op == Op::greater; }

  /// In double precision. A comparison gives 1 or 0, or NaN if either side is not finite.
  [[nodiscard]] double at(const double* variables) const;
  /// "has no finite value at x1 = 0"
  [[nodiscard]] std::string undefined_at(const double* values) const;
  /// A bound on the size of its float32 value while each variable stays in its range. It is infinite if the value may
  /// not be finite.
  [[nodiscard]] double largest(std::span<const Interval> ranges) const;

  /// The contents of a <math> element.
  [[nodiscard]] std::string mathml() const;
  /// An expression in which each variable is called what `names` says, or else by its own name.
  [[nodiscard]] std::string code(Language language, std::span<const std::string> names = {}) const;
  /// The source of the functions that its code calls, and that JavaScript or NumPy lacks.
  [[nodiscard]] std::vector<std::string_view> helpers(Language language) const;

  /// Gives each node the results of its operands, as visit(node, a, b), and returns the result of the last.
  template <class Result, class Visit>
  [[nodiscard]] Result fold(Visit visit) const {
    return fold<Result>(nodes_, visit);
  }

 private:
  template <class Result, class Visit>
  static Result fold(const std::vector<Node>& nodes, Visit visit) {
    std::vector<Result> stack;
    for (const Node& node : nodes) {
      std::array<Result, 2> operands{};
      for (Size at = operator_of(node.op).operands; at-- > 0; stack.pop_back()) operands[at] = std::move(stack.back());
      stack.push_back(visit(node, operands[0], operands[1]));
    }
    return stack.back();
  }

  std::string source_;
  Vocabulary vocabulary_;
  /// As it was typed, and as it is computed: with each part that has no variable worked out.
  std::vector<Node> typed_, nodes_;
};

/// Whether a variable may be called this: a letter, then letters and digits, and neither `pi` nor a function.
bool is_free_name(std::string_view name);

/// The letter for a name such as "alpha", or nothing.
std::string_view greek_letter(std::string_view name);

/// A number as a formula, Python and JavaScript all read it.
std::string literal(double number);

}  // namespace mlp
