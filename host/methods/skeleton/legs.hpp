// A leg is the unmarked edges between a joint and the nearest arrow, or a free end. Like legs at
// one joint are kept together, in no order.
#pragma once

#include <string>

#include "methods/skeleton/entry.hpp"
#include "methods/skeleton/gaps.hpp"

namespace cycles::detail::skeleton {

class Legs {
 public:
  /// `end` is `forward` for an arrow that points away from the joint, and `none` for a free end.
  void add(u32 length, Arrow end);
  /// Once the joint has an arrow in and an arrow out, the legs fall off. Returns their nimber.
  u32 shed(const GapNimbers& gaps);

  [[nodiscard]] Legs reversed() const;
  [[nodiscard]] u32 height() const { return edges_; }
  [[nodiscard]] u8 contact() const;

  /// Calls `take(legs, heap)` for each move, once for all that are alike.
  template <class Take>
  void for_each_move(const GapNimbers& gaps, Take take) const {
    for (std::size_t i = 0; i < codes_.size(); ++i) {
      if (i > 0 && codes_[i] == codes_[i - 1]) continue;
      const u32 length = length_of(codes_[i]);
      Legs others = *this;
      others.codes_.erase(i, 1);
      others.edges_ -= length;
      for (u32 left = 0; left < length; ++left) {
        for (const Arrow arrow : {Arrow::forward, Arrow::backward}) {
          const auto fallen = gaps.of(arrow, length - 1 - left, end_of(codes_[i]));
          if (!fallen) continue;
          Legs after = others;
          after.add(left, arrow);
          const u32 heap = *fallen ^ after.shed(gaps);
          take(after, heap);
        }
      }
    }
  }

  /// The lower comes first.
  friend auto operator<=>(const Legs&, const Legs&) = default;

 private:
  static char16_t code(u32 length, Arrow end) {
    return static_cast<char16_t>(3 * length + static_cast<u32>(end));
  }
  static u32 length_of(char16_t code) { return code / 3U; }
  static Arrow end_of(char16_t code) { return static_cast<Arrow>(code % 3U); }
  [[nodiscard]] bool has_at_joint(Arrow arrow) const;

  u32 edges_ = 0;
  std::u16string codes_;  ///< Sorted. A string holds a few without allocating.
};

}  // namespace cycles::detail::skeleton
