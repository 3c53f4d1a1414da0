// The values of recent parts as they were taken, which spares finding their canonical forms again.
#pragma once

#include <span>

#include "methods/parts/sum_game.hpp"
#include "runtime/memory.hpp"

namespace cycles::detail::cpu {

template <class Key>
class RawValues {
 public:
  RawValues(MemoryBudget& memory, unsigned bits)
      : memory_(memory),
        shift_(64 - bits),
        keys_(memory, u64{1} << bits),
        values_(memory, u64{1} << bits) {
    std::ranges::fill(keys_, Key{0});
    std::ranges::fill(values_, 0);
  }

  /// Adds each known part's value to its move. Returns the others, moved to the front.
  std::span<Key> add_known(std::span<Key> parts, const u32* owners, Nimber* moves) {
    if (unknown_.size() < parts.size()) unknown_.make_room(memory_, 2 * parts.size());
    const Key* const keys = keys_.data();
    const Nimber* const values = values_.data();
    Unknown* const unknown = unknown_.data();
    const unsigned shift = shift_;
    u64 count = 0;
    for (u64 i = 0; i < parts.size(); ++i) {
      const Key part = parts[i];
      const u32 move = owners[i];
      const u64 slot = hash_key(part) >> shift;
      const u64 is_new = keys[slot] != part ? 1 : 0;
      moves[move] ^= static_cast<Nimber>(values[slot] & (is_new - 1));
      parts[count] = part;
      unknown[count] = {part, move};
      count += is_new;
    }
    return parts.first(count);
  }

  [[nodiscard]] u32 move_of(u64 unknown) const { return unknown_[unknown].move; }

  /// Takes the value of the unknown part with this index, and returns its move.
  u32 learn(u64 index, Nimber value) {
    const Unknown unknown = unknown_[index];
    const u64 slot = hash_key(unknown.part) >> shift_;
    keys_[slot] = unknown.part;
    values_[slot] = value;
    return unknown.move;
  }

 private:
  struct Unknown {
    Key part;
    u32 move;
  };

  MemoryBudget& memory_;
  unsigned shift_;
  HostArray<Key> keys_;
  HostArray<Nimber> values_;
  HostArray<Unknown> unknown_;
};

}  // namespace cycles::detail::cpu
