#include "cpu/skeleton_rows.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace cycles::detail::cpu {

using namespace skeleton;

namespace {

/// The options below 64, in a register. Looking up their bits is quicker than a test and a shift.
struct Window {
  static const u64* one_hot() {
    static const std::vector<u64> table = [] {
      std::vector<u64> bits(std::size_t{2} * kIllegal);
      for (u32 option = 0; option < 64; ++option) bits[option] = u64{1} << option;
      return bits;
    }();
    return table.data();
  }

  const u64* bit_of;
  u64 bits;
  void add(u32 option) { bits |= bit_of[option]; }
};

/// With more words than this, a Window cannot hold an entry's options.
constexpr u32 kWordsInAWindow = 2;
/// With more than this, stamps are as quick.
constexpr u32 kMostWords = 8;

/// All that an exit sees of a state on the first axis.
std::vector<u32> view_of(const TablesView& tables, const Exit& exit, u32 state) {
  std::vector<u32> view;
  const auto add = [&](const Image& image) {
    view.insert(view.end(), {image.states[0], image.states[1], image.heap});
  };
  if (exit.axis != 0) {
    add(tables.images[tables.projections[exit.projections].images + state]);
  } else {
    for (const Image& move : Moves(tables, exit.moves, state)) add(move);
  }
  return view;
}

bool is_straight(const TablesView& tables, const Exit& exit, u32 states) {
  const Projection& first = tables.projections[exit.projections];
  const u32 end = first.pieces[0] == exit.sum.pieces ? 1 : 0;
  constexpr u64 kNearEnough = 4;
  if (exit.axis == 0 || first.pieces[1 - end] != exit.sum.pieces || first.strides[end] == 0 ||
      first.strides[end] > kNearEnough || (exit.sum.holds_heap && first.pieces[end] != 0))
    return false;
  for (u32 state = 0; state < states; ++state) {
    const Image& image = tables.images[first.images + state];
    if (image.states[end] != state || image.heap != 0) return false;
  }
  return true;
}

}  // namespace

RowExits::RowExits(const TablesView& tables, const Layout& layout) {
  const u32 states = tables.axes[layout.first_axis].size;
  // Sorting out the exits takes as long as filling a few rows.
  constexpr u64 kFewRows = 16;
  for (const Exit& exit : std::span(tables.exits.data + layout.first_exit, layout.exits)) {
    if (layout.heaps > 1 || layout.size / states < kFewRows) {
      others.push_back(&exit);
      continue;
    }
    if (is_straight(tables, exit, states)) {
      straight.push_back(&exit);
      continue;
    }
    Classed found{&exit, {}, {}};
    std::map<std::vector<u32>, u32> classes;
    for (u32 state = 0; state < states; ++state) {
      const auto [place, is_new] = classes.emplace(view_of(tables, exit, state), classes.size());
      if (is_new) found.firsts.push_back(state);
      found.class_of.push_back(place->second);
    }
    if (found.firsts.size() < states) {
      classed.push_back(std::move(found));
    } else {
      others.push_back(&exit);
    }
  }
}

RowFiller::Stamps::Seen RowFiller::Stamps::fresh() {
  if (++stamp_ == 0) {
    std::ranges::fill(stamps_, 0);
    ++stamp_;
  }
  return {stamps_.data(), stamp_};
}

void RowFiller::fill(const Layout& layout, const RowExits& exits, std::span<const u32> rows) {
  const u32 entries = tables_.axes[layout.first_axis].size;
  for (const u32 number : rows) {
    find_row(tables_, layout, number, at_);
    u16* const row = values_ + layout.first + u64{number} * entries * layout.heaps;
    if (layout.heaps > 1) {
      for (u32 entry = 0; entry < entries; ++entry) fill_plainly(layout, entry, row);
      continue;
    }
    bits_.assign(u64{words_} * entries, 0);
    const RowBits bits{bits_.data(), words_, entries};
    gather(layout, exits, row, bits);
    bits.count <= kWordsInAWindow ? finish<true>(layout, row, bits)
                                  : finish<false>(layout, row, bits);
  }
}

void RowFiller::fill_plainly(const Layout& layout, u32 entry, const u16* row) {
  at_[0] = entry;
  fill_entries(tables_, layout, at_, values_,
               static_cast<u64>(row - values_) + u64{entry} * layout.heaps, stamps_);
}

void RowFiller::gather(const Layout& layout, const RowExits& exits, const u16* row, RowBits bits) {
  for (u32 i = 1; i < layout.axes; ++i) {
    const Axis& axis = tables_.axes[layout.first_axis + i];
    const u16* const lowest = row - at_[i] * axis.stride;
    for (const Image& move : Moves(tables_, axis.stays, at_[i]))
      add_options(bits, lowest + move.states[0] * axis.stride, 1, move.heap);
  }
  const auto terms_of = [&](const Exit& exit) {
    Terms terms(exit.sum, 0);
    terms.add(tables_, exit, at_, 1, layout.axes);
    return terms;
  };
  left_.clear();
  for (const Exit* exit : exits.straight) gather_straight(*exit, terms_of(*exit), bits);
  for (const RowExits::Classed& classed : exits.classed) {
    if (bits.count <= kWordsInAWindow) {
      gather_classed(classed, terms_of(*classed.exit), bits);
    } else {
      left_.emplace_back(classed.exit, terms_of(*classed.exit));
    }
  }
  for (const Exit* exit : exits.others) left_.emplace_back(exit, terms_of(*exit));
}

