// From text to nodes, by recursive descent:
//   whole   = sum [("<" | ">") sum]
//   sum     = product {("+" | "-") product}
//   product = signed {("*" | "/") signed}
//   signed  = ("-" | "+") signed | atom ["^" signed]
//   atom    = number | name | function "(" sum ["," sum] ")" | "(" sum ")"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>
#include <optional>

#include "base/limits.hpp"
#include "math/formula/formula.hpp"

namespace mlp {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z'); }
bool is_alphanumeric(char letter) { return is_letter(letter) || is_digit(letter); }

constexpr auto kFirstFunction = static_cast<Size>(Op::abs), kLastFunction = static_cast<Size>(Op::max);

std::optional<Op> function_named(std::string_view name) {
  for (Size at = kFirstFunction; at <= kLastFunction; ++at) {
    if (operator_of(static_cast<Op>(at)).name == name) return static_cast<Op>(at);
  }
  return {};
}

std::string function_names() {
  std::string list;
  for (Size at = kFirstFunction; at <= kLastFunction; ++at)
    list += text({list.empty() ? "" : ", ", operator_of(static_cast<Op>(at)).name});
  return list;
}

/// One letter, perhaps with a number, or a Greek one. But `e` and `x` are more often meant as Euler's number and as z.
bool looks_like_parameter(std::string_view name) {
  const bool is_short = std::ranges::all_of(name.substr(1), is_digit) && name[0] != 'x' && name != "e" && name != "Z";
  return is_short || !greek_letter(name).empty();
}

/// A number's token. With up to 15 digits and a small exponent it is rounded once, as by strtod, which would add 4 KB
/// to the download.
double value_of(std::string_view token) {
  const Size mark = std::min(token.find_first_of("eE"), token.size()), point = token.find('.');
  const auto whole = [](std::string_view letters) {
    double number = 0;
    for (const char letter : letters) number = is_digit(letter) ? 10 * number + (letter - '0') : number;
    return letters.find('-') == std::string_view::npos ? number : -number;
  };
  const double digits = whole(token.substr(0, mark));
  const double exponent = whole(token.substr(mark)) - (point < mark ? static_cast<double>(mark - point - 1) : 0);
  const double power = std::pow(10.0, std::abs(exponent));
  return digits == 0 ? 0 : exponent < 0 ? digits / power : digits * power;
}

class Parser {
 public:
  std::vector<Node> typed, nodes;

  Parser(std::string_view source, Vocabulary& vocabulary, const std::string& path)
      : source_(source), vocabulary_(&vocabulary), path_(&path) {
    check_characters();
    advance();
    const Part left = sum();
    if (vocabulary.may_compare && (token_ == "<" || token_ == ">")) {
      const Op op = token_ == "<" ? Op::less : Op::greater;
      advance();
      sum();
      add(op, left);
    }
    if (!token_.empty()) refuse_token("an operator");
  }

 private:
  /// Where a part of the formula starts: in the text, and among `nodes`.
  struct Part {
    Size from, first_node;
  };

  [[noreturn]] void refuse(Size from, Size to, std::initializer_list<Phrase> problem) const {
    throw FormulaMistake(*path_, text(problem), from, to);
  }

  /// After this, every character is one byte, so a place means the same in any encoding.
  void check_characters() const {
    constexpr std::string_view kSigns = "+-*/^(),.<>= \t";
    for (Size at = 0; at < source_.size(); ++at) {
      if (at == limits::kFormulaLength)
        refuse(at, source_.size(), {"the formula is too long; the limit is ", limits::kFormulaLength, " characters"});
      if (!is_alphanumeric(source_[at]) && kSigns.find(source_[at]) == std::string_view::npos)
        refuse(at, at + 1, {"a formula has only the letters a to z, digits, round brackets and + - * / ^ , . < >"});
    }
  }

  [[noreturn]] void refuse_token(const char* expected) const {
    if (token_.empty()) refuse(start_, start_, {"expected ", expected, ", but the formula ends"});
    const auto here = [&](const char* problem) { refuse(start_, start_ + token_.size(), {problem}); };
    if (token_ == "**") here("write ^ for a power");
    if (token_ == "<" || token_ == ">" || token_ == "=")
      here(vocabulary_->may_compare ? "a formula can have one < or >, outside all brackets, and no ="
                                    : "this formula cannot compare; min and max choose between two values");
    const bool starts_operand = is_alphanumeric(token_[0]) || token_ == "(";
    refuse(start_, start_ + token_.size(),
           {"expected ", expected, ", got \"", token_, "\"", starts_operand ? "; write * to multiply" : ""});
  }

