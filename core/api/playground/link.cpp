#include "api/playground/link.hpp"

#include <algorithm>
#include <cmath>

#include "api/playground/parameters.hpp"
#include "data/table/number.hpp"
#include "data/table/words.hpp"

namespace mlp::playground {
namespace {

struct Renaming {
  const char *theirs, *ours;
};

// The first of each list is the default.
constexpr std::array kProblems{Renaming{"classification", "classification"}, Renaming{"regression", "regression"}};
constexpr std::array kClassData{Renaming{"circle", "circle"}, Renaming{"xor", "xor"}, Renaming{"gauss", "gauss"},
                                Renaming{"spiral", "spiral"}};
constexpr std::array kRegressionData{Renaming{"reg-plane", "plane"}, Renaming{"reg-gauss", "bumps"}};
constexpr std::array kActivations{Renaming{"tanh", "tanh"}, Renaming{"relu", "relu"}, Renaming{"sigmoid", "sigmoid"},
                                  Renaming{"linear", "identity"}};
constexpr std::array kPenalties{Renaming{"none", ""}, Renaming{"L1", "l1"}, Renaming{"L2", "l2"}};

constexpr std::array kFeatures{Renaming{"x", "x1"},          Renaming{"y", "x2"},          Renaming{"xSquared", "x1^2"},
                               Renaming{"ySquared", "x2^2"}, Renaming{"xTimesY", "x1*x2"}, Renaming{"sinX", "sin(x1)"},
                               Renaming{"sinY", "sin(x2)"}};

constexpr std::array kControls{
    Renaming{"playButton", "play"},
    Renaming{"stepButton", "step"},
    Renaming{"resetButton", "reset"},
    Renaming{"learningRate", "learningRate"},
    Renaming{"activation", "activation"},
    Renaming{"dataset", "dataset"},
    Renaming{"dataset", "ownData"},
    Renaming{"percTrainData", "testFraction"},
    Renaming{"noise", "noise"},
    Renaming{"batchSize", "batchSize"},
    Renaming{"numHiddenLayers", "layers"},
    Renaming{"showTestData", "showTest"},
};

constexpr std::array kOtherKeys{"problem",  "regDataset",     "networkShape",
                                "seed",     "regularization", "regularizationRate",
                                "initZero", "discretize",     "hideText"};

/// FNV-1a, cut to six digits so that it can be read out and typed.
std::uint32_t hash_seed(std::string_view seed) {
  std::uint32_t hash = 2166136261U;
  for (const char c : seed) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
  return hash % 1'000'000;
}

/// Builds the experiment a setting at a time, so that a refusal by `read_experiment` can be blamed on that setting.
class Translation {
 public:
  explicit Translation(std::string_view link) : link_(link) {
    read_task();
    read_features();
    read_layers();
    read_training();
    read_hidden_controls();
  }

  [[nodiscard]] PlaygroundLink result() const {
    const PlaygroundView view{link_.is_on("showTestData"), link_.is_on("discretize"), link_.is_on("hideText")};
    return {read_experiment(Field(experiment_)), hide_, view, warnings_, aside_};
  }

 private:
  void warn(std::string_view key, std::initializer_list<Phrase> what) {
    warnings_.push_back(text({key, " is ", table::in_quotes(link_[key]), ": ", text(what), "."}));
  }

  std::string_view choose(std::string_view key, std::span<const Renaming> choices) {
    for (const Renaming& choice : choices) {
      if (link_[key] == choice.theirs) return choice.ours;
    }
    if (!link_[key].empty())
      warn(key, {"TensorFlow Playground has no such choice, so ", choices[0].theirs, " is used"});
    return choices[0].ours;
  }

  /// Why the experiment so far would be refused.
  [[nodiscard]] std::optional<std::string> fault() const {
    try {
      read_experiment(Field(experiment_));
      return {};
    } catch (const Refusal& refusal) {
      return refusal.what();
    }
  }

  /// Puts the number under `key` in `place`, which is in the experiment.
  void read_number(std::string_view key, double fallback, Json& place, double (*convert)(double) = nullptr) {
    const auto set = [&](double number) { place = convert != nullptr ? convert(number) : number; };
    set(fallback);
    if (link_[key].empty()) return;
    const auto number = table::parse_number(link_[key], '.');
    if (number) set(*number);
    if (const auto reason = number ? fault() : "not a number") {
      set(fallback);
      warn(key, {"that cannot be used (", *reason, "), so it is ", fallback});
    }
  }

  void read_task() {
    const bool regression = choose("problem", kProblems) == "regression";
    const auto kind = regression ? choose("regDataset", kRegressionData) : choose("dataset", kClassData);
    experiment_ = object({{"seed", link_["seed"].empty() ? 1 : hash_seed(link_["seed"])},
                          {"data", object({{"kind", kind}, {"count", regression ? 1200 : 500}})},
                          {"output", object({{"activation", regression ? "identity" : "tanh"}})},
                          {"loss", "half_mse"}});
    read_number("noise", 0, experiment_["data"]["noise"], [](double percent) { return percent / 100; });
    read_number("percTrainData", 50, experiment_["data"]["testFraction"],
                [](double percent) { return (100 - percent) / 100; });
  }

