// The parts method for any SumGame: the values of some positions, by one trip through the pipeline.
#pragma once

#include <algorithm>
#include <vector>

#include "base/sort.hpp"
#include "base/stopwatch.hpp"
#include "solver/backends.hpp"
#include "solver/digest.hpp"

namespace cycles::detail {

/// The canonical parts of a position.
template <SumGame View, class Key = typename View::Key>
std::vector<Key> parts_of(const View& game, const Key& position) {
  std::vector<Key> parts;
  for_each_part(game, position, [&](const Key& part) { parts.push_back(game.canonical(part)); });
  return parts;
}

/// The parts of all these positions, sorted and distinct.
template <SumGame View, class Key = typename View::Key>
std::vector<Key> parts_of_all(const View& game, std::span<const Key> positions) {
  std::vector<Key> all;
  for (const Key& position : positions) {
    for_each_part(game, position, [&](const Key& part) { all.push_back(game.canonical(part)); });
  }
  all.resize(sort_unique(std::span(all)).size());
  return all;
}

/// Finds and values the states that the seeds, which are sorted and canonical parts, lead to. Calls
/// `on_level(level, states, values)` as each level is done.
template <class Game, class Key = typename Game::Key, class OnLevel>
void value_levels(const Game& game, std::span<const Key> seeds, Placement placement,
                  Context& context, RunReport& run, OnLevel on_level) {
  const typename Game::View view = game.view(OnHost{});
  const SumPasses<Key> passes = make_sum_passes(placement, game, context);
  Stopwatch watch;
  Frontier<Key> frontier(game.levels(), context.memory);
  frontier.add_by_level(view, seeds);
  Levels<Key> levels = find_levels(frontier, *passes.forward(), context);
  for (const HostArray<Key>& level : levels) run.states += level.size();
  run.forward_seconds = watch.lap();

  context.begin_phase(Phase::backward, game.levels(), run.states);
  if (context.options.digests) run.digests.resize(levels.size());
  const auto pass = passes.backward(run.states);
  for (unsigned level = game.levels(); level-- > 0;) {
    HostArray<Key> states = std::move(levels[level]);
    if (states.empty()) continue;
    context.begin_level(level);
    HostArray<Nimber> values(context.memory, states.size());
    pass->evaluate(level, states, values);
    if (context.options.digests)
      run.digests[level] = {states.size(),
                            digest_states<Key>(states, std::as_bytes(std::span(values)).data(), 1)};
    on_level(level, std::span<const Key>(states), std::span<const Nimber>(values));
    pass->keep(level, std::move(states), std::move(values));
  }
  run.backward_seconds = watch.lap();
}

/// The value of each position, which may be anything that a move leaves.
template <class Game, class Key = typename Game::Key>
std::vector<Nimber> value_positions(const Game& game, std::span<const Key> positions,
                                    Placement placement, Context& context, RunReport& run) {
  const typename Game::View view = game.view(OnHost{});
  run.method = Method::parts;
  run.key_bits = kKeyBits<Key>;
  run.value_bytes = sizeof(Nimber);
  const std::vector<Key> seeds = parts_of_all(view, positions);
  std::vector<Nimber> of_seed(seeds.size());
  value_levels<Game, Key>(
      game, seeds, placement, context, run,
      [&](unsigned level, std::span<const Key> states, std::span<const Nimber> found) {
        for (std::size_t i = 0; i < seeds.size(); ++i) {
          if (view.level_of(seeds[i]) == level)
            of_seed[i] = found[search(states.data(), states.size(), seeds[i])];
        }
      });
  std::vector<Nimber> values;
  for (const Key& position : positions) {
    const std::vector<Key> sum = parts_of(view, position);
    Nimber& value = values.emplace_back(sum.empty() ? view.end_value(Key{0}) : Nimber{0});
    for (const Key& part : sum) value ^= of_seed[search(seeds.data(), seeds.size(), part)];
  }
  return values;
}

}  // namespace cycles::detail
