#pragma once

#include "experiment/field.hpp"

namespace mlp {

/// An experiment → `{ inputs, targets, testRows }`: every example in the user's units, generated ones too, and the
/// indices of those that are kept out of training.
Json tabulate(const Field& experiment);

}  // namespace mlp
