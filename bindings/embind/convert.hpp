#pragma once

#include <emscripten/val.h>

#include "experiment/json.hpp"

namespace mlp::bindings {

// Values cross without being turned into text. `wire.ts` is the other half: it packs long runs of numbers into a
// Float64Array whose `columns` property is the subtype of the binary node.

Json from_js(const emscripten::val& value);
emscripten::val to_js(const Json& json);

}  // namespace mlp::bindings
