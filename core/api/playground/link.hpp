#pragma once

// Links to TensorFlow Playground, in which many courses set their exercises.

#include "experiment/field.hpp"

namespace mlp::playground {

/// Text → whether it has that site's address, or any of its settings.
Json is_link(const Field& link);

/// Text → { experiment, hide, view, warnings }. What cannot be followed is named in a warning, and never refused.
Json read_link(const Field& link);

}  // namespace mlp::playground
