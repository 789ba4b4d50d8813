find_package(Catch2 3 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(core_tests ${sources})
target_link_libraries(core_tests PRIVATE mlp::core Catch2::Catch2WithMain)
target_compile_options(core_tests PRIVATE -O0 -Wall -Wextra -Wno-missing-field-initializers)
target_precompile_headers(core_tests PRIVATE
  <catch2/catch_test_macros.hpp> <nlohmann/json.hpp> <xsimd/xsimd.hpp> <xtensor/containers/xtensor.hpp>)
add_test(NAME core COMMAND core_tests)

add_executable(xor_example ${PROJECT_SOURCE_DIR}/examples/native/xor.cpp)
target_link_libraries(xor_example PRIVATE mlp::core)
add_test(NAME xor_example COMMAND xor_example)