  void advance() {
    end_of_last_ = start_ + token_.size();
    start_ = std::min(source_.find_first_not_of(" \t", end_of_last_), source_.size());
    const auto at = [&](Size place) { return place < source_.size() ? source_[place] : '\0'; };
    Size end = start_;
    const auto skip = [&](bool (*fits)(char)) {
      while (fits(at(end))) ++end;
    };
    if (is_letter(at(end))) {
      skip(is_alphanumeric);
    } else if (is_digit(at(end)) || (at(end) == '.' && is_digit(at(end + 1)))) {
      skip(is_digit);
      if (at(end) == '.') ++end;
      skip(is_digit);
      const Size exponent = end + (at(end + 1) == '-' || at(end + 1) == '+' ? 2 : 1);
      if ((at(end) == 'e' || at(end) == 'E') && is_digit(at(exponent))) end = exponent;
      skip(is_digit);
    } else {
      end += source_.substr(end, 2) == "**" ? 2 : 1;
    }
    token_ = source_.substr(start_, end - start_);
  }

  bool take(std::string_view sign) {
    if (token_ != sign) return false;
    advance();
    return true;
  }

  void expect(const char* sign) {
    if (!take(sign)) refuse_token(text({"\"", sign, "\""}).c_str());
  }

  void add_number(double number, Part part) {
    if (!(std::abs(number) <= limits::kNumber))
      refuse(part.from, end_of_last_, {"this gives ", number, ", and a number must be within ±3.4e38"});
    nodes.push_back({Op::number, number});
  }

  /// Adds the operator whose operands are all the nodes of `part`.
  void add(Op op, Part part) {
    typed.push_back({op});
    const std::span<const Node> operands = std::span(nodes).subspan(part.first_node);
    if (std::ranges::all_of(operands, [](const Node& node) { return node.op == Op::number; })) {
      const double value = operator_of(op).compute(operands.front().number, operands.back().number);
      nodes.resize(part.first_node);
      add_number(value, part);
    } else {
      nodes.push_back({op == Op::log && take_one_plus_exp(part) ? Op::softplus : op});
    }
  }

  /// If the part is 1 + exp(x) or exp(x) + 1, leaves only x of it.
  bool take_one_plus_exp(Part part) {
    const auto is_one = [&](Size at) { return nodes[at].op == Op::number && nodes[at].number == 1; };
    const Size last = nodes.size() - 1;
    if (nodes[last].op != Op::add) return false;
    if (is_one(last - 1) && nodes[last - 2].op == Op::exp) {
      nodes.resize(last - 2);
      return true;
    }
    // The second operand begins where as many results have been made as it needs.
    Size second = last;
    for (Size needed = 1; needed > 0; --needed) needed += operator_of(nodes[--second].op).operands;
    if (second != part.first_node + 1 || !is_one(part.first_node) || nodes[last - 1].op != Op::exp) return false;
    nodes.resize(last - 1);
    nodes.erase(nodes.begin() + static_cast<std::ptrdiff_t>(part.first_node));
    return true;
  }

  // The recursion is bounded by limits::kFormulaNesting.
  // NOLINTBEGIN(misc-no-recursion)
  Part sum() {
    const Part part = product();
    while (token_ == "+" || token_ == "-") {
      const Op op = token_ == "+" ? Op::add : Op::subtract;
      advance();
      product();
      add(op, part);
    }
    return part;
  }

  Part product() {
    const Part part = signed_power();
    while (token_ == "*" || token_ == "/") {
      const Op op = token_ == "*" ? Op::multiply : Op::divide;
      advance();
      signed_power();
      add(op, part);
    }
    return part;
  }

