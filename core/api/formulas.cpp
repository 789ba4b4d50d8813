#include "api/formulas.hpp"

#include "data/features.hpp"
#include "data/formula_data.hpp"
#include "experiment/formula_layer.hpp"
#include "experiment/layer_spec.hpp"

namespace mlp::api {
namespace {

/// A new name is most often a factor, which 1 leaves without effect.
constexpr double kUsualStart = 1;

Formula parse(const TypesetRequest& request, FormulaUse use) {
  if (use == FormulaUse::activation) return read_activation_formula(request.formula, request.learned, true);
  if (use == FormulaUse::data) return FormulaData(request.formula.string(), "").formula;
  const Size inputs = request.inputs.count({}, 1, limits::kCells);
  return {parse_feature(request.formula.string(), inputs, "").name, {.inputs = inputs}, ""};
}

}  // namespace

Typeset typeset(const TypesetRequest& request) {
  const auto use = static_cast<FormulaUse>(request.use.one_of({"activation", "data", "feature"}));
  try {
    const Formula formula = parse(request, use);
    Typeset result{.mathml = text({"<math display=\"block\">", formula.mathml(), "</math>"})};
    for (const Size variable : formula.variables()) {
      if (use != FormulaUse::activation || variable == 0) continue;
      const std::string name = formula.name_of(variable);
      result.learned.emplace_back(name, request.learned[name].number(kUsualStart));
    }
    return result;
  } catch (const FormulaMistake& mistake) {
    return {.mistake = Mistake{mistake.problem, std::array{mistake.from, mistake.to}}};
  } catch (const Refusal& refusal) {
    return {.mistake = Mistake{refusal.reason()}};
  }
}

std::optional<LayerJson> spell(const Given<LayerJson>& layer) {
  Json keys = as_formula(read_activation_of(layer));
  return keys.is_null() ? std::nullopt : std::optional<LayerJson>(std::in_place, std::move(keys));
}

}  // namespace mlp::api
