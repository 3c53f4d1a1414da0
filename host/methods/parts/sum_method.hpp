// The parts method, for any SumGame. A state is one part, and its value is its nimber.
#pragma once

#include <map>
#include <optional>

#include "base/sort.hpp"
#include "methods/parts/kernels.hpp"
#include "methods/parts/level_method.hpp"
#include "methods/parts/memory_levels.hpp"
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

template <class Game, class Key = typename Game::Key>
class SumMethod : public LevelMethod<Key> {
 public:
  /// The game must outlive this. The positions may be anything that a move leaves.
  SumMethod(const Game& game, std::vector<Key> positions, Placement placement, Context& context)
      : game_(game), positions_(std::move(positions)), placement_(placement), context_(context) {}

  [[nodiscard]] LevelShape shape() const override {
    return {game_.levels(), bytes_for_edges(game_.levels() - 1), sizeof(Nimber)};
  }

  void seed(Frontier<Key>& frontier) override {
    const typename Game::View view = game_.view(OnHost{});
    std::vector<Key> parts;
    for (const Key& position : positions_) {
      for_each_part(view, position,
                    [&](const Key& part) { parts.push_back(view.canonical(part)); });
    }
    frontier.add_by_level(view, sort_unique(std::span(parts)));
  }

  std::unique_ptr<ForwardPass<Key>> forward() override {
    return CYCLES_ON(placement_.backend, sum_passes(game_, context_)).forward();
  }
  std::unique_ptr<BackwardPass<Key>> backward(LevelStore<Key>& store) override {
    return CYCLES_ON(placement_.backward(), sum_passes(game_, context_)).backward(store);
  }

  /// The value of each of the positions.
  std::vector<Nimber> read_values(const Lookup<Key>& lookup, RunReport& report) const {
    report.method = Method::parts;
    report.backend = placement_.backend;
    report.retrograde = placement_.retrograde;
    KnownParts<typename Game::View> known(game_.view(OnHost{}), lookup);
    std::vector<Nimber> values;
    for (const Key& position : positions_) values.push_back(known.of_position(position));
    return values;
  }

 private:
  const Game& game_;
  std::vector<Key> positions_;
  Placement placement_;
  Context& context_;
};

/// The value of each position, by a run in memory.
template <class Game, class Key = typename Game::Key>
std::vector<Nimber> value_positions(const Game& game, std::vector<Key> positions,
                                    Placement placement, bool digests, Context& context,
                                    RunReport& report) {
  SumMethod<Game> method(game, std::move(positions), placement, context);
  MemoryLevels<Key> store(method.shape(), {.digests = digests}, context);
  std::vector<Nimber> values;
  drive<Key>(method, store, 0, report,
             [&](const Lookup<Key>& lookup) { values = method.read_values(lookup, report); });
  return values;
}

}  // namespace cycles::detail
