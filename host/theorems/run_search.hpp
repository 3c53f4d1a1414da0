// Looks for a set of states in which every move has a reply that stays in the set. Every play ends,
// so the player to move loses them all.
//
// The search hopes for the best. A state is taken to be lost until some move from it has no reply,
// and then only the states that relied on it are looked at again.
#pragma once

#include <deque>

#include "cycles/position.hpp"
#include "runtime/context.hpp"
#include "theorems/run_game.hpp"

namespace cycles::detail::runs {

/// How much a search knows and may do. A higher level proves more, and takes longer.
struct Level {
  int threshold;
  int reach;       ///< A reply leaves at most this many edges at one end of an open run.
  int most_asked;  ///< The longest open run whose least size may be treated apart.
  bool copying;
};

/// Guesses the winner of a state from its shortest position, to spare the search most of its work.
class ShortestGames {
 public:
  ShortestGames(const Frame& frame, Context& context);
  bool mover_loses(State state);
  /// The positions looked at so far.
  [[nodiscard]] u64 work() const { return work_; }
  /// Past this much work(), mover_loses() throws OutOfEffort.
  u64 most_work = 0;

 private:
  bool solve(const State& state);
  u8 nimber_of_legs(const State& state);
  void count_work();

  Game game_;
  Context& context_;
  StateTable is_lost_;
  StateTable star_nimbers_;
  u64 work_ = 0;
};

struct OutOfEffort : std::exception {};

class Search {
 public:
  Search(const Frame& frame, Level level, ShortestGames& shortest, Context& context);

  /// The winner of all boards of a state, if that is proved within the effort, which counts the
  /// positions looked at.
  std::optional<Player> prove(const State& start, u64 effort);
  /// The lost states and the replies that some proved starts need.
  [[nodiscard]] Json strategy(std::span<const std::pair<State, Player>> proved) const;
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] u64 work() const { return work_; }

 private:
  using NodeId = u32;
  /// The claim that the player to move in a state wins, or that this player loses.
  struct Node {
    KeptState kept;
    bool mover_wins;
    bool is_refuted = false;
    bool is_backed = false;  ///< It follows from its `needs`, none of which is refuted.
    Reply reply{};
    std::vector<NodeId> needs{};
    std::vector<NodeId> users{};
  };

  NodeId node_of(const State& state, bool mover_wins);
  [[nodiscard]] std::optional<NodeId> find_node(const State& state, bool mover_wins) const;
  [[nodiscard]] int cost_of(const State& state, bool mover_wins) const;
  bool may_hold(const State& state, bool mover_wins);
  bool back_by_a_reply(NodeId id);
  bool back_against_every_move(NodeId id);
  void examine(NodeId id, std::vector<NodeId>& stack);
  [[nodiscard]] std::vector<NodeId> reached_from(std::vector<NodeId> roots) const;

  Game game_;
  Level level_;
  ShortestGames& shortest_;
  Context& context_;
  Reservation reserved_;
  u64 bytes_ = 0;
  mutable u64 work_ = 0;
  std::array<StateTable, 2> ids_;  ///< Of the claims that the mover loses, and wins.
  std::deque<Node> nodes_;
};

}  // namespace cycles::detail::runs
