# The core's libraries for Emscripten, under the names that Dependencies.cmake gives the system's.
# scripts/page puts the sources of nauty, pugixml and utf8proc in CYCLES_SOURCES.

add_compile_options(-msimd128 -fwasm-exceptions)
# Linking at -O2 would run Binaryen's optimiser, and conda-forge's is too old for this Emscripten.
add_link_options(-O1 -sASSERTIONS=0 -msimd128 -fwasm-exceptions -Wno-version-check -sAUTO_NATIVE_LIBRARIES=0 -sSTACK_SIZE=8MB
                 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)

# A folder of links, since /usr/include as a whole would bring in another C library.
set(headers ${PROJECT_BINARY_DIR}/system)
file(GLOB paths /usr/include/nauty/*.h /usr/include/*/nauty/nauty.h)
list(APPEND paths /usr/include/boost /usr/include/fast_float /usr/include/fmt /usr/include/hwy /usr/include/nlohmann /usr/include/xxhash.h)
file(MAKE_DIRECTORY ${headers})
file(CREATE_LINK . ${headers}/nauty SYMBOLIC)
foreach(path IN LISTS paths)
  get_filename_component(name ${path} NAME)
  file(CREATE_LINK ${path} ${headers}/${name} SYMBOLIC)
endforeach()

set(sources nauty nautil nausparse naugraph naurng schreier traces gtools)
list(TRANSFORM sources REPLACE "(.+)" "${CYCLES_SOURCES}/nauty/\\1.c")
add_library(cycles_borrowed STATIC ${sources} ${CYCLES_SOURCES}/pugixml/src/pugixml.cpp ${CYCLES_SOURCES}/utf8proc/utf8proc.c)
target_compile_options(cycles_borrowed PRIVATE -w -O2)
target_include_directories(cycles_borrowed SYSTEM PUBLIC ${headers} ${CYCLES_SOURCES}/pugixml/src ${CYCLES_SOURCES}/utf8proc)
target_compile_definitions(cycles_borrowed PUBLIC
  FMT_HEADER_ONLY XXH_INLINE_ALL PUGIXML_NO_XPATH HAVE_HWLZCNT=0 HAVE_HWPOPCNT=0 HWY_COMPILE_ONLY_STATIC
  BOOST_ALLOW_DEPRECATED_HEADERS BOOST_BIND_GLOBAL_PLACEHOLDERS BOOST_NO_CXX98_FUNCTION_BASE
  _LIBCPP_ENABLE_EXPERIMENTAL)  # For std::jthread.
foreach(name fmt::fmt nlohmann_json::nlohmann_json cycles::boost cycles::vqsort cycles::hwy cycles::nauty cycles::xxhash
             cycles::pugixml cycles::utf8proc)
  add_library(${name} ALIAS cycles_borrowed)
endforeach()
