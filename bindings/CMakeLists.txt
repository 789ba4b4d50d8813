file(GLOB sources CONFIGURE_DEPENDS embind/*.cpp)
add_executable(engine ${sources})
target_link_libraries(engine PRIVATE mlp::core embind)
target_compile_options(engine PRIVATE -Oz -flto -Wall -Wextra)
set_target_properties(engine PROPERTIES SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
target_link_options(engine PRIVATE
  --no-entry
  # Whole-program optimization, but without inlining, whose copies compress worse than the calls that they replace.
  -Wl,--lto-O2 -Wl,-mllvm,-inline-threshold=-20000
  # Left to itself, the optimizer folds set-up code into the hot loops that call it, and spoils their registers.
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=30,--merge-similar-functions
  -sMODULARIZE
  # The loader is handed the compiled module, so it needs no way of its own to find or read files.
  -sENVIRONMENT=web
  -sINCOMING_MODULE_JS_API=instantiateWasm
  -sFILESYSTEM=0
  -sTEXTDECODER=2
  -sALLOW_MEMORY_GROWTH
  -sSTACK_SIZE=512KB
  # A strict content security policy forbids code that is generated at run time.
  -sDYNAMIC_EXECUTION=0
  -sEMBIND_AOT)
