#pragma once

#include "analysis/run.hpp"

namespace mlp {

struct RatesRequest {
  /// The last epoch that is wanted, if it lies beyond the run's own.
  Given<Epoch> until;
};

/// The learning rate of the epoch that follows each of `epochs`.
struct Rates {
  std::vector<double> epochs, rates;
};

/// The learning rate along a run, with its schedule and its changes, at up to 200 evenly spaced epochs.
inline Rates learning_rates(Run& run, const RatesRequest& request) {
  constexpr Epoch kMostSteps = 200;
  const Epoch until = std::max(request.until.whole({}, 1), run.trainer.epoch());
  const Epoch steps = std::min(until, kMostSteps);
  const Experiment& experiment = run.trainer.experiment();
  Settings settings = experiment.settings;
  auto change = experiment.changes.begin();
  Rates along;
  for (Epoch step = 0; step <= steps; ++step) {
    const Epoch epoch = until * step / steps;
    for (; change != experiment.changes.end() && change->epoch <= epoch; ++change) change->apply_to(settings);
    along.epochs.push_back(static_cast<double>(epoch));
    along.rates.push_back(std::min(settings.rate_after(epoch), limits::kNumber));
  }
  return along;
}

}  // namespace mlp
