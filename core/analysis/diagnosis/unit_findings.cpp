#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/diagnosis/finders.hpp"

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
/// Starting weights over the usual ones.
constexpr double kSmallStart = 0.2, kLargeStart = 3, kHugeStart = 10;
/// A penalty is too weak to blame if, on the usual starting weights, it costs less than this share of guessing's loss.
constexpr double kNoticeablePenalty = 0.02;
/// The share of the faulty units that there must have been at epoch 0, for the starting weights to be blamed.
constexpr double kFaultyFromStart = 0.75;
/// A share of faulty units, and a share of the gradient, that is no evidence but is worth a trial.
constexpr double kSomeUnits = 0.3, kFadedGradient = 0.05;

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

  [[nodiscard]] Found blame(bool is_evident, std::initializer_list<Phrase> message, Remedies& remedies) const {
    return Suspect{{.layer = layer, .units = units, .message = text(message)}, remedies.take(), is_evident};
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

Group dead_units_of(const Evidence& evidence, const std::vector<LayerSurvey>& layers) {
  return worst_layer(layers,
                     [&](Size layer, const UnitSurvey& unit) { return unit.is_dead() && can_learn(evidence, layer); });
}

Group flat_units_of(const Evidence& evidence, const std::vector<LayerSurvey>& layers) {
  return worst_layer(layers, [&](Size layer, const UnitSurvey& unit) {
    return unit.flat_share >= kSaturatedRows && !unit.is_dead() && can_learn(evidence, layer);
  });
}

Group copies_of(const std::vector<LayerSurvey>& layers) {
  return worst_layer(layers, [&](Size layer, const UnitSurvey& unit) {
    // Behind a dead layer, units give the same sums whatever their weights are.
    if (layer > 0 && std::ranges::all_of(layers[layer - 1].units, &UnitSurvey::is_dead)) return false;
    return std::ranges::count_if(layers[layer].units, [&](const UnitSurvey& other) {
             const auto close = [&](Size at) {
               return std::abs(unit.signature[at] - other.signature[at]) <= kSameSums * std::abs(unit.signature[at]);
             };
             return close(0) && close(1);
           }) > 1;
  });
}

/// Units that were like this from the start come early among the suspects, since training cannot have caused that.
Found dead_units(const Evidence& evidence, bool from_start) {
  const Group dead = dead_units_of(evidence, evidence.layers);
  const bool began_so = dead_units_of(evidence, evidence.at_start).share() >= kFaultyFromStart * dead.share();
  // A few dead units only matter where they leave too few to enclose a region.
  const bool leaves_few = dead.width - dead.units.size() < kUnitsToEnclose;
  if (dead.units.empty() || began_so != from_start || (dead.share() < kSomeUnits && !leaves_few)) return {};
  Remedies remedies(evidence);
  (from_start ? remedies.usual_init() : remedies.lower_rate_if_high()).replace_activation(dead.layer, "leaky_relu");
  return dead.blame(
      dead.share() == 1 || (evidence.is_held_back && (dead.share() >= kManyUnits || leaves_few)),
      {"On every training ", row_word(evidence.trainer), ", ", dead.words(), dead.units.size() == 1 ? " is" : " are",
       " off: nothing is passed on, and no gradient comes back."},
      remedies.in_general().batch_norm().more_units());
}

Found saturated_units(const Evidence& evidence, bool from_start) {
  const Group flat = flat_units_of(evidence, evidence.layers);
  const bool began_so = flat_units_of(evidence, evidence.at_start).share() >= kFaultyFromStart * flat.share();
  if (flat.share() < kSomeUnits || began_so != from_start) return {};
  Remedies remedies(evidence);
  from_start ? remedies.usual_init() : remedies.lower_rate_if_high();
  // A layer that is too narrow for the data saturates as its weights keep growing.
  if (flat.width <= kUnitsToEnclose) remedies.in_general().more_units();
  // A layer that is nearly all saturated counts even while the loss falls, since the output alone can lower it a
  // little.
  return flat.blame(evidence.now.epoch >= Evidence::kFirstEpochJudged &&
                        flat.share() >= (evidence.is_held_back ? kSaturatedUnitsIfHeldBack : kSaturatedUnits),
                    {"For nearly every training ", row_word(evidence.trainer), ", ", flat.words(),
                     flat.units.size() == 1 ? " sits" : " sit",
                     " on the flat part of the curve, where a change of weight changes almost nothing."},
                    remedies.replace_activation(flat.layer, "leaky_relu").in_general().batch_norm());
}

}  // namespace

