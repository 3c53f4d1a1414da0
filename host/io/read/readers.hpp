// One reader for each format. Each takes the next board from the source, or nothing at its end, and
// names the place in its errors. After an error it can be called again.
#pragma once

#include <span>

#include "io/read/raw_board.hpp"
#include "io/read/source.hpp"

namespace cycles::detail {

/// All that is left. With `check`, throws InputError unless it is UTF-8.
std::string whole_text(Source& source, bool check = true);

/// Throws InputError if it fits none, or several.
Format detect_format(Source& source);

std::optional<RawBoard> read_board_file(Source& source);
/// Also lists and dictionaries as Python prints them.
std::optional<RawBoard> read_json(Source& source);
/// With `strict`, refuses a table that could be another graph in another format.
std::optional<RawBoard> read_edge_list(Source& source, bool strict);
std::optional<RawBoard> read_adjacency_list(Source& source);
std::optional<RawBoard> read_matrix(Source& source);
/// Either of graph6 and sparse6, line by line.
std::optional<RawBoard> read_graph6(Source& source);
/// One line of either. Throws InputError.
Board graph6_board(std::string_view line);
std::optional<RawBoard> read_plantri(Source& source);
std::optional<RawBoard> read_dot(Source& source);
std::optional<RawBoard> read_graphml(Source& source);

class PlanarCodeReader {
 public:
  std::optional<RawBoard> read(Source& source);

 private:
  bool little_endian_ = false;
  std::size_t count_ = 0;
};

bool is_board_keyword(std::string_view word);
/// Whether every character is one that graph6 or sparse6 uses; with `exactly`, and the length
/// right.
bool is_graph6(std::string_view line, bool exactly);
bool is_plantri(std::string_view line);

struct BuiltInBoard {
  std::string_view name;
  std::string_view text;
};

/// The files of boards/, compiled in so that they work away from the checkout.
std::span<const BuiltInBoard> built_in_boards();

}  // namespace cycles::detail
