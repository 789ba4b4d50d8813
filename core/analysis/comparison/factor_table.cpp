#include "analysis/comparison/factor_table.hpp"

#include "data/table/words.hpp"

namespace mlp {
namespace {

/// Every entry of a registry. The usual ones are tried, with the base's own.
Levels levels_of(const auto& registry, std::string_view usual, const Json& own) {
  Levels levels;
  for (const auto& one : registry) {
    const bool is_usual = usual.empty() || table::is_among(one.name, usual) || Field(own).is(one.name);
    levels.push_back({std::string(one.label), one.name, is_usual});
  }
  return levels;
}

Levels offer_activations(const Json& base) {
  return levels_of(activations(), "|relu|gelu|sigmoid|tanh|", base["layers"][0]["activation"]);
}
Levels offer_optimizers(const Json& base) { return levels_of(optimizers(), "", base); }
Levels offer_initializers(const Json& base) {
  return levels_of(initializers(), "|xavier|he|normal|zeros|", base["init"]["kind"]);
}

/// A layer that has this activation already keeps its options.
void apply_activation(Json& experiment, const Json& name) {
  for (const Setting& setting : settings()) {
    if (setting.control != "activation") continue;
    if (Json own = setting.get(experiment); own["activation"] != name)
      setting.set(experiment, object({{"activation", name}}));
  }
}

/// The base's own kind keeps its rate and options, and another takes its usual ones.
void apply_optimizer(Json& experiment, const Json& kind) {
  if (experiment["optimizer"]["kind"] == kind) return;
  experiment["optimizer"] = object({{"kind", kind}, {"learningRate", Field(kind).entry(optimizers()).usual_rate}});
}

void apply_depth(Json& experiment, const Json& depth) {
  Json& layers = experiment["layers"];
  const Size count = Field(depth).count({}, 0, limits::kHiddenLayers);
  const Json last = layers.empty() ? object({{"units", 8}, {"activation", "tanh"}}) : layers.back();
  layers.get_ref<Json::array_t&>().resize(count, last);
}

constexpr std::array kFactors{
    Factor{.name = "activation",
           .label = "Activations",
           .description = "Every hidden layer gets the same activation.",
           .offer = offer_activations,
           .apply = apply_activation},
    Factor{.name = "optimizer",
           .label = "Optimizers",
           .description = "Yours keeps its learning rate, and the others take their usual one.",
           .offer = offer_optimizers,
           .apply = apply_optimizer},
    Factor{"learningRate", "Learning rates", "The same optimizer, with smaller and larger steps.", "rate #",
           "(0.0001),0.001,(0.003),0.01,(0.03),0.1,(0.3),1,(3),(10)"},
    Factor{"width", "Widths", "Every hidden layer gets the same number of units.", "# unit",
           "(1),2,3,4,(6),8,(16),(32),(64)", "units"},
    Factor{.name = "depth",
           .label = "Depths",
           .description = "The last hidden layer is repeated, or taken away.",
           .pattern = "# layer",
           .levels = "0,1,2,(3),4,(6),(8),(12)",
           .apply = apply_depth},
    Factor{.name = "init",
           .label = "Initializers",
           .description = "Other ways to draw the starting weights.",
           .part = "kind",
           .offer = offer_initializers},
    Factor{"initScale", "Starting scale", "The size of the starting weights.", "scale #", "0.01,0.1,1,10", "init",
           "scale"},
    Factor{"initBias", "Starting bias", "What every bias starts at.", "bias #", "-1,0,0.1,1", "init", "bias"},
    Factor{"batchSize", "Batch size", "The rows in each step.", "batch #", "(1),2,10,50,250"},
    Factor{"l1", "L1 penalty", "Drives weights to zero.", "L1 #", "0,0.001,0.01,0.1,1"},
    Factor{"l2", "L2 penalty", "Keeps weights small.", "L2 #", "0,0.001,0.01,0.1,1"},
    Factor{"noise", "Noise", "How far the points stray.", "noise #", "0,0.1,0.3,0.5"},
    Factor{"count", "Points", "How many points there are, test points included.", "# point",
           "20,50,100,200,500,(2000)"},
    Factor{"testFraction", "Test share", "The share of the rows that is kept for the test.", "test share #",
           "0.1,0.5,0.8,0.9"},
};

}  // namespace

bool Factor::sets(const Setting& one) const {
  const std::string_view wanted = setting.empty() ? name : setting;
  if (wanted == "units") return one.layer > 0 && one.member == wanted;
  return one.control == wanted || (one.control == "optimizerOptions" && one.member == wanted);
}

const Setting* Factor::first_setting() const {
  const auto found = std::ranges::find_if(settings(), [&](const Setting& one) { return sets(one); });
  return found != settings().end() ? &*found : nullptr;
}

std::span<const Factor> factors() { return kFactors; }

}  // namespace mlp
