#pragma once

#include "experiment/field.hpp"

// What other languages can ask without a run. Each takes one JSON value, validates it, and returns another.

namespace mlp::api {

Json catalog(const Field& /*unused*/);

/// An experiment → the same in full.
Json complete(const Field& experiment);

/// { base, epoch, fixed, aside, change } → the Revision that starts again from the settings that `base` has at
/// `epoch`, with the change made. Without an epoch it keeps its `changes`.
Json revise(const Field& request);

/// { base, epoch, fixed, aside, wanted } → the Revision that is `wanted`, but for the fixed controls.
Json hold(const Field& request);

/// { experiment, epoch } → the exercise that starts with what is in force at that epoch, or after the last change.
Json hand_out(const Field& request);

/// An experiment → a goal that suits its data.
Json suggest_goal(const Field& experiment);

/// An experiment → its plane, as a run would describe it.
Json preview(const Field& experiment);

/// `{names, path}`: the controls that the names stand for.
Json controls(const Field& request);

}  // namespace mlp::api
