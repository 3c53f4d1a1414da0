# The Python package. It is laid out in the build folder too, where scripts/python runs it.
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/cycles)
nanobind_add_module(_core STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS)
cycles_folders(_core COLD core)
target_link_libraries(_core PRIVATE cycles_library cycles_internal fmt::fmt)
# Another module in the process may have its own CUDA run-time, or its own Thrust.
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH_USE_LINK_PATH ON)
get_target_property(libraries _core LINK_LIBRARIES)
list(FILTER libraries INCLUDE REGEX "^nanobind")
target_compile_options(${libraries} PRIVATE -w)

file(GLOB modules CONFIGURE_DEPENDS cycles/*.py cycles/py.typed)
file(GLOB web ${PROJECT_SOURCE_DIR}/web/board.* ${PROJECT_SOURCE_DIR}/web/editor.* ${PROJECT_SOURCE_DIR}/web/pad.js)
file(GLOB old_links ${package}/*.py)
file(REMOVE ${old_links} ${package}/py.typed)
file(MAKE_DIRECTORY ${package}/bin)
foreach(path IN LISTS modules ITEMS ${PROJECT_SOURCE_DIR}/web)
  get_filename_component(name ${path} NAME)
  file(CREATE_LINK ${path} ${package}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_BINARY_DIR}/cycles ${package}/bin/cycles SYMBOLIC)

add_custom_command(OUTPUT ${package}/_core.pyi DEPENDS _core write_stub.py
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR}:${nanobind_ROOT}/../..
          ${Python_EXECUTABLE} -P ${CMAKE_CURRENT_SOURCE_DIR}/write_stub.py ${package}/_core.pyi)
add_custom_target(cycles_stub ALL DEPENDS ${package}/_core.pyi)
add_custom_target(cycles_python DEPENDS cycles_stub cycles)

set(to_package COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS _core DESTINATION cycles ${to_package})
install(FILES ${modules} ${package}/_core.pyi DESTINATION cycles ${to_package})
install(FILES ${web} DESTINATION cycles/web ${to_package})
install(FILES ${CYCLES_PAGE} DESTINATION cycles/web OPTIONAL ${to_package})
install(TARGETS cycles DESTINATION cycles/bin ${to_package})

# A wheel that is passed on brings geng, and the licences of the libraries that are put in it.
if(CYCLES_BUNDLE)
  find_program(CYCLES_GENG NAMES nauty-geng geng REQUIRED)
  file(REAL_PATH ${CYCLES_GENG} geng)
  install(PROGRAMS ${geng} DESTINATION cycles/bin RENAME geng ${to_package})
  install(CODE "include(${PROJECT_SOURCE_DIR}/cmake/Libraries.cmake)
                cycles_libraries_of(libraries ${PROJECT_BINARY_DIR}/cycles)
                cycles_copy_licences(\${CMAKE_INSTALL_PREFIX}/cycles/licences \${libraries})" ${to_package})
endif()
