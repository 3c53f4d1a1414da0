// Looks for an involution that the mirror-reverse theorem takes. A small group is gone through. In
// a large one, a vertex is given a partner, and the search goes on among the symmetries that swap
// them.
#include "cycles/proof.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <numeric>

#include "base/text.hpp"
#include "board/automorphisms.hpp"
#include "board/group.hpp"
#include "board/hanging_trees.hpp"
#include "cycles/errors.hpp"
#include "cycles/notation.hpp"

namespace cycles {
namespace {

using namespace detail;

/// A cell that shares a pair of edges with its image, and is not that image.
std::optional<Cell> part_involutive(const Board& board, const std::vector<VertexId>& partner) {
  for (const Cell& cell : board.cells()) {
    std::set<EdgeId> edges;
    for (const Dart dart : darts_round(board, cell)) edges.insert(edge_of(dart));
    const auto kept = static_cast<std::size_t>(std::ranges::count_if(edges, [&](EdgeId edge) {
      return edges.contains(
          *board.find_edge(partner[board.edges()[edge].u], partner[board.edges()[edge].v]));
    }));
    if (kept != 0 && kept != edges.size()) return cell;
  }
  return std::nullopt;
}

/// Holds a symmetry to the conditions of the theorem. Returns nothing unless the symmetry is its
/// own inverse and moves some edge.
std::optional<Involution> as_involution(const Board& board, const std::vector<VertexId>& partner,
                                        const std::vector<EdgeId>& rogue) {
  const auto returns = [&](const Edge& edge) {
    return partner[partner[edge.u]] == edge.u && partner[partner[edge.v]] == edge.v;
  };
  const auto moves = [&](const Edge& edge) {
    return partner[edge.u] != edge.u || partner[edge.v] != edge.v;
  };
  if (!std::ranges::all_of(board.edges(), returns) || std::ranges::none_of(board.edges(), moves))
    return std::nullopt;
  Involution involution{partner, std::nullopt, {}, {}};
  std::vector<EdgeId> own;
  for (EdgeId edge = 0; edge < board.edges().size(); ++edge) {
    const auto [u, v] = board.edges()[edge];
    const EdgeId image = *board.find_edge(partner[u], partner[v]);
    if (image == edge) own.push_back(edge);
    if (image > edge && !std::ranges::binary_search(rogue, edge))
      involution.mirror.pairs.emplace_back(Move{u, v}, Move{partner[v], partner[u]});
  }
  if (const std::optional<Cell> cell = part_involutive(board, partner)) {
    involution.obstacle = fmt::format("the cell {} is part-involutive", format_cell(board, *cell));
  } else if (own.size() > 1) {
    involution.obstacle = counted(own.size(), "edge") + " are their own partners";
  } else if (own.empty()) {
    involution.winner = Player::second;
  } else if (const auto [u, v] = board.edges()[own[0]];
             partner[u] == u || std::ranges::count(rogue, own[0]) > 0) {
    involution.obstacle =
        fmt::format("{} is its own partner, {}", format_edge(board, own[0]),
                    partner[u] == u ? "with its ends fixed" : "and cannot be marked");
  } else {
    involution.winner = Player::first;
    involution.mirror.opening = Move{u, v};
  }
  involution.mirror.player = involution.winner;
  return involution;
}

class ProofSearch {
 public:
  explicit ProofSearch(const Position& position)
      : board_(position.board()),
        rogue_(position.unmarkable_edges()),
        graph_(game_graph(board_, board_.cells())),
        trees_(graph_),
        vertices_(static_cast<u32>(board_.vertices().size())) {
    // With many like branches, the search leaves them out. Whatever it finds, they can be paired.
    constexpr std::size_t kFewBranches = 6;
    pairs_twins_ = trees_.order_factors().size() > kFewBranches;
    if (pairs_twins_) graph_ = trees_.core();
    // A vertex with no edge plays no part, so it stays where it is.
    std::vector<bool> has_edge(vertices_);
    for (const auto [u, v] : board_.edges()) has_edge[u] = has_edge[v] = true;
    for (VertexId vertex = 0; vertex < vertices_; ++vertex) {
      const u32 node = pairs_twins_ ? trees_.in_core(vertex) : vertex;
      if (!has_edge[vertex]) chosen_.push_back({node, node});
    }
    if (pairs_twins_) vertices_ = static_cast<u32>(graph_.colours.size());
  }

  std::optional<Proof> search() {
    constexpr double kMostToList = 2e5;
    const ColouredGraph from = coloured(false);
    const std::optional<Permutation> swap = isomorphism(from, coloured(true));
    if (!swap) return std::nullopt;
    const Automorphisms group = symmetries_of(from);
    const double order = std::accumulate(group.order_factors.begin(), group.order_factors.end(),
                                         1.0, std::multiplies{});
    constexpr double kAlwaysListed = 16;
    if (order > kAlwaysListed &&
        order * static_cast<double>(board_.vertices().size()) > kMostToList)
      return search_further(*swap, group);
    work_ += static_cast<u64>(order) * board_.vertices().size() / kVerticesAStep;
    for (const Permutation& element :
         generate(vertices_, group.generators, static_cast<std::size_t>(order))) {
      Permutation partner = product(*swap, element);
      if (pairs_twins_) {
        partner = trees_.extended(partner, static_cast<u32>(board_.vertices().size()));
        trees_.swap_fixed_twins(partner);
      }
      const std::optional<Involution> found = as_involution(board_, partner, rogue_);
      if (found && found->winner) return Proof{*found->winner, found->partner, found->mirror};
    }
    return std::nullopt;
  }

