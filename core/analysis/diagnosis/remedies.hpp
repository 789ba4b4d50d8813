#pragma once

#include "analysis/boundary.hpp"
#include "experiment/experiment.hpp"
#include "training/trainer.hpp"

namespace mlp {

struct Remedy {
  std::string label;
  /// Its top-level keys replace the experiment's, and the run starts again.
  ExperimentJson change;
};

/// Whether the learning rate is far below the optimizer's usual one.
bool has_low_rate(const Settings& settings);

/// Collects changes to a run's experiment, the most promising first. One that would change nothing, or that the core
/// would refuse, is left out.
class Remedies {
 public:
  explicit Remedies(const Trainer& trainer);

  [[nodiscard]] const std::vector<Remedy>& list() const { return list_; }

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
  Json full_;
  std::vector<Remedy> list_;
};

}  // namespace mlp
