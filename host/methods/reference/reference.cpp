#include "methods/reference/reference.hpp"

#include <fmt/format.h>

namespace cycles::detail {

Reference::Reference(const Board& board, Rules rules, Context& context)
    : board_(board),
      rules_(rules),
      around_vertex_(board.vertices().size()),
      context_(context),
      reserved_(context.memory) {
  constexpr std::size_t kMaxEdges = 1000;  // It recurses once for each move.
  if (board.edges().size() > kMaxEdges) {
    throw LimitError(fmt::format("the reference method takes at most {} edges", kMaxEdges));
  }
  for (const auto [u, v] : board.edges()) {
    around_vertex_[u].push_back(step(u, v));
    around_vertex_[v].push_back(step(v, u));
  }
  for (const Cell& cell : board.cells()) {
    std::vector<Step>& steps = around_cell_.emplace_back();
    for (std::size_t i = 0; i < cell.size(); ++i) {
      steps.push_back(step(cell[i], cell[(i + 1) % cell.size()]));
    }
  }
}

Reference::Step Reference::step(VertexId from, VertexId to) const {
  const EdgeId edge = board_.find_edge(from, to).value();
  return {edge, board_.edges()[edge].u == from ? Arrow::forward : Arrow::backward};
}

bool Reference::all_one_way(const std::vector<Step>& steps) const {
  std::size_t along = 0;
  for (const Step step : steps) {
    if (arrows_[step.edge] == Arrow::none) return false;
    if (arrows_[step.edge] == step.along) ++along;
  }
  return along == 0 || along == steps.size();
}

bool Reference::cell_completed() const {
  return std::ranges::any_of(around_cell_, [&](const auto& steps) { return all_one_way(steps); });
}

template <class Visit>
void Reference::for_each_move(Visit visit) {
  const auto sink_or_source = [&](VertexId vertex) {
    return !board_.vertices()[vertex].free && all_one_way(around_vertex_[vertex]);
  };
  for (EdgeId edge = 0; edge < arrows_.size(); ++edge) {
    if (arrows_[edge] != Arrow::none) continue;
    const auto [u, v] = board_.edges()[edge];
    for (const Arrow arrow : {Arrow::forward, Arrow::backward}) {
      arrows_[edge] = arrow;
      if (!sink_or_source(u) && !sink_or_source(v)) {
        visit(arrow == Arrow::forward ? Move{u, v} : Move{v, u});
      }
    }
    arrows_[edge] = Arrow::none;
  }
}

bool Reference::can_complete_cell() {
  bool can = false;
  for_each_move([&](Move) { can = can || cell_completed(); });
  return can;
}

unsigned Reference::value() {
  const unsigned end_value = rules_ == Rules::misere ? 1 : 0;
  if (cell_completed()) return end_value;

  std::string key(arrows_.size() / 4 + 1, '\0');
  for (std::size_t i = 0; i < arrows_.size(); ++i) {
    key[i / 4] = static_cast<char>(key[i / 4] | static_cast<int>(arrows_[i]) << (2 * (i % 4)));
  }
  if (const auto known = memo_.find(key); known != memo_.end()) return known->second;

  context_.poll();
  std::set<unsigned> options;
  for_each_move([&](Move) {
    if (rules_ != Rules::no_death || !can_complete_cell()) options.insert(value());
  });
  unsigned result = options.empty() ? end_value : 0;
  while (options.contains(result)) ++result;

  constexpr u64 kBytesPerEntry = 96;
  reserved_.grow_to((memo_.size() + 1) * (kBytesPerEntry + key.size()));
  memo_.emplace(std::move(key), result);
  return result;
}

std::optional<unsigned> Reference::nimber(const std::vector<Arrow>& arrows) {
  arrows_ = arrows;
  if (rules_ == Rules::no_death && !cell_completed() && can_complete_cell()) return std::nullopt;
  return value();
}

std::vector<Move> Reference::winning_moves(const std::vector<Arrow>& arrows) {
  arrows_ = arrows;
  std::vector<Move> moves;
  if (cell_completed()) return moves;
  for_each_move([&](Move move) {
    const bool death = rules_ == Rules::no_death && !cell_completed() && can_complete_cell();
    if (!death && value() == 0) moves.push_back(move);
  });
  return moves;
}

}  // namespace cycles::detail
