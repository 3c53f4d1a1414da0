# Writes the files of boards/ into a source file, again whenever one changes.
function(cycles_embed_boards output)
  file(GLOB paths CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/boards/*.board)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  set(entries "")
  foreach(path IN LISTS paths)
    get_filename_component(name ${path} NAME_WE)
    file(READ ${path} text)
    string(APPEND entries "      {\"${name}\", R\"board(${text})board\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "io/read/readers.hpp"

std::span<const cycles::detail::BuiltInBoard> cycles::detail::built_in_boards() {
  static constexpr BuiltInBoard kBoards[] = {
@entries@  };
  return kBoards;
}
]])
endfunction()

# The same for the page that `play --html` fills in.
function(cycles_embed_page output)
  foreach(name board.css board.js play.js play.html)
    set(path ${PROJECT_SOURCE_DIR}/web/${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} ${name})
  endforeach()
  string(CONFIGURE "${play.html}" text @ONLY)
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include <string_view>

namespace cycles::detail {
std::string_view page_template() { return R"page(@text@)page"; }
}
]])
endfunction()
