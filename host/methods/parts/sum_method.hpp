// The parts method, for any SumGame. A state is one part, and its value is its nimber.
#pragma once

#include <map>
#include <optional>

#include "base/sort.hpp"
#include "methods/parts/kernels.hpp"
#include "methods/parts/level_method.hpp"
#include "methods/parts/level_store.hpp"
#include "methods/placement.hpp"

namespace cycles::detail {

// The value of any position from the parts that a run left behind.

template <SumGame View, class Key = typename View::Key>
std::vector<Key> after_moves(const View& game, const Key& state) {
  std::vector<Key> rests;
  game.for_each_move(state, [&](const Key& rest) { rests.push_back(rest); });
  return rests;
}

template <SumGame View, class Key = typename View::Key>
class KnownParts {
 public:
  KnownParts(const View& game, Lookup<Key> lookup) : game_(game), lookup_(std::move(lookup)) {}

  Nimber of_position(const Key& position) {
    std::optional<Nimber> sum;
    for_each_part(game_, position,
                  [&](const Key& part) { sum = sum.value_or(0) ^ of_part(game_.canonical(part)); });
    return sum.value_or(game_.end_value(Key{0}));
  }

 private:
  /// The root is not among the states. Nor is every key of a part: with sorted gaps or a huge
  /// group, its key can depend on the moves that led to it. A few moves on, known parts are met
  /// again.
  Nimber of_part(const Key& part) {
    if (const std::byte* const value = lookup_(game_.level_of(part), part))
      return static_cast<Nimber>(*value);
    if (const auto known = worked_out_.find(part); known != worked_out_.end()) return known->second;
    std::vector<Nimber> moves;
    for (const Key& rest : after_moves(game_, part)) moves.push_back(of_position(rest));
    return worked_out_[part] = combine(game_, part, moves);
  }

  View game_;
  Lookup<Key> lookup_;
  std::map<Key, Nimber> worked_out_;
};

/// The game must outlive the result. The positions may be anything that a move leaves.
template <class Game, class Key = typename Game::Key>
LevelMethod<Key> sum_method(const Game& game, const std::vector<Key>& positions,
                            Placement placement, Context& context) {
  const auto seed = [&game, positions](Frontier<Key>& frontier) {
    const typename Game::View view = game.view(OnHost{});
    std::vector<Key> parts;
    for (const Key& position : positions) {
      for_each_part(view, position,
                    [&](const Key& part) { parts.push_back(view.canonical(part)); });
    }
    frontier.add_by_level(view, sort_unique(std::span(parts)));
  };
  return {CYCLES_ON(placement.backend, sum_passes(game, context)).forward,
          CYCLES_ON(placement.backward(), sum_passes(game, context)).backward,
          {game.levels(), bytes_for_edges(game.levels() - 1), sizeof(Nimber)},
          seed};
}

inline void report_parts(Placement placement, RunReport& report) {
  report.method = Method::parts;
  report.backend = placement.backend;
  report.retrograde = placement.retrograde;
}

/// The value of each position, by a run in memory.
template <class Game, class Key = typename Game::Key>
std::vector<Nimber> value_positions(const Game& game, const std::vector<Key>& positions,
                                    Placement placement, bool digests, Context& context,
                                    RunReport& report) {
  LevelMethod<Key> method = sum_method(game, positions, placement, context);
  MemoryLevels<Key> store(method.shape, {.digests = digests}, context);
  std::vector<Nimber> values;
  report_parts(placement, report);
  drive<Key>(method, store, 0, report, [&](const Lookup<Key>& lookup) {
    KnownParts<typename Game::View> known(game.view(OnHost{}), lookup);
    for (const Key& position : positions) values.push_back(known.of_position(position));
  });
  return values;
}

}  // namespace cycles::detail
