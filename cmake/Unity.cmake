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
