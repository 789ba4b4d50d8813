// A run that diverged because a typed activation gave a value, or a derivative, that is not finite.

#include <algorithm>
#include <cmath>

#include "analysis/diagnosis/finders.hpp"

namespace mlp {
namespace {

/// About a quarter of a second.
constexpr double kMostWork = 2e9;
/// With a larger sum than this the run had blown up already, and the formula is not the cause.
constexpr float kLargestSum = 1e6F;

struct Fault {
  Size layer, unit;
  float sum;
  bool is_in_value;
};

std::optional<Fault> fault_in(const Network& network, const Pass& pass, float largest_sum) {
  for (Size layer = 0; layer < network.layers().size(); ++layer) {
    const Activation& activation = *network.layers()[layer].activation;
    const Signals& signals = pass.layer(layer);
    for (Size unit = 0; activation.typed != nullptr && unit < signals.grid.units; ++unit) {
      for (Size row = 0; row < pass.rows(); ++row) {
        const Size at = signals.grid.at(unit, row);
        bool has_slopes = std::isfinite(signals.slope[at]);
        for (Size p = 0; p < activation.learned.size(); ++p)
          has_slopes = has_slopes && std::isfinite(signals.learned_slope[p * signals.size + at]);
        const bool has_value = std::isfinite(signals.value[at]);
        if (std::abs(signals.sum[at]) <= largest_sum && !(has_value && has_slopes))
          return Fault{layer, unit, signals.sum[at], !has_value};
      }
    }
  }
  return {};
}

std::optional<Fault> fault_with(const Trainer& trainer, const Buffer& parameters, float largest_sum) {
  std::optional<Fault> fault;
  Inference inference(trainer.network(), parameters);
  const Dataset& data = trainer.dataset();
  for (const Subset* subset : {&data.train(), &data.validation(), &data.test()}) {
    for (Size first = 0; !fault && first < subset->count(); first += kBlockRows)
      fault = fault_in(trainer.network(), inference.block_at(subset->rows, first), largest_sum);
  }
  return fault;
}

/// Trains an epoch on a copy of the run, a block at a time, and then scores it.
std::optional<Fault> fault_in_epoch(Trainer& trainer, Epoch epoch) {
  const std::unique_ptr<Descent> copy = trainer.fork();
  for (bool is_done = false; !is_done;) {
    Work one_block = 1;
    is_done = copy->run_epoch(epoch, one_block);
    for (const Pass* pass : copy->passes()) {
      if (const auto fault = pass != nullptr ? fault_in(trainer.network(), *pass, kLargestSum) : std::nullopt)
        return fault;
    }
  }
  return fault_with(trainer, copy->state().parameters, kLargestSum);
}

/// A run that has diverged shows the state before its last epoch, so that epoch is trained again. The optimizer's
/// moments are gone by then, and only a replay from the start brings them back.
std::optional<Fault> find_fault(Trainer& trainer) {
  const Epoch epoch = trainer.epoch();
  if (const auto fault = fault_with(trainer, trainer.parameters(), epoch == 0 ? limits::kNumber : kLargestSum))
    return fault;
  if (epoch == 0) return {};
  const double work = 3.0 * static_cast<double>(epoch) * static_cast<double>(work_per_row(trainer.network())) *
                      static_cast<double>(trainer.dataset().train().count());
  if (work > kMostWork) return fault_in_epoch(trainer, epoch - 1);
  Trainer replay(trainer.experiment());
  replay.train(epoch - 1);
  return fault_in_epoch(replay, epoch - 1);
}

}  // namespace

Found find_formula_fault(const Evidence& evidence) {
  const auto& layers = evidence.trainer.network().layers();
  const bool has_formula = std::ranges::any_of(layers, [](const Layer& one) { return one.activation->typed; });
  if (evidence.now.status != Status::diverged || !has_formula) return {};
  const std::optional<Fault> fault = find_fault(evidence.trainer);
  if (!fault) return {};
  Remedies remedies(evidence);
  remedies.replace_activation(fault->layer, "tanh");
  if (evidence.now.epoch > 0) remedies.lower_rate();
  Found found = suspect(
      true,
      {evidence.now.epoch == 0 ? "Before any training" : text({"In epoch ", evidence.now.epoch}), ", the formula ",
       layers[fault->layer].activation->typed->source(), " in layer ", fault->layer + 1, " gave ",
       fault->is_in_value ? "a value" : "a derivative", " that is not finite, at z = ", number_text(fault->sum, 3),
       ". A weighted sum can be any number, so change the formula to one that is finite for all of them."},
      remedies);
  if (found) {
    found->finding.layer = fault->layer;
    found->finding.units = std::vector{fault->unit};
  }
  return found;
}

}  // namespace mlp
