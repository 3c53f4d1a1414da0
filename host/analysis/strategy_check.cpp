// The referee's check of a table of replies. It goes by PlainRules, and takes nothing from the
// solver.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "analysis/plain_rules.hpp"
#include "cycles/notation.hpp"
#include "cycles/strategy.hpp"

namespace cycles {
namespace {

using Marks = std::vector<Arrow>;

class Referee {
 public:
  explicit Referee(const Strategy& strategy)
      : strategy_(strategy), board_(strategy.start.board()), rules_(board_) {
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
  using Step = detail::PlainRules::Step;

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
          rules_.step(symmetry.reverses ? Move{image[v], image[u]} : Move{image[u], image[v]}));
    }
    std::set<std::set<EdgeId>> cells;
    std::set<std::set<EdgeId>> moved;
    for (const std::vector<Step>& round : rules_.rounds()) {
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

  /// The positions after each legal move.
  [[nodiscard]] std::vector<Marks> children(const Marks& marks) const {
    std::vector<Marks> found;
    for (const Move move : rules_.legal_moves(marks)) found.push_back(rules_.after(marks, move));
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
    if (next.empty() || (!strategy_.misere && !rules_.completing_moves(marks).empty())) return;
    auto reply = replies_.find(marks);
    for (std::size_t i = 0; reply == replies_.end() && i < images_.size(); ++i)
      reply = replies_.find(image_of(marks, images_[i]));
    if (reply == replies_.end()) fail(marks, "the strategy has no reply");
    if (!followed_.insert(reply->first).second) return;
    const Move move = reply->second;
    if (std::ranges::count(rules_.legal_moves(reply->first), move) == 0)
      fail(reply->first, "the reply " + format_move(board_, move) + " is illegal");
    opponents_turn(rules_.after(reply->first, move));
  }

  const Strategy& strategy_;
  const Board& board_;
  detail::PlainRules rules_;
  std::vector<std::vector<Step>> images_;
  std::map<Marks, Move> replies_;
  std::set<Marks> met_;
  std::set<Marks> followed_;
};

}  // namespace

std::uint64_t verify_strategy(const Strategy& strategy) { return Referee(strategy).check(); }

}  // namespace cycles
