# scripts/lib/packages.sh and environment.yml name the packages that hold these.
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

# For libraries whose packages do not all ship a CMake file.
function(cycles_import name)
  cmake_parse_arguments(ARG "" "HEADER" "LIBRARY;SUFFIXES;HINTS;PATHS" ${ARGN})
  add_library(cycles::${name} INTERFACE IMPORTED)
  find_path(CYCLES_${name}_INCLUDE ${ARG_HEADER} HINTS ${ARG_HINTS} PATHS ${ARG_PATHS}
            PATH_SUFFIXES ${ARG_SUFFIXES} REQUIRED)
  target_include_directories(cycles::${name} INTERFACE ${CYCLES_${name}_INCLUDE})
  if(ARG_LIBRARY)
    find_library(CYCLES_${name}_LIBRARY NAMES ${ARG_LIBRARY} REQUIRED)
    target_link_libraries(cycles::${name} INTERFACE ${CYCLES_${name}_LIBRARY})
  endif()
endfunction()

cycles_import(boost HEADER boost/pending/disjoint_sets.hpp)
target_compile_definitions(cycles::boost INTERFACE BOOST_ALLOW_DEPRECATED_HEADERS BOOST_BIND_GLOBAL_PLACEHOLDERS)
cycles_import(hwy HEADER hwy/highway.h LIBRARY hwy)
cycles_import(vqsort HEADER hwy/contrib/sort/vqsort.h LIBRARY hwy_contrib)
cycles_import(nauty HEADER nausparse.h LIBRARY nauty SUFFIXES nauty)
cycles_import(xxhash HEADER xxhash.h LIBRARY xxhash)
cycles_import(zstd HEADER zstd.h LIBRARY zstd)
cycles_import(zlib HEADER zlib.h LIBRARY z)
cycles_import(utf8proc HEADER utf8proc.h LIBRARY utf8proc)
cycles_import(pugixml HEADER pugixml.hpp LIBRARY pugixml)
# Graphviz is under the EPL, so it is linked as a shared library.
cycles_import(cgraph HEADER graphviz/cgraph.h LIBRARY libcgraph.so)
find_path(CYCLES_cdt_INCLUDE cdt.h PATH_SUFFIXES graphviz REQUIRED)
target_include_directories(cycles::cgraph INTERFACE ${CYCLES_cdt_INCLUDE})
# Debian keeps nauty.h apart from the headers that include it.
find_path(CYCLES_nauty_CONFIG nauty.h PATH_SUFFIXES nauty REQUIRED)
target_include_directories(cycles::nauty INTERFACE ${CYCLES_nauty_CONFIG})

# Beside the cuda back end, thrust-host takes the toolkit's Thrust, so that it tests what the GPU
# runs. Otherwise it takes the system's, as on a machine that has no toolkit.
if(CYCLES_WITH_CUDA)
  set(CYCLES_THRUST toolkit_thrust)
  cycles_import(toolkit_thrust HEADER thrust/sort.h SUFFIXES cccl HINTS ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
else()
  set(CYCLES_THRUST thrust)
  get_filename_component(nvcc_folder "${CYCLES_NVCC}" DIRECTORY)
  cycles_import(thrust HEADER thrust/sort.h SUFFIXES cccl PATHS ${nvcc_folder}/../include)
endif()

set(CYCLES_WITH_MPI OFF)
if(CYCLES_MPI)
  find_package(MPI QUIET COMPONENTS C)
  set(CYCLES_WITH_MPI ${MPI_C_FOUND})
  if(NOT MPI_C_FOUND AND NOT CYCLES_MPI STREQUAL AUTO)
    message(FATAL_ERROR "CYCLES_MPI is ON, but no MPI was found")
  endif()
endif()
message(STATUS "MPI module: ${CYCLES_WITH_MPI}")
