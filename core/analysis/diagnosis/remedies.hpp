#pragma once

#include "experiment/experiment.hpp"
#include "training/trainer.hpp"

namespace mlp {

/// Collects changes to a run's experiment, the most promising first. Findings never depend on the settings, but
/// remedies do: one that would change nothing, or that the core would refuse, is left out.
class Remedies {
 public:
  explicit Remedies(const Trainer& trainer);

  /// [{ label, change }]
  [[nodiscard]] Json list() const { return list_; }

  Remedies& lower_rate();
  Remedies& lower_rate_if_high();
  Remedies& raise_rate_if_low();
  Remedies& use_adam();
  Remedies& larger_batches();
  Remedies& weaken_penalties();
  Remedies& add_penalty(double least);
  Remedies& usual_init();
  Remedies& new_seed();
  Remedies& standardize_if_large();
  Remedies& more_data();
  Remedies& all_inputs();
  Remedies& curved_features();
  /// In every hidden layer that has the same activation as `like`.
  Remedies& replace_activation(Size like, const char* name);
  Remedies& bending_layers();
  Remedies& more_units();
  Remedies& fewer_units();

 private:
  Remedies& offer(const std::string& label, const char* key, const Json& value);
  Remedies& set_rate(const char* verb, double rate);
  Remedies& scale_units(const char* label, Size (*units)(Size));

  const Trainer* trainer_;
  Experiment current_;
  Json full_, list_ = Json::array();
};

}  // namespace mlp
