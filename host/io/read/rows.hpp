// Lines of text as rows of fields, however a person or a spreadsheet parted them.
#pragma once

#include <string>
#include <vector>

#include "io/read/raw_board.hpp"
#include "io/read/source.hpp"

namespace cycles::detail {

struct Row {
  std::vector<std::string> fields;  ///< None for a blank line or a comment.
  char separator = ' ';
  std::size_t line = 0;
};

/// A semicolon, tab, bar or comma parts the fields if there is one, and else spaces do. Quotes and
/// parentheses hold a field together. Attributes in braces are dropped.
Row row_of(std::string_view line);

/// The next line that is not blank or a comment, trimmed. Throws InputError unless it is UTF-8.
std::optional<std::string_view> next_line(Source& source);

/// The entries of a row of zeros and ones, which may be in brackets or run together; else none.
std::vector<bool> matrix_row(std::string_view line, bool labelled);

/// Whether a name has a bracket without its partner, or an arrow, as when a list was cut up
/// wrongly.
bool is_fragment(std::string_view name);
/// Throws InputError for such a name.
void refuse_fragment(std::string_view name);

/// Whether each name is once the first of a row, as in an adjacency list.
bool lists_every_vertex(const std::vector<Row>& rows);

}  // namespace cycles::detail
