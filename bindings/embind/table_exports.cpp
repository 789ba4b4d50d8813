#include "api/tables.hpp"
#include "call.hpp"
#include "experiment/tabulate.hpp"

namespace mlp::bindings {

EMSCRIPTEN_BINDINGS(mlp_tables) {
  using emscripten::function;

  function("checkTableSize", call<api::check_table_size>);
  function("readTable", call<api::read_table>);
  function("readRows", call<api::read_rows>);
  function("tabulate", call<tabulate>);
}

}  // namespace mlp::bindings
