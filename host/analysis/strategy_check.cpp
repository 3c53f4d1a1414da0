// The referee's check of a table of replies. It goes by PlainRules, and takes nothing from the
// solver.
#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <span>
#include <stdexcept>
#include <unordered_map>
#include <unordered_set>

#include "analysis/plain_rules.hpp"
#include "cycles/notation.hpp"
#include "cycles/strategy.hpp"
#include "runtime/parallel.hpp"

namespace cycles {
namespace {

using Marks = std::vector<Arrow>;

std::string_view bytes_of(const Marks& marks) {
  return {reinterpret_cast<const char*>(marks.data()), marks.size()};
}

class Referee {
 public:
  explicit Referee(const Strategy& strategy)
      : strategy_(strategy), board_(strategy.start.board()), rules_(board_) {
    for (const Strategy::Symmetry& symmetry : strategy.symmetries)
      images_.push_back(checked_images(symmetry));
    replies_.reserve(strategy.replies.size());
    for (const Reply& reply : strategy.replies) {
      if (reply.arrows.size() != board_.edges().size())
        throw std::runtime_error("a position has the wrong number of edges");
      if (!replies_.emplace(bytes_of(reply.arrows), &reply).second)
        fail(reply.arrows, "there are two replies");
    }
  }

  /// Goes move by move, and tries the opponent's moves on all threads.
  std::uint64_t check() {
    std::vector<Marks> waiting{strategy_.start.arrows()};
    if (strategy_.start.to_move() == strategy_.player) {
      Marks image;
      waiting = follow({{reply_to(waiting[0], image)}});
    }
    std::uint64_t met = 0;
    while (!waiting.empty()) {
      met += waiting.size();
      constexpr std::size_t kPositionsATask = 512;
      std::vector<std::vector<const Reply*>> needed(
          detail::divide_up(waiting.size(), kPositionsATask));
      detail::parallel_ranges(waiting.size(), kPositionsATask,
                              [&](std::size_t first, std::size_t count) {
                                for (Marks& marks : std::span(waiting).subspan(first, count))
                                  try_each_move(marks, needed[first / kPositionsATask]);
                              });
      waiting = follow(needed);
    }
    return met;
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

  void try_each_move(Marks& marks, std::vector<const Reply*>& needed) const {
    const std::vector<Move> moves = rules_.legal_moves(marks);
    if (moves.empty() && strategy_.misere)
      fail(marks, "the strategy has made the last move, and so has lost");
    Marks image;
    for (const Move move : moves) {
      const auto [edge, way] = rules_.step(move);
      marks[edge] = way;
      needed.push_back(reply_to(marks, image));
      marks[edge] = Arrow::none;
    }
  }

  /// Returns null if the position needs no reply. A symmetric position is won just when this one
  /// is, so the reply may be to that.
  const Reply* reply_to(Marks& marks, Marks& image) const {
    if (strategy_.misere ? rules_.legal_moves(marks, 1).empty() : rules_.can_complete(marks))
      return nullptr;
    auto reply = replies_.find(bytes_of(marks));
    for (auto steps = images_.begin(); reply == replies_.end() && steps != images_.end(); ++steps) {
      image.assign(marks.size(), Arrow::none);
      for (EdgeId edge = 0; edge < marks.size(); ++edge) {
        const auto [to, way] = (*steps)[edge];
        if (marks[edge] != Arrow::none)
          image[to] = marks[edge] == way ? Arrow::forward : Arrow::backward;
      }
      reply = replies_.find(bytes_of(image));
    }
    if (reply != replies_.end()) return reply->second;
    fail(marks, rules_.legal_moves(marks).empty()
                    ? "the opponent has made the last move, and so has won"
                    : "the strategy has no reply");
  }

  /// Plays each reply once, and returns the distinct positions that they lead to.
  std::vector<Marks> follow(const std::vector<std::vector<const Reply*>>& needed) const {
    std::vector<bool> is_followed(strategy_.replies.size());
    std::unordered_set<std::string_view> seen;
    std::vector<Marks> next;
    for (const Reply* reply : std::views::join(needed)) {
      if (reply == nullptr) continue;
      auto followed = is_followed[static_cast<std::size_t>(reply - strategy_.replies.data())];
      if (followed) continue;
      followed = true;
      const auto [from, to] = reply->move;
      Marks marks = reply->arrows;
      if (!board_.find_edge(from, to) || rules_.has_cycle_cell(marks) ||
          !rules_.is_legal(marks, rules_.step(reply->move)))
        fail(marks, "the reply " + format_move(board_, reply->move) + " is illegal");
      next.push_back(rules_.after(std::move(marks), reply->move));
      if (!seen.insert(bytes_of(next.back())).second) next.pop_back();
    }
    return next;
  }

  const Strategy& strategy_;
  const Board& board_;
  detail::PlainRules rules_;
  std::vector<std::vector<Step>> images_;
  std::unordered_map<std::string_view, const Reply*> replies_;
};

}  // namespace

std::uint64_t verify_strategy(const Strategy& strategy) { return Referee(strategy).check(); }

}  // namespace cycles
