// nauty's graph6, sparse6 and digraph6. Its own readers end the process on a bad line, and a stream
// must go on.
#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/text.hpp"
#include "io/read/readers.hpp"
#include "io/read/rows.hpp"

namespace cycles::detail {
namespace {

/// Six bits a character, highest first.
class Bits {
 public:
  explicit Bits(std::string_view text) : text_(text) {}

  [[nodiscard]] std::uint64_t left() const { return 6 * text_.size() - at_; }

  std::uint64_t take(unsigned count) {
    if (count > left()) throw InputError("the line ends inside its number of vertices");
    std::uint64_t value = 0;
    for (; count > 0; --count, ++at_)
      value = 2 * value + ((static_cast<unsigned>(text_[at_ / 6] - '?') >> (5 - at_ % 6)) & 1);
    return value;
  }

  std::uint64_t take_size() {
    if (!text_.starts_with('~')) return take(6);
    const bool huge = text_.starts_with("~~");
    take(huge ? 12 : 6);
    return take(huge ? 36 : 18);
  }

 private:
  std::string_view text_;
  std::uint64_t at_ = 0;
};

std::uint64_t dense_characters(std::uint64_t size) { return (size * (size - 1) / 2 + 5) / 6; }

/// digraph6 has the whole matrix, and graph6 the half above the diagonal, column by column.
void read_dense(Bits bits, Board& board, bool directed) {
  const std::size_t size = board.vertices().size();
  const std::uint64_t characters = directed ? (size * size + 5) / 6 : dense_characters(size);
  if (bits.left() != 6 * characters) {
    throw InputError(
        fmt::format("graph6 for {} vertices has {} after their number, and this has {}", size,
                    counted(characters, "character"), bits.left() / 6));
  }
  for (VertexId v = 0; v < size; ++v) {
    for (VertexId u = 0; u < (directed ? size : v); ++u) {
      if (bits.take(1) == 1) directed ? board.add_edge(v, u) : board.add_edge(u, v);
    }
  }
}

void read_sparse(Bits bits, Board& board) {
  const std::size_t size = board.vertices().size();
  const auto width = static_cast<unsigned>(size == 0 ? 0 : std::bit_width(size - 1));
  for (std::uint64_t v = 0; bits.left() > width;) {
    v += bits.take(1);
    const std::uint64_t u = bits.take(width);
    if (u >= size || v >= size) return;  // Padding.
    if (u <= v) {
      const std::size_t before = board.edges().size();
      if (board.add_edge(static_cast<VertexId>(u), static_cast<VertexId>(v)) < before) {
        throw InputError(
            fmt::format("{} and {} are joined twice; a board is a simple graph", u, v));
      }
    }
    v = std::max(u, v);
  }
}

Board numbered_vertices(std::uint64_t size) {
  if (size > Board::kMaxSize)
    throw LimitError(fmt::format("a board holds at most {} vertices", Board::kMaxSize));
  Board board;
  for (std::uint64_t vertex = 0; vertex < size; ++vertex) board.add_vertex(std::to_string(vertex));
  return board;
}

/// The edges that just one of the two has.
Board symmetric_difference(const Board& a, const Board& b) {
  Board board = numbered_vertices(a.vertices().size());
  for (const auto& [one, other] : {std::pair(&a, &b), {&b, &a}}) {
    for (const auto [u, v] : one->edges()) {
      if (!other->find_edge(u, v)) board.add_edge(u, v);
    }
  }
  return board;
}

RawBoard read_code(std::string_view line, const std::optional<Board>& last) {
  if (!is_graph6(line, false))
    throw InputError("this line is no graph6 or sparse6, whose characters run from ? to ~");
  RawBoard raw;
  const char kind = line[0];
  raw.format = kind == '&' ? Format::digraph6 : kind < '?' ? Format::sparse6 : Format::graph6;
  Bits bits(line.substr(raw.format == Format::graph6 ? 0 : 1));
  if (kind == ';') {
    if (!last) throw InputError("this line changes the graph before it, and none was read");
    Board changes = numbered_vertices(last->vertices().size());
    read_sparse(bits, changes);
    raw.board = symmetric_difference(*last, changes);
    return raw;
  }
  raw.board = numbered_vertices(bits.take_size());
  if (line.size() <= 100) raw.board.set_name(std::string(line));
  kind == ':' ? read_sparse(bits, raw.board) : read_dense(bits, raw.board, kind == '&');
  if (kind == '&') raw.notes.emplace_back("the graph is directed; its edges are read as unmarked");
  return raw;
}

}  // namespace

Board graph6_board(std::string_view line) { return read_code(line, std::nullopt).board; }

bool is_graph6(std::string_view line, bool exactly) {
  const bool marked = line.find_first_of(":;&") == 0;
  const std::string_view data = line.substr(marked ? 1 : 0);
  if (data.empty()) return line == ";";
  if (!std::ranges::all_of(data, [](char c) { return c >= '?' && c <= '~'; })) return false;
  if (!exactly || marked) return true;
  if (data.starts_with('~')) return data.size() > 300;
  return data.size() == 1 + dense_characters(static_cast<std::uint64_t>(data[0] - '?'));
}

std::optional<RawBoard> Graph6Reader::read(Source& source) {
  return source.at_line([&]() -> std::optional<RawBoard> {
    while (const std::optional<std::string_view> whole = source.line()) {
      std::string_view line = trimmed(*whole);
      for (const std::string_view header : {">>graph6<<", ">>sparse6<<", ">>digraph6<<"}) {
        if (line.starts_with(header)) line.remove_prefix(header.size());
      }
      if (line != ";" && is_filler(line)) continue;
      RawBoard raw = read_code(line, std::exchange(last_, std::nullopt));
      // A stream of plain graph6 is spared the copy.
      if (raw.format == Format::sparse6 || trimmed(source.ahead().substr(0, 80)).starts_with(';'))
        last_ = raw.board;
      return raw;
    }
    return std::nullopt;
  });
}

}  // namespace cycles::detail
