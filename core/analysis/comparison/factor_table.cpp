#include "analysis/comparison/factor_table.hpp"

#include <cmath>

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

/// The first activation in the experiment that is typed, with its options, or null.
Json typed_activation(const Json& experiment) {
  for (const Setting& setting : settings()) {
    if (Json own = setting.get(experiment); setting.control == "activation" && own.contains("formula")) return own;
  }
  return {};
}

/// Formula, which is the registry's last, stands for the base's own. If there is one, it is listed first.
Levels offer_activations(const Json& base) {
  Levels levels = levels_of(activations(), "|relu|gelu|sigmoid|tanh|formula|", base["layers"][0]["activation"]);
  if (!typed_activation(base).is_null()) levels.insert(levels.begin(), OfferedLevel(levels.back()));
  levels.pop_back();
  return levels;
}
Levels offer_optimizers(const Json& base) { return levels_of(optimizers(), "", base); }
Levels offer_initializers(const Json& base) {
  return levels_of(initializers(), "|xavier|he|normal|zeros|", base["init"]["kind"]);
}

/// A layer that has this activation already keeps its options.
void apply_activation(Json& experiment, const Json& name) {
  const Json keys = Field(name).is("formula") ? typed_activation(experiment) : object({{"activation", name}});
  for (const Setting& setting : settings()) {
    if (setting.control != "activation") continue;
    if (Json own = setting.get(experiment); own["activation"] != name) setting.set(experiment, keys);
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

/// A skip adds a layer's input to its output, so it needs a layer as wide as the one before it.
void prepare_skips(Json& experiment) {
  Json& layers = experiment["layers"];
  if (layers.size() == 1) layers.push_back(Json(layers[0]));
  for (Size index = 1; index < layers.size(); ++index) {
    if (layers[index]["units"] == layers[index - 1]["units"]) return;
  }
  for (Json& layer : layers) layer["units"] = Json(layers[0]["units"]);
}

void apply_skips(Json& experiment, const Json& state) {
  Json inputs = experiment["features"].size();
  for (Json& layer : experiment["layers"].get_ref<Json::array_t&>()) {
    layer["residual"] = Field(state).is("on") && layer["units"] == inputs;
    inputs = layer["units"];
  }
}

/// Turns to an optimizer that has this option, if the base's has not.
template <double OptimizerOptions::* Option>
void prepare_optimizer(Json& experiment) {
  Json& kind = experiment["optimizer"]["kind"];
  if (Field(kind).entry(optimizers()).takes(Option)) return;
  const auto taker = std::ranges::find_if(optimizers(), [](const Optimizer& one) { return one.takes(Option); });
  // AdamW is Adam with one more option, so Adam's rate and betas carry over.
  if (Field(kind).is("adam") && taker->name == "adamw") kind = taker->name;
  apply_optimizer(experiment, taker->name);
}

/// The base's own kind keeps its numbers.
void apply_schedule(Json& experiment, const Json& kind) {
  if (experiment["schedule"]["kind"] != kind) experiment["schedule"] = object({{"kind", kind}});
}

void prepare_steps(Json& experiment) { apply_schedule(experiment, "step"); }

/// Runs that do not stop early lose the same rows, so that all learn from the same ones.
void prepare_validation(Json& experiment) {
  Json& data = experiment["data"];
  if (Field(data)["validationFraction"].number(0) > 0) return;
  data["validationFraction"] = std::round(2500 * (1 - Field(data)["testFraction"].number(0))) / 10000;
}

void apply_early_stopping(Json& experiment, const Json& state) {
  constexpr int kUsualPatience = 20;
  Json& stop = experiment["stop"];
  if (!stop.contains("patience")) stop["patience"] = kUsualPatience;
  if (Field(state).is("off")) stop.erase("patience");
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
           .label = "Initializations",
           .description = "Other ways to draw the initial weights.",
           .part = "kind",
           .offer = offer_initializers},
    Factor{"dropout", "Dropout", "The chance that a hidden unit is left out of a step.", "dropout #",
           "0,0.1,0.3,0.5,(0.7)"},
    Factor{"norm", "Normalization", "Every hidden layer gets the same.", "",
           "none=No norm,batch=Batch norm,layer=Layer norm"},
    Factor{.name = "residual",
           .label = "Skip connections",
           .description = "Around each layer as wide as the one before. If none is, all variants get two or more "
                          "layers of the first one's width.",
           .levels = "off=No skips,on=Skips",
           .prepare = prepare_skips,
           .apply = apply_skips},
    Factor{"initScale", "Initialization scale", "The size of the initial weights.", "scale #", "0.01,0.1,1,10", "init",
           "scale"},
    Factor{"initBias", "Initial bias", "What every bias starts at.", "bias #", "-1,0,0.1,1", "init", "bias"},
    Factor{"batchSize", "Batch size", "The rows in each step.", "batch #", "(1),2,10,50,250"},
    Factor{"l1", "L1 penalty", "Regularization that drives weights to zero.", "L1 #", "0,0.001,0.01,0.1,1"},
    Factor{"l2", "L2 penalty", "Regularization that keeps weights small.", "L2 #", "0,0.001,0.01,0.1,1"},
    Factor{"momentum", "Momentum", "With the Momentum optimizer.", "momentum #", "0,0.5,0.9,0.99", "", "",
           prepare_optimizer<&OptimizerOptions::momentum>},
    Factor{"beta1", "β₁", "With Adam, unless yours is AdamW.", "β₁ #", "0,0.5,0.9,0.99", "", "",
           prepare_optimizer<&OptimizerOptions::beta1>},
    Factor{"beta2", "β₂", "With Adam, unless yours is AdamW.", "β₂ #", "0.5,0.9,0.99,0.999", "", "",
           prepare_optimizer<&OptimizerOptions::beta2>},
    Factor{"weightDecay", "Weight decay", "With AdamW.", "decay #", "0,0.01,0.1,1", "", "",
           prepare_optimizer<&OptimizerOptions::weight_decay>},
    Factor{.name = "schedule",
           .label = "Schedules",
           .description = "Ways to lower the learning rate as training goes on.",
           .levels = "constant=Constant,step=Step,cosine=Cosine",
           .apply = apply_schedule},
    Factor{"scheduleFactor", "Schedule's factor", "What a step schedule multiplies the rate by.", "factor #",
           "0.1,0.5,0.9,1", "schedule", "factor", prepare_steps},
    Factor{"scheduleEvery", "Schedule's interval", "The epochs between the steps of a step schedule.", "every #",
           "5,20,50,100", "schedule", "every", prepare_steps},
    Factor{"scheduleEpochs", "Cosine's length", "The epochs in which a cosine schedule reaches zero.", "cosine #",
           "20,50,100,200", "schedule", "epochs", [](Json& experiment) { apply_schedule(experiment, "cosine"); }},
    Factor{"clip", "Gradient clipping", "The largest norm of a gradient. 0 is no clipping.", "clip #", "0,0.01,0.1,1"},
    Factor{"classWeights", "Class weights", "Whether a rare class counts as much as a common one.", "",
           "none=Unweighted,balanced=Balanced"},
    Factor{"patience", "Patience",
           "The epochs that early stopping waits. Validation rows are set aside if there are none.", "patience #",
           "2,5,20,50", "stop", "patience", prepare_validation},
    Factor{.name = "earlyStopping",
           .label = "Early stopping",
           .description = "Without validation rows, all variants set a quarter of the training rows aside.",
           .levels = "off=No early stopping,on=Early stopping",
           .setting = "stop",
           .prepare = prepare_validation,
           .apply = apply_early_stopping},
    Factor{"stopEpochs", "Length of training", "The epoch at which a run stops.", "# epoch", "3,10,30,100,300,(1000)",
           "stop", "epochs"},
    Factor{"noise", "Noise", "How far the points stray.", "noise #", "0,0.1,0.3,0.5"},
    Factor{"count", "Sample size", "How many points are made, or how many digits are trained on.", "# point",
           "20,50,100,200,500,(2000)"},
    Factor{"testFraction", "Test share", "The share of the rows that is kept for the test.", "test share #",
           "0.1,0.5,0.8,0.9"},
    Factor{"validationFraction", "Validation share", "The share of the rows that is set aside for validation.",
           "validation share #", "0.05,0.1,0.2,0.4"},
    Factor{"labelNoise", "Label noise", "The share of the training labels that are made wrong.", "label noise #",
           "0,0.1,0.2,0.4"},
};

constexpr std::string_view kPicturePenalties = "0,0.00001,0.0001,0.001,0.01";

constexpr auto kPictureLevels = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"learningRate", "0.0001,(0.0003),0.001,(0.003),0.01,(0.03),0.1,(0.3),(1)"},
    {"width", "(4),8,(16),32,(64),128,(256)"},
    {"batchSize", "(4),16,64,256,(1024)"},
    {"l1", kPicturePenalties},
    {"l2", kPicturePenalties},
    {"scheduleEvery", "1,2,5"},
    {"scheduleEpochs", "2,5,10"},
    {"patience", "1,2,5"},
    {"stopEpochs", "1,2,5,10,(30)"},
    {"count", "(100),300,1000,3000,10000,(30000),(60000)"},
});

}  // namespace

Factor Factor::for_pictures() const {
  Factor suited = *this;
  for (const auto& [factor, own] : kPictureLevels) {
    if (factor == name) suited.levels = own;
  }
  if (name == "count") suited.pattern = "# picture";
  return suited;
}

bool Factor::sets(const Setting& one) const {
  const std::string_view wanted = setting.empty() ? name : setting;
  // A control may have several settings, so one is known by its key, unless that is only "kind".
  const bool is_whole = one.member == nullptr || one.member == std::string_view("kind");
  return one.control != "output" && wanted == (is_whole ? one.key : one.member);
}

const Setting* Factor::first_setting() const {
  const auto found = std::ranges::find_if(settings(), [&](const Setting& one) { return sets(one); });
  return found != settings().end() ? &*found : nullptr;
}

std::span<const Factor> factors() { return kFactors; }

}  // namespace mlp
