#include "io/read/raw_board.hpp"

#include "base/message.hpp"
#include "base/text.hpp"
#include "board/plane/planarity.hpp"
#include "cycles/notation.hpp"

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
bool is_sorted_list(const std::vector<std::string>& list) {
  const auto names = std::span(list).subspan(1);
  return names.size() < 3 || std::ranges::is_sorted(names) ||
         std::ranges::is_sorted(
             names, {}, [](const std::string& name) { return std::pair(name.size(), name); });
}

/// A list may stand under a word that is no vertex, as in "Diameter: 2" or "face1: a b c". Such a
/// word is nobody's neighbour. In lists that name each edge just once, so are some vertices.
void refuse_headings(const Board& board, const NameLists& lists, const std::set<Move>& darts,
                     Format plainly, std::size_t& at_fault) {
  std::set<std::string_view> neighbours;
  for (const Move dart : darts) neighbours.insert(board.vertices()[dart.to].name);
  const auto is_named = [&](const auto& list) { return neighbours.contains(list[0]); };
  const bool both_ways = 2 * darts.size() > 3 * board.edges().size();
  const bool none_named = lists.size() > 1 && std::ranges::none_of(lists, is_named);
  for (at_fault = 0; at_fault < lists.size(); ++at_fault) {
    const std::vector<std::string>& list = lists[at_fault];
    if (list.size() == 1 || is_named(list)) continue;
    if (both_ways || none_named ||
        (!parse_number(list[0]) && parse_number(list[1]) && lists.size() > 1)) {
      throw InputError(
          message("{} is nobody's neighbour, so it could be a heading; delete what is no list of "
                  "neighbours, or give `format = {}` if it is a vertex, or `format = faces` if the "
                  "lists are faces",
                  detail::quoted(list[0]), name_of(plainly)));
    }
  }
}

}  // namespace

void require_each_neighbour_once(const Board& board, const RotationSystem& embedding) {
  const Graph graph = graph_of(board);
  if (embedding.size() != graph.size())
    throw InputError("an embedding has one list for each vertex");
  for (VertexId vertex = 0; vertex < graph.size(); ++vertex) {
    if (std::multiset(embedding[vertex].begin(), embedding[vertex].end()) ==
        std::multiset(graph[vertex].begin(), graph[vertex].end()))
      continue;
    throw InputError(fmt::format(
        "the embedding does not list each neighbour of {} just once; a board is a simple graph",
        format_name(board.vertices()[vertex].name)));
  }
}

RawBoard board_of_faces(const NameLists& faces) {
  RawBoard raw;
  std::vector<Walk> walks;
  std::size_t sides = 0;
  const auto place = [&] { return "face " + std::to_string(walks.size()); };
  for (const std::vector<std::string>& face : faces) {
    Walk& walk = walks.emplace_back();
    at_place(place, [&] {
      for (const std::string& name : face) walk.push_back(raw.vertex(name));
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

RawBoard board_of_lists(const NameLists& lists, Format given, Format plainly,
                        std::size_t& at_fault) {
  RawBoard raw;
  // Lines such as a:b are edges, of which a vertex may start several.
  const bool are_edges =
      std::ranges::all_of(lists, [](const auto& list) { return list.size() == 2; });
  std::set<VertexId> owners;
  std::set<Move> darts;
  RotationSystem rotation;
  std::size_t listed = 0;
  for (at_fault = 0; at_fault < lists.size(); ++at_fault) {
    const std::vector<std::string>& list = lists[at_fault];
    const VertexId owner = raw.vertex(list[0]);
    if (!owners.insert(owner).second && !are_edges) {
      throw InputError(
          message("{} has a second list; give each vertex one list with all its neighbours, as "
                  "networkx's write_adjlist does, or give `format = faces` if these are faces",
                  detail::quoted(list[0])));
    }
    for (const std::string& name : std::span(list).subspan(1)) {
      const VertexId neighbour = raw.vertex(name);
      raw.board.add_edge(owner, neighbour);
      rotation.resize(raw.board.vertices().size());
      rotation[owner].push_back(neighbour);
      ++listed;
      if (!darts.insert({owner, neighbour}).second && !are_edges)
        throw InputError(detail::quoted(name) +
                         " comes twice in one list, and a board is a simple graph; list each "
                         "neighbour once, and nothing else");
    }
  }
  if (given == Format::automatic) refuse_headings(raw.board, lists, darts, plainly, at_fault);
  at_fault = 0;
  rotation.resize(raw.board.vertices().size());
  const bool is_whole = listed == darts.size() && listed == 2 * raw.board.edges().size();
  if (given == Format::embedding && !is_whole)
    throw InputError("an embedding lists each edge once at each of its ends");
  if (given == Format::automatic && is_whole && is_plane(rotation) &&
      !std::ranges::all_of(lists, is_sorted_list))
    raw.rotation_in_doubt = plainly;
  if (given == Format::embedding || raw.rotation_in_doubt) raw.rotation = std::move(rotation);
  return raw;
}

}  // namespace cycles::detail
