#include "methods/listed/block_layout.hpp"

#include "base/hash_bytes.hpp"

namespace cycles::detail {
namespace {

void transpose_words(std::span<u64, 64> words) {
  for (unsigned distance = 32; distance > 0; distance /= 2) {
    const u64 low = ~u64{0} / ((u64{1} << distance) + 1);
    for (unsigned i = 0; i < 64; i = (i + distance + 1) & ~distance) {
      const u64 differing = ((words[i] >> distance) ^ words[i + distance]) & low;
      words[i] ^= differing << distance;
      words[i + distance] ^= differing;
    }
  }
}

}  // namespace

BlockLayout::BlockLayout(const ListedLayout& layout, Question question)
    : question_(question),
      inner_(layout, question.rules, 2 * layout.outer_edges,
             static_cast<unsigned>(layout.rules.edges()) - layout.outer_edges),
      found_(inner_, layout, question.rules),
      segments_(static_cast<u32>(layout.group.size())),
      products_(products_of(layout.group)),
      bits_(found_.classes.size()) {
  std::vector<ClassId> orbits;
  for (ClassId c = 0; c < found_.classes.size(); ++c) {
    u32 g = 0;
    while (g < segments_ && found_.image(c, g) >= c) ++g;
    if (g == segments_) orbits.push_back(c);
  }
  std::ranges::stable_sort(orbits, {}, [&](ClassId c) {
    return std::pair(found_.classes[c].height, divide_up(found_.classes[c].options.size(), 4));
  });
  segment_words_ = static_cast<u32>(2 * divide_up(orbits.size(), 128));

  constexpr u64 kSpareWords = 8;  // They count in the fingerprint.
  const u64 words = shape().plane_words();
  masks_.resize((kFirstShared + 2 * inner_.shared_patterns()) * words + kSpareWords);
  std::fill_n(masks_.begin(), kMayStick * words, ~u64{0});
  for (u32 i = 0; i < orbits.size(); ++i) {
    for (u32 h = 0; h < segments_; ++h)
      add_bit(64 * h * segment_words_ + i, found_.image(orbits[i], h));
  }
  const u64 of_options = hash_bytes(std::as_bytes(std::span(options_)), 64 * words);
  if (hash_bytes(std::as_bytes(std::span(masks_)), of_options) != layout.fingerprint) {
    throw std::logic_error("the bits of a block are not those that the plan records");
  }
}

void BlockLayout::add_bit(u32 bit, ClassId c) {
  const auto flip = [&](u32 mask) {
    masks_[mask * shape().plane_words() + bit / 64] ^= u64{1} << (bit % 64);
  };
  const auto& [state, contact, height, options] = found_.classes[c];
  flip(kPadding);
  if (!contact.threat) flip(kPaddingOrThreat);
  if (contact.may_stick) flip(kMayStick);
  if (contact.may_stick) may_stick_.emplace_back(bit, c);
  for_each_bit(contact.full, [&](u64 full) { flip(kFirstShared + 2 * lowest_index(full)); });
  for_each_bit(contact.full | contact.one_left,
               [&](u64 near) { flip(kFirstShared + 2 * lowest_index(near) + 1); });

  bits_[c] = bit;  // A class that some symmetry fixes has several, and any will do.
  for (u64 i = 0; i < round_up(options.size(), 4); ++i) {
    options_.push_back(static_cast<u16>(bits_[options[std::min(i, options.size() - 1)]]));
  }
  steps_.push_back({bit, static_cast<u32>(options_.size())});
}

u32 BlockLayout::bit_of(u64 state) const {
  const ClassId c = found_.class_of(inner_.reduce(state));
  return c == kIllegal ? kIllegal : bits_[c];
}

/// Sets the bits that allowed_lanes() in methods/blocks/table_view.hpp would clear.
void BlockLayout::bar(const Contact& outer, u32 plane, u64* words) const {
  const u64 size = shape().plane_words();
  const auto add = [&](u32 mask) {
    for (u64 i = 0; i < size; ++i) words[i] |= masks_[mask * size + i];
  };
  const bool threats = bars_threats(question_.rules, plane);
  add(!threats ? kPadding : outer.threat ? kEveryBit : kPaddingOrThreat);
  for_each_bit(outer.full,
               [&](u64 full) { add(kFirstShared + 2 * lowest_index(full) + (threats ? 1 : 0)); });
  for_each_bit(threats ? outer.one_left : 0,
               [&](u64 near) { add(kFirstShared + 2 * lowest_index(near)); });
}

void BlockLayout::finish(std::span<const Contact> outer, u64* blocks,
                         const std::function<bool(u64, u64)>& is_stuck) const {
  const u64 size = shape().plane_words();
  std::vector<u64> lanes(64 * size);  // For each bit of a plane, that bit of every block.
  const auto transpose = [&] {
    for (u64 i = 0; i < size; ++i) transpose_words(std::span<u64, 64>(&lanes[64 * i], 64));
  };
  for (u32 plane = 0; plane < question_.cap; ++plane) {
    const auto own_plane = [&](u64 block) {
      return blocks + block * shape().words() + plane * size;
    };
    for (u64 block = 0; block < outer.size(); ++block) {
      u64* const words = own_plane(block);
      bar(outer[block], plane, words);
      for (u64 i = 0; plane == 0 && outer[block].may_stick && i < may_stick_.size(); ++i) {
        const auto [bit, c] = may_stick_[i];
        const bool stuck = !inner_.can_move(found_.classes[c].state, outer[block].full) &&
                           is_stuck(block, found_.classes[c].contact.full);
        words[bit / 64] |= u64{stuck} << (bit % 64);
      }
      for (u64 i = 0; i < size; ++i) {
        for (u32 lower = 1; lower <= plane; ++lower) words[i] |= (words - lower * size)[i];
        lanes[64 * i + block] = ~words[i];
      }
    }
    transpose();
    u32 option = 0;
    for (const Step step : steps_) {
      u64 any = 0;
      while (option < step.options_end) any |= lanes[options_[option++]];
      lanes[step.bit] &= ~any;
    }
    transpose();
    for (u64 block = 0; block < outer.size(); ++block) {
      for (u64 i = 0; i < size; ++i) own_plane(block)[i] = lanes[64 * i + block];
    }
  }
}

}  // namespace cycles::detail
