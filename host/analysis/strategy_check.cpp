// The referee's check. It states the rules afresh, on a plain list of arrows, and takes nothing
// from the solver: only the board, and the names of things for its messages.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "cycles/notation.hpp"
#include "cycles/strategy.hpp"

namespace cycles {
namespace {

using Marks = std::vector<Arrow>;

class Referee {
 public:
  explicit Referee(const Strategy& strategy)
      : strategy_(strategy), board_(strategy.start.board()), leaving_(board_.vertices().size()) {
    for (const auto [u, v] : board_.edges()) {
      leaving_[u].push_back(step({u, v}));
      leaving_[v].push_back(step({v, u}));
    }
    for (const Cell& cell : board_.cells()) {
      rounds_.emplace_back();
      for (std::size_t i = 0; i < cell.size(); ++i)
        rounds_.back().push_back(step({cell[i], cell[(i + 1) % cell.size()]}));
    }
    for (const Strategy::Symmetry& symmetry : strategy.symmetries)
      images_.push_back(checked_images(symmetry));
    for (const Reply& reply : strategy.replies) {
      if (reply.arrows.size() != board_.edges().size())
        throw std::runtime_error("a position has the wrong number of edges");
      if (!replies_.emplace(reply.arrows, reply.move).second)
        fail(reply.arrows, "there are two replies");
    }
  }

  std::uint64_t check() {
    const Marks& start = strategy_.start.arrows();
    if (strategy_.start.to_move() == strategy_.player) {
      own_turn(start);
    } else {
      opponents_turn(start);
    }
    return met_.size();
  }

 private:
  struct Step {
    EdgeId edge;
    Arrow way;
  };

  [[nodiscard]] Step step(Move move) const {
    const EdgeId edge = board_.find_edge(move.from, move.to).value();
    return {edge, board_.edges()[edge].u == move.from ? Arrow::forward : Arrow::backward};
  }

  [[noreturn]] void fail(const Marks& marks, const std::string& why) const {
    std::vector<Move> arrows;
    for (EdgeId edge = 0; edge < marks.size(); ++edge) {
      const auto [u, v] = board_.edges()[edge];
      if (marks[edge] != Arrow::none)
        arrows.push_back(marks[edge] == Arrow::forward ? Move{u, v} : Move{v, u});
    }
    throw std::runtime_error(
        fmt::format("in the position \"{}\", {}", format_moves(board_, arrows), why));
  }

  /// Where each edge's forward arrow goes.
  [[nodiscard]] std::vector<Step> checked_images(const Strategy::Symmetry& symmetry) const {
    const std::vector<VertexId>& image = symmetry.image;
    const auto require = [&](bool condition, const std::string& fault) {
      if (!condition)
        throw std::runtime_error(
            fmt::format("symmetry {} is false: {}", images_.size() + 1, fault));
    };
    require(image.size() == board_.vertices().size() &&
                std::set(image.begin(), image.end()).size() == image.size() &&
                std::ranges::max(image) < image.size(),
            "it is no permutation of the vertices");
    for (VertexId vertex = 0; vertex < image.size(); ++vertex) {
      require(board_.vertices()[vertex].free == board_.vertices()[image[vertex]].free,
              "it takes a free vertex to one that is not");
    }
    std::vector<Step> steps;
    for (EdgeId edge = 0; edge < board_.edges().size(); ++edge) {
      const auto [u, v] = board_.edges()[edge];
      require(board_.find_edge(image[u], image[v]).has_value(),
              "it takes " + format_edge(board_, edge) + " to no edge");
      steps.push_back(
          step(symmetry.reverses ? Move{image[v], image[u]} : Move{image[u], image[v]}));
    }
    std::set<std::set<EdgeId>> cells;
    std::set<std::set<EdgeId>> moved;
    for (const std::vector<Step>& round : rounds_) {
      std::set<EdgeId> edges;
      std::set<EdgeId> images;
      for (const Step side : round) {
        edges.insert(side.edge);
        images.insert(steps[side.edge].edge);
      }
      cells.insert(edges);
      moved.insert(images);
    }
    require(cells == moved, "it takes a cell to no cell");
    return steps;
  }

