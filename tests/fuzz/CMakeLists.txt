# Only the readers report their coverage, so that the kernels stay quick under the Catch2 tests that share the library.
get_target_property(readers mlp_core SOURCES)
list(FILTER readers INCLUDE REGEX "/core/(experiment|api/playground|analysis/challenge|data/table)/|/math/formula/(parse|write|plan|operators)")
set_property(SOURCE ${readers} TARGET_DIRECTORY mlp_core APPEND
  PROPERTY COMPILE_OPTIONS -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)

add_executable(fuzz_readers readers.cpp mutator.cpp)
add_executable(fuzz_tables tables.cpp)
add_executable(fuzz_formulas formulas.cpp)
foreach(target fuzz_readers fuzz_tables fuzz_formulas)
  target_link_libraries(${target} PRIVATE mlp::core)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()
