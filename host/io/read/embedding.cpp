#include "io/read/embedding.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "board/plane/planarity.hpp"

namespace cycles::detail {
namespace {

/// The order round each vertex, if the walks take each edge once in each direction.
std::optional<RotationSystem> rotation_of_walks(const Board& board,
                                                const std::vector<Walk>& walks) {
  std::vector<std::map<VertexId, VertexId>> turns(board.vertices().size());
  std::size_t darts = 0;
  for (const Walk& walk : walks) {
    for (std::size_t i = 0; i < walk.size(); ++i, ++darts) {
      if (!turns[walk[(i + 1) % walk.size()]].emplace(walk[i], walk[(i + 2) % walk.size()]).second)
        return std::nullopt;
    }
  }
  if (darts != 2 * board.edges().size()) return std::nullopt;
  RotationSystem rotation;
  for (const std::map<VertexId, VertexId>& turn : turns) {
    std::vector<VertexId>& around = rotation.emplace_back(1, turn.begin()->first);
    while (turn.at(around.back()) != around[0]) around.push_back(turn.at(around.back()));
    if (around.size() < turn.size()) return std::nullopt;
  }
  return rotation;
}

/// Programs that know no embedding often sort the neighbours, as numbers or as words.
bool is_sorted_list(std::span<const std::string> names) {
  return names.size() < 3 || std::ranges::is_sorted(names) ||
         std::ranges::is_sorted(
             names, {}, [](const std::string& name) { return std::pair(name.size(), name); });
}

}  // namespace

RawBoard board_of_faces(const NameLists& faces) {
  RawBoard raw;
  std::vector<Walk> walks;
  std::size_t sides = 0;
  const auto place = [&] { return "face " + std::to_string(walks.size()); };
  for (const std::vector<std::string>& face : faces) {
    Walk& walk = walks.emplace_back();
    at_place(place, [&] {
      for (const std::string& name : face) walk.push_back(raw.board.add_vertex(name));
      if (walk.size() > 1 && walk.front() == walk.back()) walk.pop_back();
      if (walk.size() < 2) throw InputError("a face needs more vertices");
      raw.board.add_path(walk);
      raw.board.add_edge(walk.back(), walk.front());
    });
    sides += walk.size();
  }
  raw.rotation = rotation_of_walks(raw.board, walks);
  if (raw.rotation) return raw;

  for (const Walk& walk : std::exchange(walks, {})) {
    walks.push_back(walk);
    at_place(place, [&] { raw.board.add_cell(walk); });
  }
  raw.cells_listed = raw.check_cells = sides != 2 * raw.board.edges().size();
  if (raw.cells_listed) return raw;
  // Every face is there, but they do not all go round the same way.
  raw.rotation = embed_with_cells(raw.board);
  if (!raw.rotation) throw InputError("no plane drawing has these faces");
  raw.board = raw.board.with_cells({});
  return raw;
}

bool is_symmetric(const NameLists& lists) {
  std::set<std::pair<std::string_view, std::string_view>> darts;
  for (const std::vector<std::string>& list : lists) {
    for (const std::string& name : std::span(list).subspan(1)) {
      if (name == list[0] || !darts.emplace(list[0], name).second) return false;
    }
  }
  return std::ranges::all_of(
      darts, [&](const auto& dart) { return darts.contains({dart.second, dart.first}); });
}

void take_order(RawBoard& raw, const NameLists& lists, Format format, Format plainly) {
  const bool is_sure = format == Format::embedding;
  if (!is_sure && (format != Format::automatic || std::ranges::all_of(lists, [](const auto& list) {
                     return is_sorted_list(std::span(list).subspan(1));
                   })))
    return;
  if (!is_symmetric(lists)) {
    if (is_sure) throw InputError("an embedding lists each edge once at each of its ends");
    return;
  }
  RotationSystem rotation(raw.board.vertices().size());
  for (const std::vector<std::string>& list : lists) {
    std::vector<VertexId>& around = rotation[raw.board.find_vertex(list[0]).value()];
    for (const std::string& name : std::span(list).subspan(1))
      around.push_back(raw.board.find_vertex(name).value());
  }
  if (!is_sure && !is_plane(rotation)) return;
  raw.rotation = std::move(rotation);
  if (!is_sure) raw.rotation_in_doubt = plainly;
}

}  // namespace cycles::detail