  static Marks image_of(const Marks& marks, const std::vector<Step>& steps) {
    Marks image(marks.size());
    for (EdgeId edge = 0; edge < marks.size(); ++edge) {
      if (marks[edge] != Arrow::none)
        image[steps[edge].edge] = marks[edge] == steps[edge].way ? Arrow::forward : Arrow::backward;
    }
    return image;
  }

  static bool all_one_way(const Marks& marks, const std::vector<Step>& steps) {
    const auto along = static_cast<std::size_t>(
        std::ranges::count_if(steps, [&](Step s) { return marks[s.edge] == s.way; }));
    return (along == 0 || along == steps.size()) &&
           std::ranges::none_of(steps, [&](Step s) { return marks[s.edge] == Arrow::none; });
  }

  [[nodiscard]] bool has_cycle_cell(const Marks& marks) const {
    return std::ranges::any_of(
        rounds_, [&](const std::vector<Step>& round) { return all_one_way(marks, round); });
  }

  /// The positions after each legal move.
  [[nodiscard]] std::vector<Marks> children(Marks marks) const {
    std::vector<Marks> found;
    if (has_cycle_cell(marks)) return found;
    const auto is_sink_or_source = [&](VertexId vertex) {
      return !board_.vertices()[vertex].free && all_one_way(marks, leaving_[vertex]);
    };
    for (EdgeId edge = 0; edge < marks.size(); ++edge) {
      if (marks[edge] != Arrow::none) continue;
      for (const Arrow way : {Arrow::forward, Arrow::backward}) {
        marks[edge] = way;
        if (!is_sink_or_source(board_.edges()[edge].u) &&
            !is_sink_or_source(board_.edges()[edge].v))
          found.push_back(marks);
      }
      marks[edge] = Arrow::none;
    }
    return found;
  }

  void opponents_turn(const Marks& marks) {
    if (!met_.insert(marks).second) return;
    const std::vector<Marks> next = children(marks);
    if (next.empty() && strategy_.misere)
      fail(marks, "the strategy has made the last move, and so has lost");
    for (const Marks& child : next) own_turn(child);
  }

  /// A symmetric position is won just when this one is, so play goes on from the one in the table.
  void own_turn(const Marks& marks) {
    const std::vector<Marks> next = children(marks);
    if (next.empty() && !strategy_.misere)
      fail(marks, "the opponent has made the last move, and so has won");
    if (next.empty() || (!strategy_.misere && std::ranges::any_of(next, [&](const Marks& child) {
          return has_cycle_cell(child);
        })))
      return;
    auto reply = replies_.find(marks);
    for (std::size_t i = 0; reply == replies_.end() && i < images_.size(); ++i)
      reply = replies_.find(image_of(marks, images_[i]));
    if (reply == replies_.end()) fail(marks, "the strategy has no reply");
    if (!followed_.insert(reply->first).second) return;
    const Move move = reply->second;
    Marks after = reply->first;
    if (board_.find_edge(move.from, move.to)) after[step(move).edge] = step(move).way;
    if (std::ranges::count(children(reply->first), after) == 0)
      fail(reply->first, "the reply " + format_move(board_, move) + " is illegal");
    opponents_turn(after);
  }

  const Strategy& strategy_;
  const Board& board_;
  std::vector<std::vector<Step>> leaving_;
  std::vector<std::vector<Step>> rounds_;
  std::vector<std::vector<Step>> images_;
  std::map<Marks, Move> replies_;
  std::set<Marks> met_;
  std::set<Marks> followed_;
};

}  // namespace

std::uint64_t verify_strategy(const Strategy& strategy) { return Referee(strategy).check(); }

}  // namespace cycles
