#pragma once

#include "analysis/yardstick.hpp"
#include "experiment/experiment.hpp"
#include "training/trainer.hpp"

namespace mlp {

/// What holds a run back, the likeliest cause first: [{ kind, title, layer, units, message, remedies }]. A
/// healthy run has none.
Json diagnose(Trainer& trainer, const Yardstick& yardstick);

}  // namespace mlp
