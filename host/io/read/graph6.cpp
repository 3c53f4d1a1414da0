// nauty's graph6 and sparse6. Its own readers end the process on a bad line, and a stream must go
// on.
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

void read_dense(Bits bits, Board& board) {
  const std::size_t size = board.vertices().size();
  if (bits.left() != 6 * dense_characters(size)) {
    throw InputError(
        fmt::format("graph6 for {} vertices has {} after their number, and this has {}", size,
                    counted(dense_characters(size), "character"), bits.left() / 6));
  }
  for (VertexId v = 1; v < size; ++v) {
    for (VertexId u = 0; u < v; ++u) {
      if (bits.take(1) == 1) board.add_edge(u, v);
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

RawBoard read_line(std::string_view line) {
  if (line.starts_with('&') || line.starts_with(">>digraph6"))
    throw InputError("this is digraph6, and a board is undirected");
  if (!is_graph6(line, false))
    throw InputError("this line is no graph6 or sparse6, whose characters run from ? to ~");
  const bool sparse = line.starts_with(':');
  Bits bits(line.substr(sparse ? 1 : 0));
  const std::uint64_t size = bits.take_size();
  if (size > Board::kMaxSize)
    throw LimitError(fmt::format("a board holds at most {} vertices", Board::kMaxSize));
  RawBoard raw;
  if (line.size() <= 100) raw.board.set_name(std::string(line));
  for (std::uint64_t vertex = 0; vertex < size; ++vertex)
    raw.board.add_vertex(std::to_string(vertex));
  (sparse ? read_sparse : read_dense)(bits, raw.board);
  return raw;
}

}  // namespace

Board graph6_board(std::string_view line) { return read_line(line).board; }

bool is_graph6(std::string_view line, bool exactly) {
  const bool sparse = line.starts_with(':');
  const std::string_view data = line.substr(sparse ? 1 : 0);
  if (data.empty() || !std::ranges::all_of(data, [](char c) { return c >= '?' && c <= '~'; }))
    return false;
  if (!exactly || sparse) return true;
  if (data.starts_with('~')) return data.size() > 300;
  return data.size() == 1 + dense_characters(static_cast<std::uint64_t>(data[0] - '?'));
}

std::optional<RawBoard> read_graph6(Source& source) {
  return at_place([&] { return source.place(); },
                  [&]() -> std::optional<RawBoard> {
                    while (std::optional<std::string_view> line = next_line(source)) {
                      for (const std::string_view header : {">>graph6<<", ">>sparse6<<"}) {
                        if (line->starts_with(header)) line->remove_prefix(header.size());
                      }
                      if (!line->empty()) return read_line(*line);
                    }
                    return std::nullopt;
                  });
}

}  // namespace cycles::detail
