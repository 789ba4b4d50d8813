find_package(xtensor 0.27 REQUIRED)
find_package(xsimd REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(magic_enum 0.9.7 REQUIRED)
find_path(BOOST_HEADERS boost/pfr/core_name.hpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(mlp_core STATIC ${sources})
add_library(mlp::core ALIAS mlp_core)
target_include_directories(mlp_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(mlp_core PUBLIC cxx_std_20)
target_link_libraries(mlp_core PUBLIC xtensor xsimd nlohmann_json::nlohmann_json magic_enum::magic_enum)
target_include_directories(mlp_core SYSTEM PUBLIC ${BOOST_HEADERS})
# A fused multiply-add rounds differently, and a run must give the same bits wherever it is inlined.
target_compile_options(mlp_core PUBLIC -ffp-contract=off)
target_compile_options(mlp_core PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
target_precompile_headers(mlp_core PRIVATE <nlohmann/json.hpp> <xsimd/xsimd.hpp> <xtensor/containers/xtensor.hpp>)

if(EMSCRIPTEN)
  # Most loops run only a few times, where the set-up of an unrolled loop costs more than it saves.
  target_compile_options(mlp_core PRIVATE "SHELL:-mllvm -unroll-runtime=false" -fno-vectorize)
  # The download is kept small by optimizing for speed only where rows are processed. The rest is optimized for size
  # as a whole, when it is linked.
  target_compile_options(mlp_core PRIVATE -Oz -flto)
  # Readers check each value before they take it, so the library's own messages, which are long, are never seen.
  target_compile_options(mlp_core PUBLIC "-DJSON_THROW_USER(reason)=throw std::logic_error(\"a JSON value was misused\")")
  set(hot ${sources})
  list(FILTER hot INCLUDE REGEX
    "/(math/(product|sparse|formula/kernels)|nn/(activations/registry|operations/[a-z_]+|pass|losses|optimizers)|training/(descent|score|trainer|update)|data/dataset).cpp$")
  # It only plans the products that math/ runs.
  list(FILTER hot EXCLUDE REGEX "weighted_sums")
  set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS "-O3;-fno-lto" SKIP_PRECOMPILE_HEADERS ON)
  set(warm ${sources})
  list(FILTER warm INCLUDE REGEX "/(analysis/survey|inspection/(picture|plane|hidden_space|outcomes|pixels|strokes|look|wall)|nn/(network|activations/formula)|experiment/(field|pictures)).cpp$")
  set_source_files_properties(${warm} PROPERTIES COMPILE_OPTIONS -Os SKIP_PRECOMPILE_HEADERS ON)
  # These files refuse nothing and catch nothing. Code to free what they hold if memory runs out would add much to their size.
  set(unfailing ${sources})
  list(FILTER unfailing INCLUDE REGEX
    "/(api/catalog|formula/(write|plan)|weighted_sums|analysis/(trend|inspection/(separation|landscape_path|landscape_slice)|comparison/(verdict|ranking|criteria|summary)|diagnosis/([a-z]+_findings|remedies|conclusion|diagnose))).cpp$")
  set_source_files_properties(${unfailing} PROPERTIES COMPILE_OPTIONS -fignore-exceptions SKIP_PRECOMPILE_HEADERS ON)
endif()
