#include "cycles/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "cycles/errors.hpp"
#include "cycles/notation.hpp"

namespace cycles {
namespace {

void require_room(std::size_t count, std::string_view what) {
  if (count >= Board::kMaxSize) {
    throw LimitError(fmt::format("a board holds at most {} {}", Board::kMaxSize, what));
  }
}

constexpr std::uint32_t kEmptySlot = ~std::uint32_t{0};

std::size_t hash_of(std::string_view name) { return std::hash<std::string_view>{}(name); }
std::size_t hash_of(const Vertex& vertex) { return hash_of(vertex.name); }
std::size_t hash_of(Edge edge) {
  return detail::mix_bits(std::uint64_t{std::min(edge.u, edge.v)} << 32 | std::max(edge.u, edge.v));
}

template <class IsIt>
std::optional<std::uint32_t> find_in(const std::vector<std::uint32_t>& slots, std::size_t hash,
                                     IsIt is_it) {
  for (; !slots.empty(); ++hash) {
    const std::uint32_t number = slots[hash & (slots.size() - 1)];
    if (number == kEmptySlot) break;
    if (is_it(number)) return number;
  }
  return std::nullopt;
}

/// Gives the last item a slot. At most half of the slots are ever taken.
template <class Item>
void enter_last(std::vector<std::uint32_t>& slots, const std::vector<Item>& items) {
  const bool grows = 2 * items.size() > slots.size();
  if (grows) slots.assign(std::max<std::size_t>(32, 4 * slots.size()), kEmptySlot);
  for (std::size_t number = grows ? 0 : items.size() - 1; number < items.size(); ++number) {
    std::size_t hash = hash_of(items[number]);
    while (slots[hash & (slots.size() - 1)] != kEmptySlot) ++hash;
    slots[hash & (slots.size() - 1)] = static_cast<std::uint32_t>(number);
  }
}

}  // namespace

VertexId Board::add_vertex(std::string_view name) {
  const auto is_named = [&](VertexId vertex) { return vertices_[vertex].name == name; };
  if (const auto known = find_in(vertex_slots_, hash_of(name), is_named)) return *known;
  if (name.empty()) throw InputError("a vertex name is empty");
  require_room(vertices_.size(), "vertices");
  const auto id = static_cast<VertexId>(vertices_.size());
  vertices_.push_back({.name = std::string(name), .point = std::nullopt, .free = false});
  enter_last(vertex_slots_, vertices_);
  return id;
}

EdgeId Board::add_edge(VertexId u, VertexId v) {
  const Vertex& last = vertices_.at(std::max(u, v));
  if (u == v) {
    throw InputError(fmt::format("the edge from {} to itself is a loop; a board is a simple graph",
                                 format_name(last.name)));
  }
  if (const auto known = find_edge(u, v)) return *known;
  require_room(edges_.size(), "edges");
  const auto id = static_cast<EdgeId>(edges_.size());
  edges_.push_back({u, v});
  enter_last(edge_slots_, edges_);
  return id;
}

void Board::add_path(const std::vector<VertexId>& path) {
  for (std::size_t i = 1; i < path.size(); ++i) add_edge(path[i - 1], path[i]);
}

void Board::add_cell(const Cell& cell) {
  if (cell.size() < 3) {
    throw InputError(
        fmt::format("a cell is a cycle of at least 3 vertices, and this has {}", cell.size()));
  }
  std::set<VertexId> seen;
  for (const VertexId vertex : cell) {
    const std::string& name = vertices_.at(vertex).name;
    if (!seen.insert(vertex).second) {
      throw InputError(
          fmt::format("the cell is no simple cycle: {} comes twice{}", format_name(name),
                      cell.front() == cell.back() ? " (a cell closes by itself)" : ""));
    }
  }
  std::vector<EdgeId> edges;
  edges.reserve(cell.size());
  for (std::size_t i = 0; i < cell.size(); ++i) {
    edges.push_back(add_edge(cell[i], cell[(i + 1) % cell.size()]));
  }
  std::ranges::sort(edges);
  if (!cell_edges_.insert(std::move(edges)).second) {
    throw InputError(fmt::format("the cell {} is listed twice", format_cell(*this, cell)));
  }
  cells_.push_back(cell);
}

Board Board::with_cells(const std::vector<Cell>& cells) const {
  Board board = *this;
  board.cells_.clear();
  board.cell_edges_.clear();
  for (const Cell& cell : cells) board.add_cell(cell);
  return board;
}

Board Board::without_points() const {
  Board board = *this;
  for (Vertex& vertex : board.vertices_) vertex.point.reset();
  return board;
}

std::optional<VertexId> Board::find_vertex(std::string_view name) const {
  const auto is_named = [&](VertexId vertex) { return vertices_[vertex].name == name; };
  if (const auto known = find_in(vertex_slots_, hash_of(name), is_named)) return known;
  if (std::ranges::all_of(name, [](unsigned char c) { return c < 0x80; })) return std::nullopt;
  const auto found = std::ranges::find(vertices_, detail::composed(name), [](const Vertex& vertex) {
    return detail::composed(vertex.name);
  });
  if (found == vertices_.end()) return std::nullopt;
  return static_cast<VertexId>(found - vertices_.begin());
}

std::optional<EdgeId> Board::find_edge(VertexId u, VertexId v) const {
  return find_in(edge_slots_, hash_of(Edge{u, v}), [&](EdgeId edge) {
    return std::minmax(edges_[edge].u, edges_[edge].v) == std::minmax(u, v);
  });
}

std::size_t cycle_rank(const Board& board) {
  boost::disjoint_sets_with_storage<> components(board.vertices().size());
  std::size_t rank = 0;
  for (const auto [u, v] : board.edges()) {
    rank += components.find_set(u) == components.find_set(v) ? 1 : 0;
    components.union_set(u, v);
  }
  return rank;
}

}  // namespace cycles
