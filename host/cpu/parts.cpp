// The Game of Cycles by parts on the CPU.
#include "cpu/bit_sliced.hpp"
#include "cpu/sums.hpp"
#include "methods/parts/game.hpp"

namespace cycles::detail::cpu {

template <class Key>
class PartTaker<CyclesParts<Key>, Key> {
  static_assert(kBitSlicedKeys <= kSpareKeys);

 public:
  PartTaker(const CyclesParts<Key>& game, MemoryBudget& memory)
      : view_(game.view(OnHost{})),
        rules_(game.layout()),
        scratch_(memory, rules_.scratch_words(kKeyWords<Key>)) {}

  void take(Key* rests, Key* parts, u64 count, bool settle) {
    constexpr u64 kWorthSlicing = 8;
    if (count < kWorthSlicing || !view_.rules.normal_form) {
      take_each(view_, rests, parts, count, settle);
      if (!takes_raw()) canonicalize_each(view_, parts, count);
      return;
    }
    std::fill(rests + count, rests + round_up(count, kBitSlicedKeys), Key{0});
    take_bit_sliced(rules_, kKeyWords<Key>, words(rests), words(parts), count, settle,
                    scratch_.data());
  }

  [[nodiscard]] bool takes_raw() const { return !rules_.canonicalizes; }

  void canonicalize(Key* parts, u64 count) {
    if constexpr (kKeyWords<Key> == 1) {
      if (!view_.only_generators) return canonicalize_all(view_, parts, count);
    }
    canonicalize_each(view_, parts, count);
  }

 private:
  static u64* words(Key* keys) { return reinterpret_cast<u64*>(keys); }

  PartsView<Key> view_;
  BitSlicedRules rules_;
  HostArray<u64> scratch_;
};

#define CYCLES_INSTANTIATE(Key) \
  template LevelMethod<Key> sum_passes(const CyclesParts<Key>&, Context&);
CYCLES_FOR_EACH_KEY(CYCLES_INSTANTIATE)

}  // namespace cycles::detail::cpu
