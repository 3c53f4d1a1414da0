// The parts method for the Game of Cycles.
#pragma once

#include "board/position_key.hpp"
#include "methods/parts/game.hpp"
#include "methods/parts/sum_method.hpp"
#include "methods/question.hpp"

namespace cycles::detail {

/// The game is a base and not a member, so that it is made before the method that refers to it.
template <class KeyType>
class PartsMethod final : private CyclesParts<KeyType>, public SumMethod<CyclesParts<KeyType>> {
  using Game = CyclesParts<KeyType>;

 public:
  using Key = KeyType;

  /// The layout must outlive this.
  PartsMethod(const PartsLayout& layout, Placement placement, Context& context)
      : Game(layout), SumMethod<Game>(*this, openings(*this), placement, context) {}

  void answer(const Lookup<Key>& lookup, Answer& found) const {
    const std::vector<Nimber> values = this->read_values(lookup, found.run);
    const PartsView<Key> game = Game::view(OnHost{});
    found.root = {combine(game, Game::root(), values), true};
    for_each_bit(game.moves(Game::root()).legal, [&](const Key& dart) {
      found.children.emplace_back(Game::layout().compiled.moves[lowest_index(dart)],
                                  Bound{values[found.children.size()], true});
    });
    found.run.symmetries = static_cast<unsigned>(Game::layout().symmetries.size());
  }

  /// Every call must give the same lookup.
  std::optional<Bound> find(const Position& position, const Lookup<Key>& lookup) {
    if (!known_) known_.emplace(Game::view(OnHost{}), lookup);
    const PartsLayout& numbering = Game::layout();
    return Bound{
        known_->of_position(key_of<Key>(position, numbering.compiled, 0, numbering.edges())), true};
  }

 private:
  /// What each legal dart leaves, in the order of the darts.
  static std::vector<Key> openings(const Game& game) {
    const PartsView<Key> rules = game.view(OnHost{});
    const auto moves = rules.moves(game.root());
    std::vector<Key> rests;
    for_each_bit(moves.legal, [&](const Key& dart) {
      rests.push_back(rules.after(game.root(), dart, moves.wins));
    });
    return rests;
  }

  std::optional<KnownParts<PartsView<Key>>> known_;
};

}  // namespace cycles::detail
