# Run by CPack. Puts the shared libraries that we use in the tarball, each with its licence, so that it
# runs where nothing can be installed. The C and C++ run-times and MPI are the machine's own.
if(NOT CPACK_GENERATOR STREQUAL TGZ)
  return()
endif()
include(${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake)
cycles_libraries_of(libraries ${CPACK_CYCLES_BINARIES})
set(folder ${CPACK_TEMPORARY_DIRECTORY}/${CPACK_CYCLES_FOLDER})
cycles_copy_licences(${folder}/licences ${libraries})
foreach(library IN LISTS libraries)
  get_filename_component(name ${library} NAME)
  file(REAL_PATH ${library} real)
  file(COPY_FILE ${real} ${folder}/${name})
endforeach()
