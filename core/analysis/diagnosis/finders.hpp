#pragma once

// Each function looks for one cause. `diagnose.cpp` gives them their order, kinds and titles.

#include "analysis/diagnosis/remedies.hpp"

namespace mlp {

using Found = std::optional<Suspect>;

Found suspect(bool is_evident, std::initializer_list<Phrase> message, Remedies& remedies);

Found find_formula_fault(const Evidence& evidence);

// From the data.
Found find_output_range(const Evidence& evidence);
Found find_unscaled(const Evidence& evidence);
Found find_majority(const Evidence& evidence);
Found find_missing_inputs(const Evidence& evidence);
Found find_no_signal(const Evidence& evidence);

// From settings that hold training back.
Found find_early_stop(const Evidence& evidence);
Found find_spent_schedule(const Evidence& evidence);
Found find_tight_clip(const Evidence& evidence);
Found find_weight_decay(const Evidence& evidence);
Found find_heavy_dropout(const Evidence& evidence);
Found find_tiny_batch_norm(const Evidence& evidence);
Found find_no_bias(const Evidence& evidence);
Found find_low_rate(const Evidence& evidence);

// From the course of the loss.
Found find_diverged(const Evidence& evidence);
Found find_unstable(const Evidence& evidence);
Found find_stuck(const Evidence& evidence);
Found find_overfitting(const Evidence& evidence);

// From what the units do on the training rows.
Found find_penalty(const Evidence& evidence);
Found find_symmetric(const Evidence& evidence);
Found find_dead_start(const Evidence& evidence);
Found find_dead_units(const Evidence& evidence);
Found find_saturated_start(const Evidence& evidence);
Found find_saturated(const Evidence& evidence);
Found find_large_start(const Evidence& evidence);
Found find_vanishing_gradient(const Evidence& evidence);
Found find_linear(const Evidence& evidence);
Found find_too_small(const Evidence& evidence);

// What any poor run may suffer from. Only a trial can tell.
Found find_unfinished(const Evidence& evidence);
Found find_small_steps(const Evidence& evidence);
Found find_large_steps(const Evidence& evidence);
Found find_slow_optimizer(const Evidence& evidence);

}  // namespace mlp
