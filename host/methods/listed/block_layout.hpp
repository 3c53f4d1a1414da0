// The value of an outer state is a block: a row as in methods/blocks/row_shape.hpp, with a bit for
// each inner class, in segments that are padded to 128 bits.
#pragma once

#include "methods/blocks/row_shape.hpp"
#include "methods/listed/inner_classes.hpp"

namespace cycles::detail {

class BlockLayout {
 public:
  /// Throws std::logic_error unless it comes out as the layout records it.
  BlockLayout(const ListedLayout& layout, Question question);
  BlockLayout(const BlockLayout&) = delete;
  BlockLayout& operator=(const BlockLayout&) = delete;

  [[nodiscard]] RowShape shape() const {
    return {question_.cap, segments_, segment_words_, products_};
  }
  /// Counting through a plane. kIllegal if play does not reach the inner state.
  [[nodiscard]] u32 bit_of(u64 state) const;

  /// Finishes up to 64 blocks, which come as the OR of their outer options. `is_stuck(block, full)`
  /// says whether the outer state has no move once the inner half has filled those patterns.
  void finish(std::span<const Contact> outer, u64* blocks,
              const std::function<bool(u64, u64)>& is_stuck) const;

 private:
  /// Planes of bits. Two for each shared pattern follow: it is full; it is full or nearly so.
  enum Mask : u8 { kPadding, kPaddingOrThreat, kEveryBit, kMayStick, kFirstShared };

  /// One bit of the sweep, which visits every bit after its options.
  struct Step {
    u32 bit;
    u32 options_end;
  };

  void add_bit(u32 bit, ClassId c);
  void bar(const Contact& outer, u32 plane, u64* words) const;

  Question question_;
  Half<u64> inner_;
  InnerClasses found_;
  u32 segments_;
  u32 segment_words_ = 0;
  std::vector<u8> products_;
  std::vector<u64> masks_;
  std::vector<Step> steps_;
  std::vector<u16> options_;  ///< Each list is padded with repeats to a multiple of four.
  std::vector<u32> bits_;     ///< For each class.
  std::vector<std::pair<u32, ClassId>> may_stick_;
};

}  // namespace cycles::detail
