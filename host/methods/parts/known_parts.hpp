// The value of any position from the parts that a run left behind.
#pragma once

#include <map>
#include <optional>

#include "methods/parts/kernels.hpp"

namespace cycles::detail {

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

}  // namespace cycles::detail
