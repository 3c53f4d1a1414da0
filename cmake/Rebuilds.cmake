# Tools that shorten a rebuild, each used only where it is installed.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

find_program(CYCLES_CCACHE ccache)
if(CYCLES_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Without the sloppiness, ccache passes over every file that uses a precompiled header. In its
  # depend mode, a file that is not in the cache is preprocessed once and not twice.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      env CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros ${CYCLES_CCACHE})
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${CYCLES_CCACHE})
endif()

# Not for a unity build, which links once, and from which packages are made.
if(NOT CYCLES_UNITY)
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=mold CYCLES_HAS_MOLD)
  if(CYCLES_HAS_MOLD)
    add_link_options(-fuse-ld=mold)
  endif()
endif()
