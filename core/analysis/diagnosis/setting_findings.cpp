#include <algorithm>
#include <cmath>

#include "analysis/diagnosis/finders.hpp"

namespace mlp {
namespace {

/// A schedule is spent once it leaves this share of the rate.
constexpr double kSpentSchedule = 0.02;
/// Weights have hardly moved if they have come less than this share of their size.
constexpr double kHardlyMoved = 0.5;
/// A stop came too soon if the epochs ahead lower the loss by this share.
constexpr double kGainAhead = 0.05;
/// A clip is tight if the gradient is this many times as large.
constexpr double kTightClip = 10;
constexpr double kHeavyDropout = 0.5;

std::string moved_text(const Evidence& evidence) {
  if (evidence.moved == 0) return "the weights have not moved";
  if (evidence.moved > 1) return "the weights move slowly";
  return text({"the weights have moved by ", evidence.moved < 0.01 ? "under 1%" : percent_text(evidence.moved),
               " of their size"});
}

}  // namespace

Found find_early_stop(const Evidence& evidence) {
  if (!evidence.is_poor || evidence.now.status != Status::stopped || evidence.ahead.empty()) return {};
  const double gain = 1 - evidence.ahead.back() / evidence.ahead.front();
  const std::string ahead = text({" A few more epochs would lower the loss by ", percent_text(gain), "."});
  return suspect(gain > kGainAhead,
                 {"The run stopped at epoch ", evidence.now.epoch, ", while the network ", evidence.shortfall_text(),
                  ".", gain > kGainAhead ? ahead : ""},
                 Remedies(evidence).offer("Train without the stop", "stop", Json::object()));
}

Found find_spent_schedule(const Evidence& evidence) {
  const Settings& settings = evidence.current.settings;
  const double share = settings.schedule.share_after(evidence.now.epoch);
  if (!evidence.is_poor || share > 1 / kUnusualRate) return {};
  // A schedule that ended long ago may have had time enough, and so may one that ends just now.
  const bool has_cut_short = settings.schedule.share_after(evidence.now.epoch / 2) < kSpentSchedule;
  if (!has_cut_short && has_low_rate(settings)) return {};
  return suspect(has_cut_short,
                 {"The schedule has brought the learning rate from ", settings.learning_rate, " down to ",
                  rough_text(settings.learning_rate * share), ", and the network ", evidence.shortfall_text(), "."},
                 Remedies(evidence).offer("Keep the rate constant", "schedule", "constant"));
}

Found find_tight_clip(const Evidence& evidence) {
  const Settings& settings = evidence.current.settings;
  if (!evidence.is_poor || settings.clip == 0) return {};
  double squares = 0;
  for (Size index = 0; index < evidence.layers.size(); ++index) {
    const LayerSpec& layer = evidence.current.layers[index];
    squares +=
        std::pow(evidence.layers[index].gradient, 2) * static_cast<double>(layer.inputs * layer.units * layer.pieces());
  }
  // An optimizer that divides by the size of the gradient undoes most of a clip.
  const bool is_tight = std::sqrt(squares) > kTightClip * settings.clip && !settings.optimizer->uses_second;
  return suspect(is_tight && evidence.is_held_back,
                 {"The weights' gradient has a norm of ", rough_text(std::sqrt(squares)),
                  ", and no step may use more than ", settings.clip, "."},
                 Remedies(evidence).offer("Do not clip", "clip", 0));
}

Found find_weight_decay(const Evidence& evidence) {
  const Settings& settings = evidence.current.settings;
  const double decay = settings.optimizer_options.weight_decay;
  if (!evidence.is_poor || !settings.optimizer->takes(&OptimizerOptions::weight_decay) ||
      decay <= OptimizerOptions().weight_decay)
    return {};
  Json optimizer = evidence.json["optimizer"];
  optimizer["weightDecay"] = OptimizerOptions().weight_decay;
  // Adam's steps are about as large as the rate, so they cannot hold a weight above 1 / decay.
  return suspect(evidence.is_held_back && decay >= 1,
                 {"A weight decay of ", decay, " keeps every weight below about ", rough_text(1 / decay), "."},
                 Remedies(evidence).offer(text({"Lower the weight decay to ", OptimizerOptions().weight_decay}),
                                          "optimizer", optimizer));
}

Found find_heavy_dropout(const Evidence& evidence) {
  const auto& layers = evidence.current.layers;
  const auto heaviest = std::ranges::max_element(layers, {}, &LayerSpec::dropout);
  if (!evidence.is_poor || heaviest->dropout == 0) return {};
  const auto units = static_cast<double>(heaviest->units);
  return suspect(evidence.is_held_back && heaviest->dropout > kHeavyDropout,
                 {"In training, dropout leaves layer ", heaviest - layers.begin() + 1, " on average ",
                  rough_text(units * (1 - heaviest->dropout)), " of its ", count_text(units, "unit"), "."},
                 Remedies(evidence).set_in_layers("Remove the dropout", "dropout", 0));
}

Found find_tiny_batch_norm(const Evidence& evidence) {
  constexpr std::int64_t kFewRows = 4;
  const std::int64_t rows = evidence.current.settings.batch_size;
  if (!evidence.is_poor || !evidence.current.has_batch_norm() || rows > kFewRows) return {};
  return suspect(evidence.is_held_back,
                 {"Batch norm takes each unit's mean and variance from just ", rows,
                  " examples, so in training an example's sums depend on the others that it is drawn with."},
                 Remedies(evidence).larger_batches().set_in_layers("Remove the normalization", "norm", "none"));
}

Found find_no_bias(const Evidence& evidence) {
  const auto& layers = evidence.current.layers;
  // A norm has a shift of its own.
  const auto first = std::ranges::find_if(
      layers, [](const LayerSpec& layer) { return layer.takes_bias() && !layer.bias && layer.norm == Norm::none; });
  if (!evidence.is_poor || first == layers.end()) return {};
  const std::string place = first + 1 == layers.end() ? "The output" : text({"Layer ", first - layers.begin() + 1});
  return suspect(evidence.is_held_back && first == layers.begin(),
                 {place, " has no biases, so its sums are tied to zero where its inputs are zero. The network ",
                  evidence.shortfall_text(), "."},
                 Remedies(evidence).add_biases());
}

Found find_low_rate(const Evidence& evidence) {
  const Settings& settings = evidence.current.settings;
  if (!evidence.is_poor || !has_low_rate(settings)) return {};
  const double rate = settings.rate_after(evidence.now.epoch);
  const std::string since =
      rate != settings.learning_rate ? " that the schedule has brought to " + rough_text(rate) : "";
  return suspect(evidence.is_held_back && evidence.moved < kHardlyMoved,
                 {"After ", count_text(static_cast<double>(evidence.now.epoch), "epoch"), ", at a learning rate of ",
                  settings.learning_rate, since, ", ", moved_text(evidence), "."},
                 Remedies(evidence).raise_rate().in_general().use_adam());
}

}  // namespace mlp
