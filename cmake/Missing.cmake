# Names what a build lacks, with the line that installs it. Under pip, nothing else would.

function(cycles_note_missing thing package)
  set_property(GLOBAL APPEND PROPERTY cycles_missing_things ${thing})
  set_property(GLOBAL APPEND PROPERTY cycles_missing_packages ${package})
endfunction()

function(cycles_stop_if_missing)
  get_property(things GLOBAL PROPERTY cycles_missing_things)
  get_property(packages GLOBAL PROPERTY cycles_missing_packages)
  if(NOT things)
    return()
  endif()
  list(REMOVE_DUPLICATES packages)
  # Later releases dropped the 2 from this package's name.
  find_program(CYCLES_APT_CACHE apt-cache)
  execute_process(COMMAND ${CYCLES_APT_CACHE} policy libnauty-dev OUTPUT_VARIABLE policy ERROR_QUIET)
  if(policy MATCHES "Candidate: [0-9]")
    list(TRANSFORM packages REPLACE libnauty2-dev libnauty-dev)
  endif()
  list(JOIN things ", " things)
  list(JOIN packages " " packages)
  message(FATAL_ERROR "The build needs these, and cannot find them: ${things}\n"
          "On Debian or Ubuntu, install them with:\n"
          "  sudo apt-get install ${packages}\n"
          "In a conda environment, with the file from the checkout:\n"
          "  conda env update --prefix \"$CONDA_PREFIX\" --file environment.yml\n")
endfunction()

function(cycles_require_compiler)
  # pip sets CXX to the compiler that built Python, whether or not that is installed.
  set(names c++ g++ clang++)
  if("$ENV{CXX}" MATCHES "^[^ ]+")
    set(names ${CMAKE_MATCH_0})
  endif()
  find_program(CYCLES_ANY_COMPILER NAMES ${names})
  if(NOT CYCLES_ANY_COMPILER AND NOT CMAKE_CXX_COMPILER AND NOT CMAKE_TOOLCHAIN_FILE)
    cycles_note_missing("a C++ compiler" g++)
    cycles_stop_if_missing()
  endif()
endfunction()
