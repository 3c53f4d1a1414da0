find_package(benchmark REQUIRED)
find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cycles_bench ${sources})
target_link_libraries(cycles_bench PRIVATE cycles_library cycles_internal benchmark::benchmark_main)

# Only that each one runs: no test depends on a clock.
add_test(NAME Kernels.Run COMMAND cycles_bench --benchmark_min_time=0.001)

foreach(tool check fit)
  add_executable(cycles_${tool}_planner planner/${tool}.cpp ${PROJECT_SOURCE_DIR}/tests/support/random_boards.cpp)
  target_include_directories(cycles_${tool}_planner PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(cycles_${tool}_planner PRIVATE cycles_library cycles_internal fmt::fmt GTest::gmock)
endforeach()
