#include "api/export/model.hpp"
#include "call.hpp"

namespace mlp::bindings {

EMSCRIPTEN_BINDINGS(model_exports) { emscripten::function("describeModel", call<describe_model>); }

}  // namespace mlp::bindings
