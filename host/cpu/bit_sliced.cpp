#include "cpu/bit_sliced.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/bit_sliced.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/transpose.hpp"

HWY_BEFORE_NAMESPACE();
namespace cycles::detail::cpu::HWY_NAMESPACE {

/// Vectors in scratch memory, one for each dart, edge or pair.
struct Rows {
  u64* words;

  HWY_INLINE Vec operator[](u64 row) const { return hn::Load(kTag, words + row * kWords); }
  HWY_INLINE void set(u64 row, Vec bits) const { hn::Store(bits, kTag, words + row * kWords); }
  HWY_INLINE void add(u64 row, Vec bits) const { set(row, hn::Or((*this)[row], bits)); }
  [[nodiscard]] HWY_INLINE Rows after(u64 rows) const { return {words + rows * kWords}; }
};

/// Transposes kWords squares of 64 words, side by side.
HWY_INLINE void transpose(const u64* from, u64* to) {
  for (u64 i = 0; i < 64; i += 8)
    exchange_all<1, 8>(from + i * kWords, kWords, to + i * kWords, kWords);
  for (u64 i = 0; i < 8; ++i)
    exchange_all<8, 8>(to + i * kWords, 8 * kWords, to + i * kWords, 8 * kWords);
}

class Slices {
 public:
  Slices(const BitSlicedRules& rules, u64 key_words, u64* scratch)
      : rules_(rules),
        links_(rules.pairs),
        darts_(rules.darts.data()),
        edges_(rules.edges),
        key_words_(key_words),
        used_words_(divide_up(edges_, 32)),
        state_{scratch},
        part_(state_.after(64 * key_words)),
        least_(part_.after(64 * key_words)),
        bans_(least_.after(64 * key_words)),
        open_(bans_.after(64 * key_words)),
        reach_(open_.after(edges_)),
        several_(reach_.after(edges_)),
        alive_(several_.after(links_.size())) {}

  HWY_INLINE void take(u64* rests, u64* parts, bool settle) {
    load(rests);
    for (u64 e = 0; e < edges_; ++e) open_.set(e, hn::And(state_[2 * e], state_[2 * e + 1]));
    const Vec cells = find_alive();
    if (settle) clear_unmarkable();
    drop_blocked();
    seed(cells);
    if (rules_.splitting != Splitting::never) grow();
    keep();
    store(rules_.sources.empty() ? part_ : least_image(), parts);
    if (remove_part()) {
      store(state_, rests);
    } else {
      std::fill_n(rests, kLanes * key_words_, 0);
    }
  }

 private:
  using PatternPair = BitSlicedRules::PatternPair;

  HWY_INLINE static Vec none() { return hn::Zero(kTag); }
  HWY_INLINE static Vec all() { return hn::Set(kTag, ~u64{0}); }
  HWY_INLINE static bool is_none(Vec bits) { return hn::AllTrue(kTag, hn::Eq(bits, none())); }

  [[nodiscard]] HWY_INLINE std::span<const u16> darts(const PatternPair& pair) const {
    return {darts_ + pair.first, pair.end - pair.first};
  }

  /// Shares its rows with the least image, which comes later.
  [[nodiscard]] HWY_INLINE Rows joint_bans() const { return least_; }

  HWY_INLINE void load(const u64* keys) const {
    if (key_words_ == 1) return transpose(keys, state_.words);
    for (u64 word = 0; word < used_words_; ++word) {
      u64* const square = state_.after(64 * word).words;
      for (u64 i = 0; i < kLanes; ++i) square[i] = keys[i * key_words_ + word];
      transpose(square, square);
    }
  }

  HWY_INLINE void store(Rows rows, u64* keys) const {
    for (u64 dart = 2 * edges_; dart < 64 * used_words_; ++dart) rows.set(dart, none());
    if (key_words_ == 1) return transpose(rows.words, keys);
    if (used_words_ < key_words_) std::fill_n(keys, kLanes * key_words_, 0);
    for (u64 word = 0; word < used_words_; ++word) {
      u64* const square = rows.after(64 * word).words;
      transpose(square, square);
      for (u64 i = 0; i < kLanes; ++i) keys[i * key_words_ + word] = square[i];
    }
  }

