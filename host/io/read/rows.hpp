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
  bool has_quotes = false;
  /// With tabs, how many fields come before the first empty one, which is dropped.
  std::size_t before_gap = std::string::npos;
};

/// A semicolon, tab, bar or comma parts the fields if there is one, and else spaces do. Quotes and
/// parentheses hold a field together. Attributes in braces are dropped. If the line has the
/// `usual` separator, no other counts.
Row row_of(std::string_view line, char usual = ' ');

/// The words between spaces, where double quotes hold a word together.
std::vector<std::string> words_of(std::string_view line);

/// A line that is blank, a comment, or an empty row of a spreadsheet.
bool is_filler(std::string_view line);

struct TextRows {
  std::vector<Row> rows;
  std::vector<std::string> notes;
  std::size_t before_bare_hash = 0;  ///< The rows before a line that is just #, as TGF has.
};

/// All that is left, with one separator throughout. As in RFC 4180, a quoted field may hold line
/// breaks. Throws InputError or LimitError.
TextRows read_table(Source& source);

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