void RowFiller::gather_straight(const Exit& exit, const Terms& terms, RowBits bits) {
  const Projection& first = tables_.projections[exit.projections];
  const Projection& moved = tables_.projections[exit.projections + exit.axis];
  const u32 end = first.pieces[0] == exit.sum.pieces ? 1 : 0;
  const auto stride = static_cast<u32>(first.strides[end]);
  Terms after = terms;
  for (const Image& move : Moves(tables_, exit.moves, at_[exit.axis])) {
    after.add(moved, move);
    u32 heap = after.heap;
    for (u32 piece = 0; piece < exit.sum.pieces; ++piece) {
      if (piece != first.pieces[end]) heap = add_nimbers(heap, values_[after.places[piece]]);
    }
    const u16* const row = values_ + after.places[first.pieces[end]];
    if (heap < kIllegal)
      add_options(bits, exit.sum.holds_heap ? row + heap : row, stride,
                  exit.sum.holds_heap ? 0 : heap);
    after.take_back(moved, move);
  }
}

template <class Seen>
CYCLES_INLINE void RowFiller::see_exit_of(const Exit& exit, u32 entry, Terms& terms,
                                          Seen& seen) const {
  if (exit.axis == 0) return see_exit(tables_, exit, entry, terms, values_, seen);
  const Projection& first = tables_.projections[exit.projections];
  const Image image = tables_.images[first.images + entry];
  terms.add(first, image);
  see_exit(tables_, exit, at_[exit.axis], terms, values_, seen);
  terms.take_back(first, image);
}

void RowFiller::gather_classed(const RowExits::Classed& classed, Terms terms, RowBits bits) {
  const u64* const bit_of = Window::one_hot();
  class_bits_.resize(classed.firsts.size());
  for (std::size_t i = 0; i < class_bits_.size(); ++i) {
    Window seen{bit_of, 0};
    see_exit_of(*classed.exit, classed.firsts[i], terms, seen);
    class_bits_[i] = seen.bits;
  }
  for (u32 word = 0; word < bits.count; ++word) {
    u32* const words = bits.words + u64{word} * bits.entries;
    for (u32 i = 0; i < bits.entries; ++i)
      words[i] |= static_cast<u32>(class_bits_[classed.class_of[i]] >> RowBits::kWordBits * word);
  }
}

template <bool kFewWords>
void RowFiller::finish(const Layout& layout, u16* row, RowBits bits) {
  const Axis axis = tables_.axes[layout.first_axis];
  Contacts outer;
  for (u32 i = 1; i < layout.axes; ++i)
    outer.add(tables_, tables_.axes[layout.first_axis + i], at_[i]);
  const u64* const bit_of = Window::one_hot();
  const u32 beyond = RowBits::kWordBits * bits.count;
  const auto word = [&](u32 i, u32 entry) { return bits.words[u64{i} * bits.entries + entry]; };
  const auto see_rest = [&](u32 entry, auto& seen) __attribute__((always_inline)) {
    for (const Image& move : Moves(tables_, axis.stays, entry))
      seen.add(row[move.states[0]] ^ move.heap);
    for (auto& [exit, terms] : left_) see_exit_of(*exit, entry, terms, seen);
  };
  const auto mex_of = [&](u32 entry) __attribute__((always_inline)) {
    if constexpr (kFewWords) {
      Window seen{bit_of, word(0, entry) | u64{word(bits.count - 1, entry)}
                                               << (beyond - RowBits::kWordBits)};
      see_rest(entry, seen);
      return static_cast<u32>(std::countr_one(seen.bits));
    } else {
      const Stamps::Seen seen = stamps_.fresh();
      see_rest(entry, seen);
      for (u32 i = 0; i < bits.count; ++i) {
        for (u32 free = ~word(i, entry); free != 0; free &= free - 1) {
          const u32 number = RowBits::kWordBits * i + static_cast<u32>(std::countr_zero(free));
          if (!seen.has(number)) return number;
        }
      }
      return beyond;
    }
  };
  for (u32 entry = 0; entry < bits.entries; ++entry) {
    Contacts contacts = outer;
    contacts.add(tables_, axis, entry);
    if (contacts.are_illegal(layout) || contacts.complete_a_cell(layout)) {
      row[entry] = contacts.are_illegal(layout) ? kIllegal : 0;
    } else if (const u32 mex = mex_of(entry); mex < beyond) {
      row[entry] = static_cast<u16>(mex);
    } else {
      fill_plainly(layout, entry, row);
      words_ = std::min(bits.count + 1, kMostWords);
    }
  }
}

}  // namespace cycles::detail::cpu