  /// Finds the live patterns and the darts that they ban. Returns the keys with a live cell.
  [[nodiscard]] HWY_INLINE Vec find_alive() const {
    for (u64 dart = 0; dart < 2 * edges_; ++dart) {
      bans_.set(dart, none());
      joint_bans().set(dart, none());
    }
    Vec cells = none();
    u64 i = 0;
    for (const PatternPair pair : links_) {
      Vec one = none();
      Vec two = none();
      Vec alive = all();
      Vec opposite = pair.paired ? all() : none();
      for (const u16 dart : darts(pair)) {
        two = hn::Or(two, hn::And(one, open_[dart / 2]));
        one = hn::Or(one, open_[dart / 2]);
        alive = hn::And(alive, state_[dart]);
        opposite = hn::And(opposite, state_[dart ^ 1U]);
      }
      alive_.set(2 * i, alive);
      alive_.set(2 * i + 1, opposite);
      several_.set(i++, two);
      if (pair.cell) {
        cells = hn::Or(cells, hn::Or(alive, opposite));
        continue;
      }
      const Rows bans = pair.at_joint ? joint_bans() : bans_;
      for (const u16 dart : darts(pair)) {
        bans.add(dart, hn::AndNot(two, alive));
        bans.add(dart ^ 1U, hn::AndNot(two, opposite));
      }
    }
    for (u64 dart = 0; dart < 2 * edges_; ++dart) {
      joint_bans().set(dart, hn::And(joint_bans()[dart], open_[dart / 2]));
      bans_.set(dart, hn::Or(joint_bans()[dart], hn::And(bans_[dart], open_[dart / 2])));
    }
    return cells;
  }

  /// The patterns through these edges are either blocked or have no other unmarked edge.
  HWY_INLINE void clear_unmarkable() const {
    for (u64 e = 0; e < edges_; ++e) {
      const Vec unmarkable = hn::And(bans_[2 * e], bans_[2 * e + 1]);
      open_.set(e, hn::AndNot(unmarkable, open_[e]));
      for (const u64 dart : {2 * e, 2 * e + 1})
        state_.set(dart, hn::AndNot(unmarkable, state_[dart]));
    }
  }

  HWY_INLINE void drop_blocked() const {
    for (u64 i = 0; i < links_.size(); ++i) {
      if (links_[i].cell || links_[i].at_joint) continue;
      for (u32 way = 0; way < 2; ++way) {
        Vec by_joint = none();
        Vec by_any = none();
        for (const u16 dart : darts(links_[i])) {
          by_joint = hn::Or(by_joint, joint_bans()[dart ^ way]);
          by_any = hn::Or(by_any, bans_[dart ^ way]);
        }
        const Vec blocked = hn::Or(by_joint, hn::And(several_[i], by_any));
        alive_.set(2 * i + way, hn::AndNot(blocked, alive_[2 * i + way]));
      }
    }
  }

  HWY_INLINE void seed(Vec cells) const {
    const Vec whole = rules_.splitting == Splitting::never    ? all()
                      : rules_.splitting == Splitting::always ? none()
                                                              : cells;
    Vec seeded = none();
    for (u64 e = 0; e < edges_; ++e) {
      reach_.set(e, hn::AndNot(hn::AndNot(whole, seeded), open_[e]));
      seeded = hn::Or(seeded, open_[e]);
    }
  }

  [[nodiscard]] HWY_INLINE Vec touches(const PatternPair& pair) const {
    Vec any = none();
    for (const u16 dart : darts(pair)) any = hn::Or(any, reach_[dart / 2]);
    return any;
  }

  /// Sweeps go up and down in turn, so that few are needed whichever way a part winds.
  HWY_INLINE void grow() const {
    const u64 count = links_.size();
    for (bool up = true;; up = !up) {
      Vec grown = none();
      for (u64 step = 0; step < count; ++step) {
        const u64 i = up ? step : count - 1 - step;
        const PatternPair& pair = links_[i];
        const Vec joins = hn::And(touches(pair), hn::Or(alive_[2 * i], alive_[2 * i + 1]));
        for (const u16 dart : darts(pair)) {
          const Vec fresh = hn::AndNot(reach_[dart / 2], hn::And(joins, open_[dart / 2]));
          reach_.add(dart / 2, fresh);
          grown = hn::Or(grown, fresh);
        }
      }
      if (is_none(grown)) return;
    }
  }

  HWY_INLINE void keep() const {
    for (u64 dart = 0; dart < 2 * edges_; ++dart) part_.set(dart, reach_[dart / 2]);
    u64 row = 0;
    for (const PatternPair& pair : links_) {
      const Vec touched = touches(pair);
      const Vec alive = hn::And(touched, alive_[row++]);
      const Vec opposite = hn::And(touched, alive_[row++]);
      for (const u16 dart : darts(pair)) {
        part_.add(dart, alive);
        part_.add(dart ^ 1U, opposite);
      }
    }
  }

