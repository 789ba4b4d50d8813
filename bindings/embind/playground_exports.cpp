#include "api/playground/link.hpp"
#include "call.hpp"

namespace mlp::bindings {

EMSCRIPTEN_BINDINGS(mlp_playground_links) {
  using emscripten::function;

  function("isPlaygroundLink", call<playground::is_link>);
  function("readPlaygroundLink", call<playground::read_link>);
}

}  // namespace mlp::bindings
