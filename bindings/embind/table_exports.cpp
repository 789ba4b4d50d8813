#include "call.hpp"
#include "data/table/read_rows.hpp"
#include "data/table/read_table.hpp"
#include "data/table/sheet.hpp"
#include "data/tabulate.hpp"

namespace mlp::bindings {

EMSCRIPTEN_BINDINGS(mlp_tables) {
  using emscripten::function;

  function("checkTableSize", call<table::check_size>);
  function("readTable", call<table::read_table>);
  function("readRows", call<table::read_rows>);
  function("tabulate", call<tabulate>);
}

}  // namespace mlp::bindings
