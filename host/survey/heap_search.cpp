// The smallest gadgets that are heaps: every game of a census, held in every way.
#include "base/message.hpp"
#include "board/automorphisms.hpp"
#include "board/plane/planarity.hpp"
#include "cycles/families.hpp"
#include "cycles/survey.hpp"
#include "gadgets/reduction.hpp"
#include "runtime/parallel.hpp"

namespace cycles {
namespace detail {
namespace {

/// Whether the rest of a plane board can reach the terminals with no cell spoilt.
bool is_held_from_outside(Board board, std::span<const VertexId> terminals) {
  const VertexId one = board.add_vertex("outside 1");
  const VertexId other = board.add_vertex("outside 2");
  board.add_path({terminals.front(), one, other, terminals.back()});
  return cells_fit_the_plane(board);
}

std::vector<HeapGadget> heaps_of_board(const Board& board, unsigned terminals, Context& context) {
  const Graph graph = graph_of(board);
  const auto is_leaf = [&](VertexId vertex) { return graph[vertex].size() == 1; };
  std::vector<std::vector<VertexId>> placings;
  for (VertexId vertex = 0; vertex < graph.size(); ++vertex) {
    const auto leaves = std::ranges::count_if(graph[vertex], is_leaf);
    if (leaves > 1) return {};  // A second rogue edge changes nothing.
    if (leaves == 0 && graph[vertex].size() > 1) placings.push_back({vertex});
  }
  const auto heap_at = [&](const std::vector<VertexId>& placing) {
    return heap_of(classes_of(gadget_rules(board, placing), context));
  };
  // A heap at two terminals is one at each of them alone, which is far quicker to rule out.
  std::erase_if(placings, [&](const std::vector<VertexId>& single) {
    return !is_held_from_outside(board, single) || (terminals == 2 && !heap_at(single));
  });
  if (terminals == 2) {
    for (const auto singles = std::exchange(placings, {}); const auto& first : singles) {
      for (const auto& second : singles) {
        if (first < second) placings.push_back({first[0], second[0]});
      }
    }
  }
  std::vector<HeapGadget> found;
  std::set<std::vector<u32>> seen;
  for (const std::vector<VertexId>& placing : placings) {
    if (!seen.insert(certificate(game_graph(board, board.cells(), {}, placing))).second) continue;
    const std::optional<unsigned> heap = heap_at(placing);
    if (heap && is_held_from_outside(board, placing) && !is_reducible(board, placing))
      found.push_back({{board, placing}, *heap});
  }
  return found;
}

}  // namespace
}  // namespace detail

std::vector<HeapGadget> find_heaps(const HeapSearch& search, const Options& options) {
  using namespace detail;
  if (search.terminals != 1 && search.terminals != 2)
    throw InputError("a search is for gadgets with 1 or 2 terminals");
  if (search.edges.most > kMaxSearchedEdges)
    throw LimitError(message("a search takes `edges` up to {}", kMaxSearchedEdges));
  Context context(options);
  std::vector<HeapGadget> found;
  for (unsigned edges = std::max(search.edges.least, 1U); edges <= search.edges.most; ++edges) {
    std::vector<std::string> specs;
    SurveyOptions listing;
    listing.solve = options;
    listing.solve.on_progress = {};
    listing.on_row = [&](const SurveyRow& row) { specs.push_back(row.board); };
    run_census({CountRange{edges, edges}, {}, {}, Wanted::all, false, {}, search.geng}, listing);
    context.begin_phase(Phase::forward, search.edges.most + 1, static_cast<double>(specs.size()));
    context.begin_level(edges);
    std::vector<std::vector<HeapGadget>> of_each(specs.size());
    with_threads(context.options.threads, [&] {
      parallel_tasks(specs.size(), [&](u64 i) {
        of_each[i] = heaps_of_board(make_family(specs[i]), search.terminals, context);
        context.advance(1);
      });
    });
    for (std::vector<HeapGadget>& some : of_each)
      std::ranges::move(some, std::back_inserter(found));
  }
  return found;
}

}  // namespace cycles
