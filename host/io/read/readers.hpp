// One reader for each format. Each takes the next board from the source, or nothing at its end, and
// names the place in its errors. After an error it can be called again.
#pragma once

#include <span>

#include "base/source.hpp"
#include "io/read/attributes.hpp"

namespace cycles::detail {

/// The board of a store, or nothing if the path is no workdir. Throws InputError if it is a workdir
/// with no finished store. saving/ defines this function.
std::optional<Loaded> load_store(const std::string& path);

/// Throws InputError for a format that is known and not read.
Format detect_format(Source& source);

// Where a text may have two readings, `given` is the format that the user named. If that is
// `automatic`, such a text is refused.

std::optional<RawBoard> read_board_file(Source& source);
/// Reads JSON, and also lists and dictionaries as Python and GAP print them.
std::optional<RawBoard> read_json(Source& source, Format given);
std::optional<RawBoard> read_edge_list(Source& source, Format given,
                                       std::span<const std::string> columns);
std::optional<RawBoard> read_adjacency_list(Source& source, Format given);
std::optional<RawBoard> read_face_table(Source& source);
std::optional<RawBoard> read_planarity(Source& source, Format given);
std::optional<RawBoard> read_matrix(Source& source, Format given);
std::optional<RawBoard> read_plantri(Source& source);
std::optional<RawBoard> read_showg(Source& source);

// These read the whole of a text. They keep `line` at the one that an error would blame, or at 0.

AttributedGraph read_dot(const std::string& text, std::size_t& line);
AttributedGraph read_graphml(const std::string& text, std::size_t& line);
AttributedGraph read_gml(const std::string& text, std::size_t& line);
AttributedGraph read_pajek(const std::string& text, std::size_t& line);
AttributedGraph read_dimacs(const std::string& text, std::size_t& line);
AttributedGraph read_tgf(const std::string& text, std::size_t& line);
AttributedGraph read_mathematica(const std::string& text, std::size_t& line);

/// Reads one line of graph6 or sparse6. Throws InputError.
Board graph6_board(std::string_view line);

/// Reads any of graph6, sparse6 and digraph6, line by line.
class Graph6Reader {
 public:
  std::optional<RawBoard> read(Source& source);

 private:
  std::optional<Board> last_;  ///< The previous graph, which incremental sparse6 changes.
};

class PlanarCodeReader {
 public:
  std::optional<RawBoard> read(Source& source);

 private:
  bool has_header_ = false;
  bool little_endian_ = false;
  std::size_t count_ = 0;
};

bool is_board_keyword(std::string_view word);
/// Whether every character is one that graph6 or its kin use; with `exactly`, and the length right.
bool is_graph6(std::string_view line, bool exactly);
/// Whether the line has plantri's form; with `exactly`, and as many lists as it promises.
bool is_plantri(std::string_view line, bool exactly);
/// Whether the line is three or more zeros and ones, perhaps after a label.
bool is_matrix_row(std::string_view line);
bool is_mathematica(std::string_view text);
bool is_json(std::string_view first_line);
/// Turns `&#233;` and `&amp;` into their characters.
std::string with_entities_read(std::string_view text);

struct BuiltInBoard {
  std::string_view name;
  std::string_view text;
};

/// The files of boards/, compiled in so that they work away from the checkout.
std::span<const BuiltInBoard> built_in_boards();

}  // namespace cycles::detail
