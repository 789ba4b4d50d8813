#include "experiment/formula_layer.hpp"

#include "nn/activations/formula.hpp"

namespace mlp {

Formula read_activation_formula(const Field& formula, const Field& learned, bool is_open) {
  Vocabulary vocabulary{.names = {"z"}, .is_open = is_open};
  if (learned.present()) {
    if (!learned.json().is_object()) learned.expected("an object");
    if (learned.json().size() > limits::kLearned)
      learned.refuse({"has ", learned.json().size(), " names; the limit is ", limits::kLearned});
    for (const auto& member : learned.json().get_ref<const Json::object_t&>()) {
      const std::string& name = member.first;
      if (name == "z" || name.size() > limits::kFormulaLength || !is_free_name(name))
        learned[name].refuse({"a learned name is a letter and then letters or digits, and is not z, pi or a function"});
      vocabulary.names.push_back(name);
    }
  }
  Formula parsed(formula.string(kFormulaInfo.spelling), std::move(vocabulary), formula.path());
  if (!parsed.uses(0)) formula.refuse({"an activation must use z, the unit's weighted sum"});
  if (const Size count = parsed.variables().size() - 1; count > limits::kLearned)
    formula.refuse({"it has ", count, " names to learn; the limit is ", limits::kLearned});
  return parsed;
}

void read_formula_layer(const Field& field, LayerSpec& layer) {
  Formula formula = read_activation_formula(field["formula"], field["learned"]);
  std::vector<double> starts;
  for (const std::string& name : std::span(formula.vocabulary().names).subspan(1)) {
    starts.push_back(field["learned"][name].number({}));
    layer.learned_start[starts.size() - 1] = starts.back();
  }
  layer.own_activation = formula_activation(std::move(formula), starts);
  layer.activation = layer.own_activation.get();
}

Json as_formula(const LayerSpec& layer) {
  const Activation& activation = *layer.activation;
  std::string source(activation.typed != nullptr ? activation.typed->source() : activation.spelling);
  if (source.empty()) return {};
  if (const auto& option = activation.option) {
    // An option is always spelled as a factor, so a 1 can be left out.
    const std::string factor = text({option->name, " * "});
    const Size at = source.find(factor);
    if (at == std::string::npos && layer.option != option->fallback) return {};
    if (at != std::string::npos)
      source.replace(at, factor.size(), layer.option == 1 ? "" : literal(layer.option) + " * ");
  }
  Json keys = object({{"activation", kFormulaInfo.name}, {"formula", source}});
  for (Size p = 0; p < activation.learned.size(); ++p)
    keys["learned"][activation.learned[p].users_name()] = layer.start_of_learned(p);
  return keys;
}

}  // namespace mlp
