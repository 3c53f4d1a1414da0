// A row of the table, or of one band of it, as a store holds it.
//
//     row     | plane 0                           | plane 1 ...
//     plane   | segment 0 | segment 1 | ...       |      one segment for each symmetry
//     segment | bit 0, bit 1, ... | zeros         |      one bit for each orbit of columns
#pragma once

#include <stdexcept>

#include "methods/blocks/table_view.hpp"
#include "methods/question.hpp"

namespace cycles::detail {

struct RowShape {
  u32 planes;
  u32 segments;
  u32 segment_words;
  std::span<const u8> products;  ///< As in BandView.

  [[nodiscard]] u64 plane_words() const { return u64{segments} * segment_words; }
  [[nodiscard]] u64 words() const { return planes * plane_words(); }
  [[nodiscard]] u64 bytes() const { return words() * sizeof(u64); }

  /// The value at a bit of a segment, in the row that the symmetry `element` takes to this one.
  [[nodiscard]] Bound value(const std::byte* row, u32 element, u32 segment, u32 bit) const {
    assert(element < segments && segment < segments && bit / 64 < segment_words);
    if (row == nullptr) throw std::logic_error("a row is missing from its level");
    const u64* word = reinterpret_cast<const u64*>(row) + start_of(element, segment) + bit / 64;
    for (u32 plane = 0; plane < planes; ++plane, word += plane_words()) {
      if ((*word >> (bit % 64)) % 2 == 1) return {plane, true};
    }
    return {planes, false};
  }

  /// ORs into a row the option that `element` takes to the stored one.
  void add_option(u64* __restrict row, const u64* stored, u32 element) const {
    for (u32 plane = 0; plane < planes; ++plane, stored += plane_words()) {
      for (u32 segment = 0; segment < segments; ++segment) {
        const u64* const from = stored + start_of(element, segment);
        for (u64 i = 0, end = segment_words; i < end; ++i) *row++ |= from[i];
      }
    }
  }

  [[nodiscard]] u64 start_of(u32 element, u32 segment) const {
    return u64{products[element * segments + segment]} * segment_words;
  }
};

}  // namespace cycles::detail
