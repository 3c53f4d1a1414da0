# cycles_folders(TARGET [HOT|COLD|UNOPTIMISED] FOLDER...) adds the C++ files of each folder to a target,
# but for those that match CYCLES_LEFT_OUT.
#
# With CYCLES_UNITY a folder is compiled as one file, so that large headers are read, and their
# templates made, once for all. File-local names must therefore differ within a folder.
# Optimising is most of a build, so only HOT code gets -O3, and COLD code, which takes no time to
# run, gets -O1.
function(cycles_folders target)
  cmake_parse_arguments(ARG "HOT;COLD;UNOPTIMISED" "" "" ${ARGN})
  foreach(folder IN LISTS ARG_UNPARSED_ARGUMENTS)
    get_filename_component(path ${folder} ABSOLUTE)
    file(GLOB sources CONFIGURE_DEPENDS ${path}/*.cpp)
    if(CYCLES_LEFT_OUT)
      list(FILTER sources EXCLUDE REGEX ${CYCLES_LEFT_OUT})
    endif()
    if(CYCLES_UNITY)
      list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"  // NOLINT(bugprone-suspicious-include)\n")
      string(JOIN "" text ${sources})
      string(MAKE_C_IDENTIFIER ${folder} name)
      set(sources ${CMAKE_CURRENT_BINARY_DIR}/unity/${name}.cpp)
      file(CONFIGURE OUTPUT ${sources} CONTENT "${text}" @ONLY)
    endif()
    target_sources(${target} PRIVATE ${sources})
    if(ARG_UNOPTIMISED)
      set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS -O0)
    elseif(ARG_COLD)
      set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS $<IF:$<BOOL:${CYCLES_SANITIZE}>,-O0,-O1>)
    elseif(NOT CYCLES_SANITIZE AND NOT ARG_HOT)
      set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
    endif()
  endforeach()
endfunction()

# Where each file is compiled on its own, reading these headers would be most of the work. GCC
# carries a precompiled header's level of optimisation over, so only files of that level take it.
function(cycles_precompile target level)
  if(CYCLES_UNITY OR CYCLES_SANITIZE OR NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR NOT CMAKE_BUILD_TYPE STREQUAL Release)
    return()
  endif()
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_source_file_property(options ${source} COMPILE_OPTIONS)
    if(NOT options MATCHES ${level})
      set_property(SOURCE ${source} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
  set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/cmake_pch.hxx.cxx PROPERTY COMPILE_OPTIONS ${level})
  target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem> <functional> <future> <map> <numeric>
                            <ranges> <set> <span> <fmt/format.h> <fmt/ranges.h> <nlohmann/json.hpp>)
endfunction()
