#include <algorithm>
#include <numeric>

#include "analysis/diagnosis/finding.hpp"

namespace mlp {
namespace {

/// A penalty is to blame if it leaves a layer's weights at this share of their size, or sets this share to zero.
constexpr double kShrunkTo = 0.6, kZeroedShare = 0.5;
/// The relative difference within which two units' checksums are equal.
constexpr double kSameSums = 1e-6;
/// The share of a layer's units that must be copies, or dead, to explain a run that is held back.
constexpr double kManyUnits = 0.5;
/// Fewer lines than this cannot enclose a region.
constexpr Size kUnitsToEnclose = 3;
/// A unit is saturated if its curve is flat on this share of the rows.
constexpr double kSaturatedRows = 0.9;
/// The share of a layer's units that must be saturated.
constexpr double kSaturatedUnits = 0.85, kSaturatedUnitsIfHeldBack = 0.6;
/// The first layer's δ over the output's.
constexpr double kVanishedGradient = 2e-3, kNoGradient = 1e-12;
constexpr double kSmallStartingWeights = 0.1;
/// The share of the faulty units that there must have been at epoch 0, for the starting weights to be blamed.
constexpr double kFaultyFromStart = 0.75;
/// The mean gradient over one row's δ, above which the rows agree on a direction.
constexpr double kSteadyGradient = 0.2;

/// Some units of one hidden layer.
struct Group {
  Size layer = 0, width = 1;
  std::vector<Size> units;

  [[nodiscard]] double share() const { return static_cast<double>(units.size()) / static_cast<double>(width); }

  [[nodiscard]] std::string words() const {
    if (width == 1) return text({"the one unit of layer ", layer + 1});
    return text(
        {units.size() == width ? "all " : text({units.size(), " of the "}), width, " units of layer ", layer + 1});
  }

