// The parts method, for any SumGame. A state is one part, and its value is its nimber.
#pragma once

#include "base/sort.hpp"
#include "methods/parts/driver.hpp"
#include "methods/parts/known_parts.hpp"
#include "methods/parts/memory_levels.hpp"
#include "methods/placement.hpp"

namespace cycles::detail {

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