 private:
  /// Work is counted in nodes given to nauty. This much takes a second or so.
  static constexpr u64 kMostWork = 2'000'000;
  static constexpr u64 kVerticesAStep = 8;
  static constexpr u64 kEffortAStep = 200;

  std::optional<Proof> search_further(const Permutation& swap, const Automorphisms& group) {
    // The largest orbit leaves the smallest group.
    const std::vector<VertexId> orbits = orbits_of(group);
    std::vector<u32> sizes(vertices_);
    for (const VertexId first : orbits) ++sizes[first];
    const auto vertex = static_cast<VertexId>(std::ranges::max_element(sizes) - sizes.begin());

    // Partners that are alike as seen from this vertex lead to the same end.
    chosen_.push_back({vertex, vertex});
    const std::vector<VertexId> alike = orbits_of(symmetries_of(coloured(false)));
    chosen_.pop_back();
    std::set<VertexId> partners;
    for (VertexId other = 0; other < vertices_; ++other) {
      if (orbits[other] == vertex) partners.insert(alike[swap[other]]);
    }
    std::vector<VertexId> in_turn(partners.begin(), partners.end());
    std::ranges::stable_partition(in_turn, [&](VertexId partner) { return partner != vertex; });
    for (const VertexId partner : in_turn) {
      if (work_ > kMostWork) break;
      chosen_.push_back({vertex, partner});
      std::optional<Proof> found = search();
      chosen_.pop_back();
      if (found) return found;
    }
    return std::nullopt;
  }

  /// Each chosen vertex has a colour of its own or, if `swapped`, its partner's.
  [[nodiscard]] ColouredGraph coloured(bool swapped) const {
    const u32 in_use = std::ranges::max(graph_.colours) + 1;
    ColouredGraph graph = graph_;
    u32 next = 1;
    for (const auto [vertex, partner] : chosen_) {
      graph.colours[swapped ? partner : vertex] += in_use * next++;
      if (partner != vertex) graph.colours[swapped ? vertex : partner] += in_use * next++;
    }
    return graph;
  }

  Automorphisms symmetries_of(const ColouredGraph& graph) {
    Automorphisms group = find_automorphisms(graph, vertices_);
    work_ += graph.colours.size() + group.effort / kEffortAStep;
    return group;
  }

  /// Maps the vertices of one graph to those of another that differs only in its colours.
  std::optional<Permutation> isomorphism(const ColouredGraph& from, const ColouredGraph& to) {
    if (from.colours == to.colours) return trivial_group(vertices_).front();
    work_ += 2 * from.colours.size();
    Permutation image = product(passing_order(to), inverse(passing_order(from)));
    const auto links_under = [&](auto map) {
      std::vector<std::pair<u32, u32>> links;
      for (const auto& [a, b] : from.links) links.emplace_back(std::minmax({map(a), map(b)}));
      std::ranges::sort(links);
      return links;
    };
    if (product(to.colours, image) != from.colours ||
        links_under([&](u32 node) { return image[node]; }) != links_under(std::identity{}))
      return std::nullopt;
    image.resize(vertices_);
    return image;
  }

  /// The first vertex of each one's orbit.
  [[nodiscard]] std::vector<VertexId> orbits_of(const Automorphisms& group) const {
    boost::disjoint_sets_with_storage<> sets(vertices_);
    for (const Permutation& generator : group.generators) {
      for (VertexId vertex = 0; vertex < vertices_; ++vertex)
        sets.union_set(vertex, generator[vertex]);
    }
    std::map<std::size_t, VertexId> firsts;
    std::vector<VertexId> orbits;
    for (VertexId vertex = 0; vertex < vertices_; ++vertex)
      orbits.push_back(firsts.emplace(sets.find_set(vertex), vertex).first->second);
    return orbits;
  }

  const Board& board_;
  std::vector<EdgeId> rogue_;
  ColouredGraph graph_;
  HangingTrees trees_;
  bool pairs_twins_ = false;
  u32 vertices_;              ///< The nodes of `graph_` that a symmetry is listed for.
  std::vector<Edge> chosen_;  ///< Vertices with their partners.
  u64 work_ = 0;
};

}  // namespace

std::vector<Involution> find_involutions(const Board& board) {
  constexpr std::size_t kMostSymmetries = 2000;
  constexpr std::size_t kMostImages = 200'000;  // Of vertices, under all of them.
  const std::size_t most =
      std::clamp<std::size_t>(kMostImages / (board.vertices().size() + 1), 2, kMostSymmetries);
  const std::vector<EdgeId> rogue = Position(board).unmarkable_edges();
  std::vector<Involution> found;
  for (const std::vector<VertexId>& image : automorphisms(board, most)) {
    if (auto involution = as_involution(board, image, rogue))
      found.push_back(std::move(*involution));
  }
  std::ranges::stable_partition(
      found, [](const Involution& involution) { return involution.winner.has_value(); });
  return found;
}

std::optional<Proof> find_proof(const Position& position, Rules rules) {
  if (rules == Rules::misere || !position.played().empty() || position.board().edges().empty())
    return std::nullopt;
  try {
    return ProofSearch(position).search();
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

}  // namespace cycles
