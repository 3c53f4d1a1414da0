// Kayles: knock down one pin, or two that stand side by side. A key has a bit for each pin.
#pragma once

#include "games/match.hpp"

namespace cycles::detail::games {

struct Kayles {
  using Key = u64;
  static constexpr bool kSided = false;

  [[nodiscard]] CYCLES_INLINE u32 size(Key pins) const { return count_bits(pins); }
  [[nodiscard]] u64 most_moves(u32 pins) const { return u64{2} * pins; }

  template <class Visit>
  CYCLES_INLINE void for_each_move(Key pins, u32 /*side*/, Visit visit) const {
    for_each_bit(pins, [&](Key pin) {
      const Key pair = pins & (pin | (pin << 1));
      visit(pins ^ pin, pin);
      if (pair != pin) visit(pins ^ pair, pair);
    });
  }

  CYCLES_INLINE Key take_part(Key& pins) const {
    const Key row = pins & ~(pins + lowest(pins));
    pins ^= row;
    return row;
  }

  [[nodiscard]] CYCLES_INLINE Key canonical(Key pins) const { return pins >> lowest_index(pins); }
};

}  // namespace cycles::detail::games