  Part signed_power() {
    const Part part{start_, nodes.size()};
    if (depth_++ > limits::kFormulaNesting) {
      refuse(start_, start_ + token_.size(),
             {"this is nested too deeply; the limit is ", limits::kFormulaNesting, " brackets, signs and powers"});
    }
    if (take("+")) {
      signed_power();
    } else if (take("-")) {
      signed_power();
      add(Op::negate, part);
    } else {
      atom(part);
      if (take("^")) {
        signed_power();
        add(Op::power, part);
      }
    }
    --depth_;
    return part;
  }

  void atom(Part part) {
    if (take("(")) {
      sum();
      expect(")");
      return;
    }
    const std::string word(token_);
    if (word == "." || !(is_alphanumeric(word[0]) || word[0] == '.')) refuse_token("a number, a name or \"(\"");
    advance();
    if (!is_letter(word[0]) || word == "pi") {
      typed.push_back({Op::number, word == "pi" ? std::numbers::pi : value_of(word)});
      add_number(typed.back().number, part);
    } else if (const std::optional<Op> function = function_named(word)) {
      if (!take("(")) refuse(part.from, end_of_last_, {word, " is a function; write ", word, "(…)"});
      sum();
      if (operator_of(*function).operands == 2) {
        expect(",");
        sum();
      }
      expect(")");
      add(*function, part);
    } else {
      nodes.push_back({.op = Op::variable, .variable = variable_named(word, part.from)});
      typed.push_back(nodes.back());
    }
  }
  // NOLINTEND(misc-no-recursion)

  Size variable_named(const std::string& name, Size from) {
    auto& [inputs, names, may_compare, is_open] = *vocabulary_;
    Size number = 0;
    std::from_chars(name.data() + 1, name.data() + name.size(), number);
    if (number >= 1 && number <= inputs && name == "x" + std::to_string(number)) return number - 1;
    const auto place = static_cast<Size>(std::ranges::find(names, name) - names.begin());
    if (place < names.size()) return inputs + place;
    if (token_ == "(") refuse(from, end_of_last_, {"unknown function \"", name, "\"; choose from ", function_names()});
    if (is_open && looks_like_parameter(name)) {
      names.push_back(name);
      return inputs + place;
    }
    std::string known = inputs == 0 ? "" : inputs == 1 ? "x1, " : inputs == 2 ? "x1, x2, " : "x1 to x";
    if (inputs > 2) known += std::to_string(inputs) + ", ";
    for (const std::string& one : names) known += one + ", ";
    const char* hint = is_open         ? ". A new letter, such as b, is learned"
                       : names.empty() ? ""
                                       : ". To learn it, give its start in learned";
    refuse(from, end_of_last_,
           {"unknown name \"", name, "\"; the names are ", known, "pi, ", function_names(),
            name == "e" ? ". For a power of e, write exp(…)" : hint});
  }

  std::string_view source_, token_;
  Vocabulary* vocabulary_;
  const std::string* path_;
  /// Where `token_` starts, and where the one before it ended.
  Size start_ = 0, end_of_last_ = 0;
  Size depth_ = 0;
};

}  // namespace

FormulaMistake::FormulaMistake(const std::string& path, std::string what, Size first, Size end)
    : Refusal(path, text({"at character ", first + 1, ", ", what})), problem(std::move(what)), from(first), to(end) {}

Formula::Formula(std::string source, Vocabulary vocabulary, const std::string& path)
    : source_(std::move(source)), vocabulary_(std::move(vocabulary)) {
  Parser parser(source_, vocabulary_, path);
  typed_ = std::move(parser.typed);
  nodes_ = std::move(parser.nodes);
}

std::string Formula::name_of(Size variable) const {
  const Size inputs = vocabulary_.inputs;
  return variable < inputs ? "x" + std::to_string(variable + 1) : vocabulary_.names[variable - inputs];
}

std::vector<Size> Formula::variables() const {
  std::vector<Size> found;
  for (const Node& node : nodes_) {
    const auto place = std::ranges::lower_bound(found, node.variable);
    if (node.op == Op::variable && (place == found.end() || *place != node.variable))
      found.insert(place, node.variable);
  }
  return found;
}

bool Formula::uses(Size variable) const { return std::ranges::binary_search(variables(), variable); }

bool is_free_name(std::string_view name) {
  return !name.empty() && is_letter(name[0]) && std::ranges::all_of(name, is_alphanumeric) && name != "pi" &&
         !function_named(name);
}

}  // namespace mlp
