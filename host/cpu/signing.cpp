// The time would go to cache misses and to mispredicted branches. So a run of pairs goes through
// several short loops, each of which fetches what the next will read, and lists are sorted without
// a branch.
#include "cpu/signing.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/signing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cycles::detail::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Room for a list of options, and for a vector that starts at its end.
using ListRoom = Array<std::int32_t, 2 * kMaxTableEdges + 16>;

/// Sorts a list and drops its repeats. An item's place is the number of smaller items, which leaves
/// a hole for each repeat. Pair numbers are below 2^31, and signed comparisons are the quicker.
HWY_INLINE u32 sort_unique(const ListRoom& list, u32 size, u32* out) {
  constexpr hn::CappedTag<std::int32_t, 16> kTag;
  constexpr u32 kLanes = hn::MaxLanes(kTag);
  alignas(64) ListRoom places;
  alignas(64) ListRoom sorted;
  for (u32 first = 0; first < size; first += kLanes) {
    const auto items = hn::Load(kTag, &list[first]);
    auto smaller = hn::Zero(kTag);
    for (u32 i = 0; i < size; ++i)
      smaller = hn::Sub(smaller, hn::VecFromMask(kTag, hn::Lt(hn::Set(kTag, list[i]), items)));
    hn::Store(smaller, kTag, &places[first]);
    hn::Store(hn::Set(kTag, -1), kTag, &sorted[first]);
  }
  for (u32 i = 0; i < size; ++i) sorted[static_cast<u32>(places[i])] = list[i];
  u32 kept = 0;
  for (u32 i = 0; i < size; ++i) {
    out[kept] = static_cast<u32>(sorted[i]);
    kept += sorted[i] >= 0 ? 1 : 0;
  }
  return kept;
}

HWY_INLINE void write_signatures(const Draft& draft, PairLevel level, PairId first, u32 count) {
  constexpr u32 kPairsAhead = 4;
  alignas(64) ListRoom moves{};
  for (PairId id = first; id < first + count; ++id) {
    if (id + kPairsAhead < first + count) {
      const Pair later = pair_at(level, id + kPairsAhead);
      const Span<const ClassId> options = draft.old_options[later.old];
      for (u64 i = 0; later.state != kBackward && i < options.size; ++i)
        __builtin_prefetch(&draft.class_of[Pair{options[i], later.state}.entry()]);
    }
    const Pair pair = pair_at(level, id);
    Signature signature = bare_signature(draft, level, pair);
    if (signature.contact != kIllegal) {
      u32 size = 0;
      for_each_move(draft, pair, [&](PairId option) {
        moves[size] = static_cast<std::int32_t>(option);
        size += option != kIllegal ? 1 : 0;
      });
      u32* const options = draft.options.data + signature.start;
      signature.size = sort_unique(moves, size, options);
      if (size > 0) __builtin_prefetch(&draft.signatures[options[signature.size - 1]]);
    }
    draft.signatures[id] = signature;
  }
}

/// The classes that simpler_class() will try for a pair.
HWY_INLINE Span<const PairId> answers_of(const Draft& draft, PairId pair) {
  const Span<const PairId> options = draft.options_of(pair);
  return options.size == 0 ? options : draft.options_of(options[options.size - 1]);
}

void sign_pairs_here(const Draft& draft, PairLevel level, PairId first, Span<u32> tags,
                     HashIndex& index, std::span<HashIndex::Slot> slots) {
  constexpr u32 kPairsAhead = 8;
  constexpr u32 kCounts = 1 << kCountBits;
  static_assert(2 * kMaxTableEdges < kCounts);
  const auto count = static_cast<u32>(slots.size());
  write_signatures(draft, level, first, count);

  Array<u32, kMostSigned> hashes;
  Array<u32, kCounts>
      tag_of_first{};  // The tag of the pair in hand, cut to each number of options.
  for (u32 i = 0; i < count; ++i) {
    if (i + kPairsAhead < count) {
      const PairId* const answers = answers_of(draft, first + i + kPairsAhead).data;
      __builtin_prefetch(answers);
      __builtin_prefetch(answers + 16);
    }
    const PairId id = first + i;
    const ContactId contact = draft.signatures[id].contact;
    const Span<const PairId> options = draft.options_of(id);
    u64 sum = contact_term(contact);
    for (u64 j = 0; j < options.size; ++j) {
      tag_of_first[j] = static_cast<u32>(sum);
      sum += option_term(options[j]);
    }
    tags[id] = static_cast<u32>(sum);
    const PairId simpler = simpler_class(draft, id, [&](PairId known) {
      return tag_of_first[tags[known] % kCounts] == tags[known];
    });
    draft.class_of[pair_at(level, id).entry()] = simpler;
    slots[i] = contact != kIllegal && simpler == kIllegal ? 0 : kIllegal;
    hashes[i] = hash_from(sum);
    if (slots[i] != kIllegal) index.prefetch(hashes[i]);
  }
  for (u32 i = 0; i < count; ++i) {
    if (slots[i] == kIllegal) continue;
    slots[i] = index.insert(hashes[i], first + i,
                            [&](PairId other) { return same_signature(draft, first + i, other); });
  }
}

}  // namespace cycles::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cycles::detail::cpu {

HWY_EXPORT(sign_pairs_here);

void sign_pairs(const Draft& draft, PairLevel level, PairId first, Span<u32> tags, HashIndex& index,
                std::span<HashIndex::Slot> slots) {
  HWY_DYNAMIC_DISPATCH(sign_pairs_here)(draft, level, first, tags, index, slots);
}

}  // namespace cycles::detail::cpu
#endif
