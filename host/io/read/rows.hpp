// Lines of text as rows of fields, however a person or a spreadsheet parted them.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "base/source.hpp"
#include "io/read/raw_board.hpp"

namespace cycles::detail {

inline constexpr auto npos = std::string_view::npos;

struct FieldLine {
  std::vector<std::string> fields;  ///< A blank line or a comment has no fields.
  char separator = ' ';
  std::size_t line = 0;
  bool has_quotes = false;
  /// The number of fields before the first empty one. A row with tabs drops its empty fields.
  std::size_t before_gap = std::string::npos;
};

/// A semicolon, tab, bar or comma parts the fields if there is one, and else spaces do. Quotes and
/// parentheses hold a field together. Attributes in braces are dropped. If the line has the
/// `usual` separator, no other counts.
FieldLine row_of(std::string_view line, char usual = ' ');

/// The words between spaces, where double quotes hold a word together.
std::vector<std::string> words_of(std::string_view line);

/// A line that is blank, a comment, or an empty row of a spreadsheet, or a rule under a header.
bool is_filler(std::string_view line);

struct TextRows {
  std::vector<FieldLine> rows;
  std::vector<FieldLine>
      comments;  ///< The first few that start with # or %, parted as the rows are.
};

std::string place_of(const Source& source, const FieldLine& row);
NameLists fields_of(const std::vector<FieldLine>& rows);

/// Throws LimitError if lists with so many names, or so many bytes, are more than a board can be.
void require_table_size(std::size_t names, std::size_t bytes);

/// Calls `read`, after whose errors there is no telling where the next graph starts.
template <class Read>
auto closing_on_error(Source& source, Read read) {
  try {
    return source.at_line(read);
  } catch (...) {
    source.close();
    throw;
  }
}

/// Each row is a vertex and then its neighbours.
RawBoard board_of_rows(const Source& source, const std::vector<FieldLine>& rows, Format given);

/// Reads all that is left, with one separator throughout. As in RFC 4180, a quoted field may hold
/// line breaks. Throws InputError or LimitError.
TextRows read_table(Source& source);

/// The next line that is no filler, nor the title that showg gives a graph; trimmed.
std::optional<std::string_view> next_line(Source& source);

/// Whether a name has a bracket without its partner, or an arrow, as when a list was cut up
/// wrongly.
bool is_fragment(std::string_view name);
/// Throws InputError for such a name.
void refuse_fragment(std::string_view name);

// Which columns of a table hold the ends of its edges.

using Columns = std::array<std::size_t, 2>;

/// The columns that were asked for, by name or by number, or else those that a header names as the
/// ends. Takes the header, and the title above it, off the rows. Throws InputError.
std::optional<Columns> take_header(const Source& source, std::vector<FieldLine>& rows,
                                   std::span<const std::string> asked);

/// Whether the column rises by one from each row to the next, as the numbers of rows do.
bool counts_up(std::span<const FieldLine> rows, std::size_t column);

/// Finds the two columns that share the most names, and writes them as LoadOptions::columns takes
/// them. The rows must all be of one width.
std::string likely_columns(const std::vector<FieldLine>& rows);

}  // namespace cycles::detail