  [[nodiscard]] Finding finding(std::initializer_list<Phrase> message, const Remedies& remedies) const {
    return {.layer = layer, .units = units, .message = text(message), .remedies = remedies.list()};
  }
};

/// The hidden layer with the largest share of units for which test(layer, unit) holds; the first of equals.
template <class Test>
Group worst_layer(const std::vector<LayerSurvey>& layers, Test test) {
  Group worst;
  for (Size index = 0; index + 1 < layers.size(); ++index) {
    Group group{.layer = index, .width = layers[index].units.size()};
    for (Size unit = 0; unit < group.width; ++unit) {
      if (test(index, layers[index].units[unit])) group.units.push_back(unit);
    }
    if (group.share() > worst.share()) worst = group;
  }
  return worst;
}

Group whole_layer(const Evidence& evidence, Size layer) {
  Group group{.layer = layer, .width = evidence.layers[layer].units.size()};
  group.units.resize(group.width);
  std::iota(group.units.begin(), group.units.end(), Size{0});
  return group;
}

/// Step has no slope anywhere. That is reported as a vanishing gradient, and not as dead or saturated units.
bool can_learn(const Evidence& evidence, Size layer) {
  return !evidence.trainer.experiment().layers[layer].activation->zero_gradient;
}

/// Starts the list of remedies with other starting weights, if the same units' fault was there at epoch 0.
template <class Test>
Remedies remedies_for_start(const Evidence& evidence, const Group& now, Test test) {
  Remedies remedies(evidence.trainer);
  if (worst_layer(evidence.at_start, test).share() >= kFaultyFromStart * now.share())
    remedies.standardize_if_large().usual_init();
  return remedies;
}

}  // namespace

Found find_penalty(const Evidence& evidence) {
  const Settings& settings = evidence.trainer.settings();
  if (!evidence.is_held_back || (settings.l1 == 0 && settings.l2 == 0)) return {};
  // Training without a penalty makes weights grow, so weights that have shrunk were shrunk by it.
  Size layer = 0;
  double kept = 1;
  for (Size index = 0; index < evidence.layers.size(); ++index) {
    const double ratio = evidence.layers[index].weights / evidence.at_start[index].weights;
    if (ratio < kept) std::tie(layer, kept) = std::pair(index, ratio);
  }
  const double zeros = evidence.layers[layer].zero_weight_share;
  if (kept > kShrunkTo && zeros < kZeroedShare) return {};
  const std::string place = layer + 1 == evidence.layers.size() ? "the output" : text({"layer ", layer + 1});
  const std::string effect = zeros >= kZeroedShare
                                 ? text({"set ", percent_text(zeros), " of the weights of ", place, " to zero"})
                                 : text({"shrunk the weights of ", place, " to ",
                                         kept < 0.01 ? "under 1%" : percent_text(kept), " of their starting size"});
  return whole_layer(evidence, layer)
      .finding({"The penalty has ", effect, ", so the network ", shortfall_text(evidence), "."},
               Remedies(evidence.trainer).weaken_penalties());
}

Found find_symmetric(const Evidence& evidence) {
  if (!evidence.is_poor) return {};
  const Group copies = worst_layer(evidence.layers, [&](Size layer, const UnitSurvey& unit) {
    return std::ranges::count_if(evidence.layers[layer].units, [&](const UnitSurvey& other) {
             const auto close = [&](Size at) {
               return std::abs(unit.signature[at] - other.signature[at]) <= kSameSums * std::abs(unit.signature[at]);
             };
             return close(0) && close(1);
           }) > 1;
  });
  if (copies.share() < (evidence.is_held_back ? kManyUnits : 1)) return {};
  return copies.finding({"On every training point, ", copies.words(),
                         " give the same sum as another. Copies get the same gradient, so they stay copies."},
                        Remedies(evidence.trainer).usual_init());
}

Found find_dead_units(const Evidence& evidence) {
  if (!evidence.is_poor) return {};
  const auto is_dead = [&](Size layer, const UnitSurvey& unit) { return unit.is_dead() && can_learn(evidence, layer); };
  const Group dead = worst_layer(evidence.layers, is_dead);
  // A few dead units only matter where they leave too few to enclose a region.
  const bool leaves_few = !dead.units.empty() && dead.width - dead.units.size() < kUnitsToEnclose;
  if (!(dead.share() == 1 || (evidence.is_held_back && (dead.share() >= kManyUnits || leaves_few)))) return {};
  return dead.finding({"On every training point, ", dead.words(), dead.units.size() == 1 ? " is" : " are",
                       " off: nothing is passed on, and no gradient comes back."},
                      remedies_for_start(evidence, dead, is_dead)
                          .replace_activation(dead.layer, "leaky_relu")
                          .lower_rate_if_high()
                          .more_units());
}

Found find_saturated(const Evidence& evidence) {
  if (!evidence.is_poor || evidence.now.epoch < Evidence::kFirstEpochJudged) return {};
  const auto is_flat = [&](Size layer, const UnitSurvey& unit) {
    return unit.flat_share >= kSaturatedRows && !unit.is_dead() && can_learn(evidence, layer);
  };
  const Group flat = worst_layer(evidence.layers, is_flat);
  // A layer that is nearly all saturated counts even while the loss falls, since the output alone can lower it a
  // little.
  if (flat.share() < (evidence.is_held_back ? kSaturatedUnitsIfHeldBack : kSaturatedUnits)) return {};
  Remedies remedies = remedies_for_start(evidence, flat, is_flat);
  remedies.lower_rate_if_high();
  // A layer that is too narrow for the data saturates as its weights keep growing.
  if (flat.width <= kUnitsToEnclose) remedies.more_units();
  return flat.finding({"For nearly every training point, ", flat.words(), flat.units.size() == 1 ? " sits" : " sit",
                       " on the flat part of the curve, where a change of weight changes almost nothing."},
                      remedies.replace_activation(flat.layer, "leaky_relu"));
}

Found find_vanishing_gradient(const Evidence& evidence) {
  if (!evidence.is_held_back || evidence.layers.size() < 2) return {};
  const double reaching = evidence.layers.front().delta / evidence.layers.back().delta;
  if (!(reaching < kVanishedGradient)) return {};
  // The layer to blame is the one across which the gradient shrinks most.
  Size blamed = 0;
  double least = kUnbounded;
  for (Size index = 0; index + 1 < evidence.layers.size(); ++index) {
    const double passed = evidence.layers[index].delta / evidence.layers[index + 1].delta;
    if (passed <= least) std::tie(blamed, least) = std::pair(index, passed);
  }
  Remedies remedies(evidence.trainer);
  if (!can_learn(evidence, blamed)) {
    return whole_layer(evidence, blamed)
        .finding({"Layer ", blamed + 1,
                  " has a slope of zero everywhere, so no gradient reaches its weights or any before them."},
                 remedies.replace_activation(blamed, "tanh"));
  }
  if (evidence.layers[blamed + 1].zero_weight_share == 1) {
    return whole_layer(evidence, blamed)
        .finding({"Every weight out of layer ", blamed + 1, " is zero, so no gradient gets back to it."},
                 remedies.usual_init());
  }
  if (evidence.at_start[blamed].weights < kSmallStartingWeights) remedies.usual_init();
  const bool is_sigmoid = evidence.trainer.experiment().layers[blamed].activation->name == "sigmoid";
  remedies.replace_activation(blamed, is_sigmoid ? "tanh" : "leaky_relu").use_adam().usual_init();
  const std::string amount =
      reaching > kNoGradient ? text({"only 1/", std::round(1 / reaching), " of the output's gradient"}) : "no gradient";
  return whole_layer(evidence, 0)
      .finding({"Layer 1 gets ", amount, ": it fades on the way back, so the early layers hardly learn."}, remedies);
}

Found find_linear(const Evidence& evidence) {
  if (!evidence.is_held_back || !evidence.acts_linearly()) return {};
  // A linear model that is merely slow still has a gradient to follow; one at its best has only noise left.
  const LayerSurvey& output = evidence.layers.back();
  if (has_low_rate(evidence.trainer.settings()) && output.gradient > kSteadyGradient * output.delta) return {};
  const bool has_hidden = evidence.layers.size() > 1;
  const char* shape = evidence.now.train_accuracy ? "boundary" : "fit";
  return whole_layer(evidence, 0)
      .finding({has_hidden ? "No layer bends its input" : "There is no hidden layer", ", so the ", shape,
                " can only be straight. It ", shortfall_text(evidence), "."},
               Remedies(evidence.trainer).all_inputs().bending_layers().curved_features());
}

}  // namespace mlp
