#include "api/challenge.hpp"
#include "call.hpp"

namespace mlp::bindings {

EMSCRIPTEN_BINDINGS(mlp_challenges) {
  using emscripten::function;

  function("openChallenge", call<api::open_challenge>);
  function("gradedPart", call<api::graded_part>);
  function("runAnswer", call<api::run_answer>);
  function("grade", call<api::grade>);
}

}  // namespace mlp::bindings
