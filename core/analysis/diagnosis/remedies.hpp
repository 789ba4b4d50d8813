#pragma once

#include "analysis/diagnosis/evidence.hpp"
#include "analysis/diagnosis/suspect.hpp"

namespace mlp {

/// A learning rate is high or low if it differs from the optimizer's usual one by this factor.
inline constexpr double kUnusualRate = 5;

inline bool has_low_rate(const Settings& settings) {
  return settings.learning_rate <= settings.optimizer->usual_rate / kUnusualRate;
}

inline bool has_high_rate(const Settings& settings) {
  return settings.learning_rate >= kUnusualRate * settings.optimizer->usual_rate;
}

/// A candidate's `data` holds only the keys that it changes, since a table may be large. This adds the rest.
Json with_whole_data(Json change, const DataSpec& data);

/// Collects changes of one thing each to a run's experiment, the most promising first. One that would change nothing,
/// or that the core would refuse, is left out.
class Remedies {
 public:
  explicit Remedies(const Evidence& evidence) : evidence_(&evidence), current_(&evidence.current) {}

  std::vector<Candidate> take() { return std::move(list_); }

  /// The changes that follow help against many causes, and so confirm none.
  Remedies& in_general();

  Remedies& offer(const std::string& label, const char* key, const Json& value);
  /// Sets a key of every hidden layer.
  Remedies& set_in_layers(const std::string& label, const char* member, const Json& value);

  Remedies& start_again();
  Remedies& train_longer();
  Remedies& new_seed();
  Remedies& lower_rate();
  Remedies& lower_rate_if_high();
  Remedies& raise_rate();
  Remedies& use_adam();
  Remedies& larger_batches();
  Remedies& clip();
  Remedies& weaken_penalties();
  Remedies& add_penalty(const char* key, double first, double second);
  Remedies& add_dropout();
  Remedies& stop_early();
  Remedies& usual_init();
  Remedies& add_biases();
  Remedies& batch_norm();
  Remedies& more_data();
  Remedies& all_inputs();
  Remedies& curved_features();
  /// In every hidden layer that has the same activation as `like`.
  Remedies& replace_activation(Size like, const char* name);
  Remedies& bending_layers();
  Remedies& more_units();
  Remedies& fewer_units();

 private:
  Remedies& add(const std::string& label, const Json& change, CandidateRole role);
  /// Marks all but the first of the changes from this place on as other strengths of that one.
  Remedies& group_from(Size first);
  void set_rate(const char* verb, double rate);
  void scale_units(const char* label, double factor, Size least);

  const Evidence* evidence_;
  const Experiment* current_;
  CandidateRole role_ = CandidateRole::specific;
  std::vector<Candidate> list_;
};

}  // namespace mlp
