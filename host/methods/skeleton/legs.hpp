// A leg is the unmarked edges between a joint and the nearest arrow, or a free end. Like legs at
// one joint are kept together, in no order.
#pragma once

#include <algorithm>
#include <string>

#include "methods/skeleton/entry.hpp"
#include "methods/skeleton/gaps.hpp"

namespace cycles::detail::skeleton {

class Legs {
 public:
  /// `end` is `forward` for an arrow that points away from the joint, and `none` for a free end.
  void add(u32 length, Arrow end) {
    // A second arrow at the joint, pointing the same way, changes nothing.
    if (length == 0 && has_at_joint(end)) return;
    codes_.insert(std::ranges::lower_bound(codes_, code(length, end)), code(length, end));
    edges_ += length;
  }

  /// Once the joint has an arrow in and an arrow out, the legs fall off. Returns their nimber.
  u32 shed(const GapNimbers& gaps) {
    if (!has_at_joint(Arrow::forward) || !has_at_joint(Arrow::backward)) return 0;
    u32 nimber = 0;
    for (const char16_t leg : codes_)
      nimber ^= gaps.of(Arrow::none, length_of(leg), end_of(leg)).value();
    codes_.resize(2);
    edges_ = 0;
    return nimber;
  }

  [[nodiscard]] Legs reversed() const {
    Legs mirror;
    for (const char16_t leg : codes_) mirror.add(length_of(leg), opposite(end_of(leg)));
    return mirror;
  }
  [[nodiscard]] u32 height() const { return edges_; }
  [[nodiscard]] u8 contact() const {
    if (edges_ > 0) return kEitherWay;
    return static_cast<u8>((has_at_joint(Arrow::backward) ? kNoSource : 0) |
                           (has_at_joint(Arrow::forward) ? kNoSink : 0));
  }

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
  [[nodiscard]] bool has_at_joint(Arrow arrow) const {
    return std::ranges::binary_search(codes_, code(0, arrow));
  }

  u32 edges_ = 0;
  std::u16string codes_;  ///< The legs, sorted. A string holds a few without allocating.
};

}  // namespace cycles::detail::skeleton
