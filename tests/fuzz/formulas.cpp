// A libFuzzer target. The input is read as a formula, and whatever is accepted is typeset, exported and computed.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <stdexcept>

#include "math/formula/plan.hpp"

namespace mlp {
namespace {

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

std::optional<Formula> unless_refused(const std::string& source, const Vocabulary& vocabulary) {
  try {
    return Formula(source, vocabulary, "formula");
  } catch (const FormulaMistake& mistake) {
    require(mistake.from <= mistake.to && mistake.to <= source.size(), "a mistake lies within the text");
    require(!mistake.problem.empty(), "a mistake has its reason");
    return {};
  }
}

void check_writing(const Formula& formula) {
  const std::string mathml = formula.mathml();
  for (Size at = mathml.find('<'); at != std::string::npos; at = mathml.find('<', at + 1)) {
    const std::string tag = mathml.substr(at, mathml.find('>', at) - at);
    require((tag.starts_with("<m") || tag.starts_with("</m")) && tag.find(' ') == std::string::npos,
            "MathML has only its own elements, without attributes");
  }
  for (const Language language : {Language::onnx, Language::pytorch, Language::keras, Language::numpy, Language::js}) {
    const std::string code = formula.code(language);
    require(std::ranges::count(code, '(') == std::ranges::count(code, ')'), "brackets match");
    require(code.find_first_of("\"'`;=#\\\n") == std::string::npos, "code is one expression");
  }
}

void check_kernels(const Formula& formula) {
  const std::vector<float> inputs{-30, -2.5, -1, 0, 0.5, 1, 3, 30};
  const Size count = formula.vocabulary().names.size(), size = inputs.size();
  std::vector<float> values(size), slopes(count * size);
  std::vector<FormulaVariable> variables(count);
  for (Size at = 0; at < count; ++at) variables[at] = {inputs.data(), &slopes[at * size]};
  Program program;
  plan_formula(program, formula, variables, values.data(), size);
  program.run();
  const double largest = formula.largest(std::vector<Interval>(count, {inputs.front(), inputs.back()}));
  for (const float value : values)
    require(std::isinf(largest) || std::abs(value) <= 1.01 * largest + 1e-5, "a value keeps within its bound");
}

}  // namespace
}  // namespace mlp

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mlp;
  const std::string source(data, data + size);
  if (const auto formula = unless_refused(source, {.inputs = 2, .may_compare = true})) {
    check_writing(*formula);
    std::ignore = formula->at(std::array{0.5, -2.0}.data());
  }
  if (const auto formula = unless_refused(source, {.names = {"z", "a", "b"}}); formula && formula->uses(0)) {
    check_writing(*formula);
    check_kernels(*formula);
  }
  std::ignore = unless_refused(source, {.names = {"z"}, .is_open = true});
  return 0;
}