  void read_features() {
    Json chosen = Json::array();
    std::string removed;
    bool offers_more = false;
    for (Size index = 0; index < kFeatures.size(); ++index) {
      const auto [theirs, ours] = kFeatures[index];
      if (link_.hides(theirs)) {
        removed += text({removed.empty() ? "" : ", ", named(plane_features(), ours).label});
      } else if (link_.is_on(theirs, index < 2)) {
        chosen.push_back(ours);
      } else {
        offers_more = true;
      }
    }
    if (chosen.empty()) {
      warnings_.push_back("Every feature is off, and a network needs one, so x1 and x2 are on.");
      return;
    }
    experiment_["features"] = chosen;
    if (removed.empty()) return;
    if (offers_more) {
      warnings_.push_back(text({"The link hides ", removed,
                                " from the list of features. Here that list is shown whole, so what it hides starts "
                                "switched off, and can be switched on."}));
    } else {
      hide_.push_back("features");
    }
  }

  void read_layers() {
    constexpr std::string_view kKey = "networkShape";
    const std::string_view activation = choose("activation", kActivations);
    Json& layers = experiment_["layers"] = Json::array();
    bool too_wide = false;
    bool unreadable = false;
    for (const std::string_view size : split(link_.find(kKey).value_or("4,2"), ',')) {
      const double units = table::parse_number(size, '.').value_or(0);
      if (units < 1 || units != std::floor(units)) {
        unreadable = true;
      } else if (layers.size() == limits::kHiddenLayers) {
        warn(kKey, {"the limit is ", limits::kHiddenLayers, " hidden layers, so the rest are left out"});
        break;
      } else {
        too_wide = too_wide || units > limits::kUnits;
        layers.push_back(object({{"units", std::min<double>(units, limits::kUnits)}, {"activation", activation}}));
      }
    }
    if (layers.empty()) aside_.emplace(aside_for_first_layer(object({{"activation", activation}})));
    if (unreadable) warn(kKey, {"a layer needs a whole number of units, so those without are left out"});
    if (too_wide) warn(kKey, {"the limit is ", limits::kUnits, " units a layer, so wider ones are cut to that"});
    if (const auto reason = fault()) {
      while (fault()) layers.get_ref<Json::array_t&>().pop_back();
      warn(kKey, {"that cannot be used (", *reason, "), so it stops after ",
                  count_text(static_cast<double>(layers.size()), "layer")});
    }
  }

  void read_training() {
    experiment_["shuffle"] = false;
    experiment_["init"] = link_.is_on("initZero") ? object({{"kind", "zeros"}, {"bias", 0}})
                                                  : object({{"kind", "uniform"}, {"scale", 0.5}, {"bias", 0.1}});
    experiment_["optimizer"] = object({{"kind", "sgd"}});
    read_number("learningRate", 0.03, experiment_["optimizer"]["learningRate"]);
    read_number("batchSize", 10, experiment_["batchSize"]);
    penalty_ = choose("regularization", kPenalties);
    if (!penalty_.empty()) read_number("regularizationRate", 0, experiment_[penalty_]);
  }

  void read_hidden_controls() {
    for (const auto [theirs, ours] : kControls) {
      if (link_.hides(theirs)) hide_.push_back(ours);
    }
    for (Size layer = 1; layer <= limits::kHiddenLayers; ++layer) {
      if (link_.hides(text({"numNodes", layer}))) hide_.push_back(text({"units", layer}));
    }
    // TensorFlow Playground has one menu for the kind of penalty and one for its rate. Our control for L1 or L2
    // is shown if those menus would let a student change that penalty.
    const bool has_rate = table::parse_number(link_["regularizationRate"], '.').value_or(0) != 0;
    const bool kind_is_free = !link_.hides("regularization");
    for (const char* penalty : {"l1", "l2"}) {
      const bool can_change =
          link_.hides("regularizationRate") ? kind_is_free && has_rate : kind_is_free || penalty == penalty_;
      if (!can_change) hide_.push_back(penalty);
    }
  }

  Parameters link_;
  Json experiment_;
  Omittable<AsideJson> aside_;
  std::string_view penalty_;
  std::vector<std::string> hide_, warnings_;
};

}  // namespace

bool is_link(const Given<std::string>& link) {
  const std::string address = link.renamed("link").string();
  const Parameters parameters(address);
  const auto has = [&](const char* key) { return parameters.find(key).has_value(); };
  return address.find("playground.tensorflow.org") != std::string::npos || parameters.hides_any() ||
         std::ranges::any_of(kOtherKeys, has) || std::ranges::any_of(kControls, has, &Renaming::theirs) ||
         std::ranges::any_of(kFeatures, has, &Renaming::theirs);
}

PlaygroundLink read_link(const Given<std::string>& link) { return Translation(link.renamed("link").string()).result(); }

}  // namespace mlp::playground