Found find_penalty(const Evidence& evidence) {
  const Settings& settings = evidence.current.settings;
  if (!evidence.is_poor || (settings.l1 == 0 && settings.l2 == 0)) return {};
  double cost = 0;
  evidence.trainer.network().each_weight_vector([&](Size first) {
    for (Size at = first; at < first + kLanes; ++at)
      cost += settings.l1 * std::abs(evidence.usual[at]) + settings.l2 / 2 * evidence.usual[at] * evidence.usual[at];
  });
  Size layer = 0;
  double kept = 1;
  for (Size index = 0; index < evidence.layers.size(); ++index) {
    const double ratio = evidence.layers[index].weights / evidence.at_start[index].weights;
    if (ratio < kept) std::tie(layer, kept) = std::pair(index, ratio);
  }
  const double zeros = evidence.layers[layer].zero_weight_share;
  Remedies remedies(evidence);
  remedies.weaken_penalties();
  if (cost < kNoticeablePenalty * evidence.baseline.train.guess.loss || (kept > kShrunkTo && zeros < kZeroedShare)) {
    return suspect(false,
                   {"An ", settings.l1 > settings.l2 ? "L1" : "L2", " penalty of ", std::max(settings.l1, settings.l2),
                    " pulls every weight towards zero."},
                   remedies);
  }
  const std::string place = layer + 1 == evidence.layers.size() ? "the output" : text({"layer ", layer + 1});
  const std::string effect = zeros >= kZeroedShare
                                 ? text({percent_text(zeros), " of the weights of ", place, " are zero"})
                                 : text({"the weights of ", place, " have shrunk to ",
                                         kept < 0.01 ? "under 1%" : percent_text(kept), " of their initial size"});
  return whole_layer(evidence, layer)
      .blame(evidence.is_held_back,
             {"Under the penalty ", effect, ", and the network ", evidence.shortfall_text(), "."}, remedies);
}

Found find_symmetric(const Evidence& evidence) {
  if (!evidence.is_poor) return {};
  // Copies stay copies, but units that were not become alike if they die and a penalty takes their weights away.
  const Group copies = copies_of(evidence.layers);
  if (copies_of(evidence.at_start).units.empty() && dead_units_of(evidence, evidence.layers).share() >= copies.share())
    return {};
  if (copies.share() < kManyUnits) return {};
  return copies.blame(evidence.is_held_back || copies.share() == 1,
                      {"On every training ", row_word(evidence.trainer), ", ", copies.words(),
                       " give the same sum as another. Copies get the same gradient, so they stay copies."},
                      Remedies(evidence).usual_init());
}

Found find_dead_start(const Evidence& evidence) { return dead_units(evidence, true); }
Found find_dead_units(const Evidence& evidence) { return dead_units(evidence, false); }
Found find_saturated_start(const Evidence& evidence) { return saturated_units(evidence, true); }
Found find_saturated(const Evidence& evidence) { return saturated_units(evidence, false); }

Found find_large_start(const Evidence& evidence) {
  // Weights that were given may well have been trained to their size.
  if (!evidence.is_poor || evidence.current.weights) return {};
  const double ratio = std::ranges::max(evidence.start_ratios);
  if (ratio < kLargeStart) return {};
  return suspect(evidence.is_held_back && ratio >= kHugeStart,
                 {"The initial weights are up to ", std::round(ratio),
                  " times their usual size, and so the sums start far from zero."},
                 Remedies(evidence).usual_init());
}