  [[nodiscard]] HWY_INLINE Rows least_image() const {
    const u64 size = 2 * edges_;
    const Rows part = part_;
    const Rows least = least_;
    for (u64 dart = 0; dart < size; ++dart) least.set(dart, part[dart]);
    const u16* const end = rules_.sources.data() + rules_.sources.size();
    for (const u16* source = rules_.sources.data(); source != end; source += size) {
      Vec less = none();
      for (u64 dart = 0; dart < size; ++dart) {
        const Vec image = part[source[dart]];
        less = hn::Or(hn::AndNot(image, least[dart]),
                      hn::AndNot(hn::AndNot(least[dart], image), less));
      }
      for (u64 dart = 0; dart < size; ++dart) {
        least.set(dart, hn::Or(hn::And(less, part[source[dart]]), hn::AndNot(less, least[dart])));
      }
    }
    return least;
  }

  /// Returns whether any key has more.
  [[nodiscard]] HWY_INLINE bool remove_part() const {
    Vec more = none();
    for (u64 e = 0; e < edges_; ++e) more = hn::Or(more, hn::AndNot(reach_[e], open_[e]));
    for (u64 dart = 0; dart < 2 * edges_; ++dart) {
      state_.set(dart, hn::And(more, hn::AndNot(reach_[dart / 2], state_[dart])));
    }
    return !is_none(more);
  }

  const BitSlicedRules& rules_;
  const std::span<const PatternPair> links_;
  const u16* const darts_;
  const u64 edges_;
  const u64 key_words_;
  const u64 used_words_;
  const Rows state_;
  const Rows part_;
  const Rows least_;
  const Rows bans_;
  const Rows open_;
  const Rows reach_;
  const Rows several_;  ///< For each pair, whether it has two unmarked edges or more.
  const Rows alive_;    ///< Two for each pair.
};

void take_all(const BitSlicedRules& rules, u64 key_words, u64* rests, u64* parts, u64 count,
              bool settle, u64* scratch) {
  Slices slices(rules, key_words, scratch);
  for (u64 first = 0; first < count; first += kLanes) {
    slices.take(rests + first * key_words, parts + first * key_words, settle);
  }
}

void canonicalize_groups(const PartsView<u64>& game, u64* parts, u64 count) {
  constexpr u64 kGroup = 32;
  std::fill(parts + count, parts + round_up(count, kGroup), 0);
  for (u64 first = 0; first < count; first += kGroup) {
    Array<u64, kGroup> group;
    for (u64 i = 0; i < kGroup; ++i) group[i] = parts[first + i];
    game.canonicalize(group);
    for (u64 i = 0; i < kGroup; ++i) parts[first + i] = group[i];
  }
}

}  // namespace cycles::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cycles::detail::cpu {

BitSlicedRules::BitSlicedRules(const PartsLayout& layout)
    : edges(layout.edges()),
      splitting(layout.rules.splitting),
      canonicalizes(layout.rules.normal_form && !layout.only_generators &&
                    sorted_threads(layout).empty()) {
  const std::vector<Pattern>& patterns = layout.compiled.patterns;
  const std::vector<bool> joints = joints_of(layout);
  for (const Pattern& pattern : patterns) {
    Pattern opposite = pattern;
    for (Dart& dart : opposite.darts) dart = reverse(dart);
    const bool paired = std::ranges::binary_search(patterns, opposite);
    if (paired && opposite < pattern) continue;
    const auto first = static_cast<u32>(darts.size());
    for (const Dart dart : pattern.darts) darts.push_back(static_cast<u16>(dart));
    pairs.push_back({first, static_cast<u32>(darts.size()), paired,
                     pattern.kind == PatternKind::cell, is_at_joint(pattern, joints)});
  }
  std::ranges::stable_sort(pairs, {}, [&](const PatternPair& pair) { return darts[pair.first]; });
  for (std::size_t g = 1; canonicalizes && g < layout.symmetries.size(); ++g) {
    for (const Dart dart : inverse(layout.symmetries[g])) sources.push_back(static_cast<u16>(dart));
  }
}

HWY_EXPORT(take_all);
HWY_EXPORT(canonicalize_groups);

void take_bit_sliced(const BitSlicedRules& rules, u64 key_words, u64* rests, u64* parts, u64 count,
                     bool settle, u64* scratch) {
  HWY_DYNAMIC_DISPATCH(take_all)(rules, key_words, rests, parts, count, settle, scratch);
}

void canonicalize_all(const PartsView<u64>& game, u64* parts, u64 count) {
  HWY_DYNAMIC_DISPATCH(canonicalize_groups)(game, parts, count);
}

}  // namespace cycles::detail::cpu
#endif
