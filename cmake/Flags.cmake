set(warnings -Wall -Wextra -Wconversion -Wshadow)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${warnings};-Wpedantic>"
                    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra;-Xptxas=-warn-spills>")
# The code for several architectures would otherwise outgrow the GPU kit.
add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-Xfatbin=-compress-all>)
if(CYCLES_WERROR)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Werror>"
                      "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings;-Xcompiler=-Werror>")
endif()

if(CYCLES_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${sanitizers};-O1;-g1;-UNDEBUG;-D_GLIBCXX_ASSERTIONS>")
  add_link_options(${sanitizers})
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # As in GCC, a use after return is not looked for, since that slows every call.
    add_compile_options(-fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/sanitizer-ignore.txt
                        -fsanitize-address-use-after-return=never)
  endif()
endif()

# GCC 12 finds overlapping copies in correct std::string code.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>)
endif()

# Clang blames us for libstdc++ 12's own stable_sort, and for Google Benchmark's __COUNTER__.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:CXX>:-Wno-unknown-warning-option;-Wno-deprecated-declarations;-Wno-c2y-extensions>")
endif()

# Calls inside the library stay as quick as in a program.
if(NOT EMSCRIPTEN)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>)
endif()

# In WebAssembly size_t has 32 bits. Indices are u64 throughout, and any that is in range fits.
if(EMSCRIPTEN)
  add_compile_options(-Wno-shorten-64-to-32)
endif()

# The one instruction assumed beyond the base set. Every x86 CPU since 2008 has it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-mpopcnt>)
endif()
