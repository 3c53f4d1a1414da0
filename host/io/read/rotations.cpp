// plantri's two formats, which give the neighbours of each vertex in clockwise order.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "io/read/readers.hpp"
#include "io/read/rows.hpp"

namespace cycles::detail {
namespace {

template <class NameOf>
RawBoard board_of_rotation(RotationSystem rotation, NameOf name_of) {
  RawBoard raw;
  for (VertexId vertex = 0; vertex < rotation.size(); ++vertex)
    raw.board.add_vertex(name_of(vertex));
  for (VertexId u = 0; u < rotation.size(); ++u) {
    for (const VertexId v : rotation[u]) raw.board.add_edge(u, raw.board.add_vertex(name_of(v)));
  }
  rotation.resize(raw.board.vertices().size());
  require_each_neighbour_once(raw.board, rotation);
  raw.rotation = std::move(rotation);
  return raw;
}

}  // namespace

bool is_plantri(std::string_view line, bool exactly) {
  const std::size_t space = line.find_first_not_of("0123456789");
  if (space == 0 || space == npos || leading_space(line.substr(space)) == 0) return false;
  const std::string_view lists = trimmed(line.substr(space));
  const auto count = static_cast<std::size_t>(std::ranges::count(lists, ',')) + 1;
  // Past z, plantri goes on through ASCII.
  return count > 1 && (!exactly || parse_count(line.substr(0, space)) == count) &&
         std::ranges::all_of(lists, [](char c) { return c == ',' || c >= 'a'; });
}

std::optional<RawBoard> read_plantri(Source& source) {
  return source.at_line([&]() -> std::optional<RawBoard> {
    const std::optional<std::string_view> line = next_line(source);
    if (!line) return std::nullopt;
    if (!is_plantri(*line, false))
      throw InputError("this line is not of plantri's form, such as 4 bcd,adc,abd,acb");
    const std::size_t space = line->find_first_not_of("0123456789");
    RotationSystem rotation;
    for (const std::string_view list : split_at(line->substr(space), ",")) {
      std::vector<VertexId>& around = rotation.emplace_back();
      for (const char letter : list) around.push_back(static_cast<VertexId>(letter - 'a'));
    }
    if (!is_plantri(*line, true) || rotation.size() > 31) {
      throw InputError(
          fmt::format("the line promises {} vertices and lists {}; for over 31, give planar_code",
                      line->substr(0, space), rotation.size()));
    }
    RawBoard raw = board_of_rotation(std::move(rotation), [](VertexId vertex) {
      return std::string(1, static_cast<char>('a' + vertex));
    });
    raw.board.set_name(std::string(*line));
    return raw;
  });
}

std::optional<RawBoard> PlanarCodeReader::read(Source& source) {
  for (const std::string_view header :
       {">>planar_code<<", ">>planar_code le<<", ">>planar_code be<<"}) {
    if (!source.ahead().starts_with(header)) continue;
    has_header_ = true;
    little_endian_ = header.ends_with("le<<");
    for (std::size_t i = 0; i < header.size(); ++i) source.byte();
  }
  const std::optional<unsigned char> first = source.byte();
  if (!first) return std::nullopt;
  const std::string name = fmt::format("{}, graph {}", source.name(), ++count_);
  const auto byte = [&]() -> VertexId {
    if (const std::optional<unsigned char> next = source.byte()) return *next;
    throw InputError("the planar_code ends in the middle of this graph");
  };
  const auto entry = [&] {
    const VertexId one = byte();
    return *first != 0 ? one : little_endian_ ? one + 256 * byte() : 256 * one + byte();
  };
  return at_place(
      [&] {
        if (has_header_ || count_ > 1) return std::string(name);
        source.close();
        return source.name() +
               ": this is no planar_code, UTF-8 text, nor UTF-16 with a byte-order mark; save text "
               "as UTF-8, and other binary codes as graph6";
      },
      [&] {
        RotationSystem rotation(*first != 0 ? *first : entry());
        std::size_t darts = 0;
        for (std::vector<VertexId>& around : rotation) {
          for (VertexId next = entry(); next != 0; next = entry()) {
            // Past such an entry there is no telling where the next graph starts.
            if (next > rotation.size() || ++darts > 2 * Board::kMaxSize) {
              source.close();
              throw InputError(
                  fmt::format("as planar_code, it has the neighbour {} among {} vertices", next,
                              rotation.size()));
            }
            around.push_back(next - 1);
          }
        }
        if (rotation.empty()) {
          source.close();
          throw InputError("as planar_code, it has no vertex");
        }
        RawBoard raw = board_of_rotation(
            std::move(rotation), [](VertexId vertex) { return std::to_string(vertex + 1); });
        raw.board.set_name(name);
        return raw;
      });
}

}  // namespace cycles::detail
