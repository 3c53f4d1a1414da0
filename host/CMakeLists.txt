include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
cycles_embed_page(${CMAKE_CURRENT_BINARY_DIR}/page_template.cpp)
cycles_embed_boards(${CMAKE_CURRENT_BINARY_DIR}/built_in_boards.cpp)

# Looked up at every build, and compiled again only when it has changed.
set(commit_source ${CMAKE_CURRENT_BINARY_DIR}/commit.cpp)
add_custom_target(cycles_commit BYPRODUCTS ${commit_source}
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${commit_source} -P ${PROJECT_SOURCE_DIR}/cmake/Commit.cmake
  COMMENT "Looking up the commit")

# What the library's own sources, the program and the tests compile with.
add_library(cycles_internal INTERFACE)
target_include_directories(cycles_internal INTERFACE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(cycles_internal INTERFACE
  $<$<BOOL:${CYCLES_WITH_CUDA}>:CYCLES_WITH_CUDA> $<$<BOOL:${CYCLES_CORE_ONLY}>:CYCLES_CORE_ONLY>
  # The kernels keep vectors in arrays, which vectors of unknown size cannot be.
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# Highway compiles these once for each SIMD target, by including them again, so they stay apart.
file(GLOB cpu_sources CONFIGURE_DEPENDS base/simd/*.cpp cpu/*.cpp)
add_library(cycles_library STATIC ${cpu_sources} ${CMAKE_CURRENT_BINARY_DIR}/built_in_boards.cpp ${commit_source}
            ${CMAKE_CURRENT_BINARY_DIR}/page_template.cpp)
add_library(cycles::cycles ALIAS cycles_library)
set_target_properties(cycles_library PROPERTIES OUTPUT_NAME cycles)
target_compile_features(cycles_library PUBLIC cxx_std_20)
target_include_directories(cycles_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_definitions(cycles_library PRIVATE CYCLES_VERSION="${PROJECT_VERSION}")

# The core. By itself it has core_alone.cpp in place of the files that need zlib, TBB and Graphviz.
if(CYCLES_CORE_ONLY)
  set(CYCLES_LEFT_OUT "/(gunzip|parallel|dot)\\.cpp$")
endif()
file(GLOB methods CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} methods/*)
list(FILTER methods EXCLUDE REGEX "\\.|/blocks$")
cycles_folders(cycles_library HOT methods/blocks)
cycles_folders(cycles_library analysis base board board/plane gadgets methods ${methods} referee runtime solve theorems)
cycles_folders(cycles_library COLD io/draw io/read io/write)
target_link_libraries(cycles_library PRIVATE cycles_internal fmt::fmt nlohmann_json::nlohmann_json
  cycles::boost cycles::vqsort cycles::hwy cycles::nauty cycles::xxhash cycles::pugixml cycles::utf8proc)
if(CYCLES_CORE_ONLY)
  target_sources(cycles_library PRIVATE core_alone.cpp)
  set_target_properties(cycles_library PROPERTIES OUTPUT_NAME cycles_core)
  add_library(cycles::core ALIAS cycles_library)
  if(EMSCRIPTEN)
    add_executable(cycles_page)
    cycles_folders(cycles_page COLD page)
    target_link_libraries(cycles_page PRIVATE cycles_library cycles_internal fmt::fmt)
    target_link_options(cycles_page PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=startCore -sENVIRONMENT=worker
                        -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=_answer_request,_malloc,_free
                        -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8 --js-library ${PROJECT_SOURCE_DIR}/web/page/post.js)
    set_property(TARGET cycles_page PROPERTY LINK_DEPENDS ${PROJECT_SOURCE_DIR}/web/page/post.js)
  endif()
  return()
endif()

cycles_folders(cycles_library HOT games/kernels)
cycles_folders(cycles_library report saving saving/disk saving/ranks survey)
cycles_folders(cycles_library COLD games)
cycles_precompile(cycles_library -O2)
target_link_libraries(cycles_library PRIVATE TBB::tbb Threads::Threads cycles::zstd cycles::cgraph cycles::zlib)

add_executable(cycles)
cycles_folders(cycles COLD cli cli/bench)
cycles_precompile(cycles -O1)
target_link_libraries(cycles PRIVATE cycles_library cycles_internal fmt::fmt CLI11::CLI11 cycles::hwy)
file(RELATIVE_PATH module_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/cycles)
target_compile_definitions(cycles PRIVATE CYCLES_MODULE_FOLDER="${module_folder}")
target_link_libraries(cycles PRIVATE ${CMAKE_DL_LIBS})

if(CYCLES_WITH_MPI)
  add_library(cycles_mpi MODULE mpi/job.cpp)
  set_target_properties(cycles_mpi PROPERTIES OUTPUT_NAME cycles-mpi PREFIX "")
  target_compile_definitions(cycles_mpi PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  target_link_libraries(cycles_mpi PRIVATE cycles_internal MPI::MPI_C)
  add_dependencies(cycles cycles_mpi)
endif()