Found find_vanishing_gradient(const Evidence& evidence) {
  if (evidence.layers.size() < 2) return {};
  // The layer to blame is the one across which the gradient shrinks most.
  Size blamed = 0;
  double least = kUnbounded;
  for (Size index = 0; index + 1 < evidence.layers.size(); ++index) {
    const double passed = evidence.layers[index].delta / evidence.layers[index + 1].delta;
    if (passed <= least) std::tie(blamed, least) = std::pair(index, passed);
  }
  const double reaching = evidence.layers.front().delta / evidence.layers.back().delta;
  const double at_start = evidence.at_start.front().delta / evidence.at_start.back().delta;
  if (!(reaching < kFadedGradient || at_start < kFadedGradient)) return {};
  const bool is_evident = evidence.is_held_back && reaching < kVanishedGradient;
  Remedies remedies(evidence);
  if (!can_learn(evidence, blamed)) {
    return whole_layer(evidence, blamed)
        .blame(is_evident,
               {"Layer ", blamed + 1,
                " has a derivative of zero everywhere, so no gradient reaches its weights or any before them."},
               remedies.replace_activation(blamed, "tanh"));
  }
  if (evidence.layers[blamed + 1].zero_weight_share == 1) {
    return whole_layer(evidence, blamed)
        .blame(is_evident, {"Every weight out of layer ", blamed + 1, " is zero, so no gradient gets back to it."},
               remedies.usual_init());
  }
  const bool starts_small = std::ranges::min(evidence.start_ratios) < kSmallStart;
  // It takes several layers for a gradient to fade.
  if (!is_evident && !starts_small && evidence.current.hidden().size() < 2) return {};
  if (starts_small) remedies.usual_init();
  const bool is_sigmoid = evidence.current.layers[blamed].activation->name == "sigmoid";
  remedies.replace_activation(blamed, is_sigmoid ? "tanh" : "leaky_relu")
      .in_general()
      .batch_norm()
      .use_adam()
      .usual_init();
  const bool is_now = reaching < kFadedGradient;
  const double share = is_now ? reaching : at_start;
  const std::string amount =
      share > kNoGradient ? text({"only 1/", std::round(1 / share), " of the output's gradient"}) : "no gradient";
  return whole_layer(evidence, 0)
      .blame(is_evident,
             {is_now ? "Layer 1 gets " : "At the start, layer 1 gets ", amount,
              ": it fades on the way back, so the early layers learn slowly."},
             remedies);
}

Found find_linear(const Evidence& evidence) {
  // If a linear model fits this data, being linear is not the trouble.
  if (!evidence.is_poor || !evidence.acts_linearly() ||
      (evidence.fit.has_signal && evidence.baseline.linear >= evidence.baseline.train.good))
    return {};
  const bool has_hidden = evidence.layers.size() > 1;
  const char* shape = evidence.baseline.measure == FitMeasure::explained ? "fit" : "boundary";
  return whole_layer(evidence, 0)
      .blame(evidence.is_held_back && evidence.fit.has_signal,
             {has_hidden ? "No layer is nonlinear" : "There is no hidden layer", ", so the ", shape,
              " can only be straight. It ", evidence.shortfall_text(), "."},
             Remedies(evidence).all_inputs().bending_layers().curved_features());
}

Found find_too_small(const Evidence& evidence) {
  const auto hidden = evidence.current.hidden();
  if (!evidence.is_poor || hidden.empty()) return {};
  // The narrowest layer is the likeliest to be too narrow.
  const auto narrowest = std::ranges::min_element(hidden, {}, &LayerSpec::units);
  const Group narrow{.layer = static_cast<Size>(narrowest - hidden.begin())};
  Remedies remedies(evidence);
  remedies.more_units();
  if (hidden[0].units * hidden[0].pieces() == 1 && evidence.is_held_back &&
      evidence.baseline.linear < evidence.baseline.train.good) {
    return narrow.blame(
        evidence.fit.has_signal,
        {"All that the network knows of an example is one unit's output. It ", evidence.shortfall_text(), "."},
        remedies);
  }
  return narrow.blame(false,
                      {"Layer ", narrow.layer + 1, " has ", count_text(static_cast<double>(narrowest->units), "unit"),
                       ", and a wider network learns what this one does not."},
                      remedies);
}

}  // namespace mlp
