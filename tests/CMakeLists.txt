find_package(GTest REQUIRED)

add_executable(cycles_tests)
# The time goes to the library, so optimising the tests would only slow the build.
cycles_folders(cycles_tests UNOPTIMISED
  . analysis base board board/plane cli cuda gadgets games io/draw io/read methods/blocks
  methods/parts methods/skeleton runtime saving solve support survey theorems)
target_include_directories(cycles_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(cycles_tests PRIVATE CYCLES_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
# The precompiled header must be made with the options of the files that use it.
target_compile_options(cycles_tests PRIVATE -O0)
target_precompile_headers(cycles_tests PRIVATE <gmock/gmock.h> <nlohmann/json.hpp> <fmt/format.h> <filesystem> <random>)
target_link_libraries(cycles_tests PRIVATE
  cycles_library cycles_internal cycles_thrust_tbb cycles::hwy cycles::nauty fmt::fmt nlohmann_json::nlohmann_json
  GTest::gmock_main)
add_dependencies(cycles_tests cycles cycles_shared)

target_compile_definitions(cycles_tests PRIVATE CYCLES_CMAKE="${CMAKE_COMMAND}"
                           CYCLES_MPIEXEC="$<$<BOOL:${CYCLES_WITH_MPI}>:${MPIEXEC_EXECUTABLE}>")
if(CYCLES_WITH_MPI)
  add_executable(long_message programs/long_message.cpp ${PROJECT_SOURCE_DIR}/host/mpi/job.cpp)
  target_compile_definitions(long_message PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  target_link_libraries(long_message PRIVATE cycles_internal MPI::MPI_C)
  add_dependencies(cycles_tests long_message)
endif()

# The DOT reader once more, with the Graphviz that scripts/graphviz-check installs.
set(graphviz ${PROJECT_SOURCE_DIR}/.cache/graphviz)
add_executable(cycles_dot_tests EXCLUDE_FROM_ALL io/read/dot_test.cpp ${PROJECT_SOURCE_DIR}/host/io/read/dot.cpp)
set_target_properties(cycles_dot_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(cycles_dot_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(cycles_dot_tests PRIVATE -O0 "SHELL:-isystem ${graphviz}/include" "SHELL:-isystem ${graphviz}/include/graphviz")
target_link_libraries(cycles_dot_tests PRIVATE
  ${graphviz}/lib/libcgraph.so ${graphviz}/lib/libcdt.so -Wl,--as-needed cycles_library cycles_internal fmt::fmt GTest::gmock_main)

add_library(failing_disk MODULE programs/failing_disk.cpp)
set_target_properties(failing_disk PROPERTIES PREFIX "")
# It is loaded before the sanitizers' run-time, and is called while that starts.
target_compile_options(failing_disk PRIVATE -fno-sanitize=all)
target_link_options(failing_disk PRIVATE -fno-sanitize=all)
add_dependencies(cycles_tests failing_disk)

add_test(NAME CudaArchitectures.SuitTheCardsAndTheToolkit
         COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/cuda/architectures_test.cmake)

include(GoogleTest)
gtest_discover_tests(cycles_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER -LongBoards.*
                     PROPERTIES TIMEOUT 600)
gtest_discover_tests(cycles_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER LongBoards.*
                     PROPERTIES TIMEOUT 1800 LABELS long RUN_SERIAL ON)

# Only a build of the core alone uses these files. The target tells the linter how they are compiled.
add_library(core_alone_for_lint OBJECT EXCLUDE_FROM_ALL programs/core_alone.cpp ${PROJECT_SOURCE_DIR}/host/core_alone.cpp)
cycles_folders(core_alone_for_lint ../host/page)
target_link_libraries(core_alone_for_lint PRIVATE cycles_library cycles_internal fmt::fmt)
