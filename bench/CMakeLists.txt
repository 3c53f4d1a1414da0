find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cycles_bench ${sources})
target_link_libraries(cycles_bench PRIVATE cycles_library cycles_internal benchmark::benchmark_main)

# Only that each one runs: no test depends on a clock.
add_test(NAME Kernels.Run COMMAND cycles_bench --benchmark_min_time=0.001)
