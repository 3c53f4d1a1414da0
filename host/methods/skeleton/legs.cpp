#include "methods/skeleton/legs.hpp"

#include <algorithm>

namespace cycles::detail::skeleton {

void Legs::add(u32 length, Arrow end) {
  // A second arrow at the joint, pointing the same way, changes nothing.
  if (length == 0 && has_at_joint(end)) return;
  codes_.insert(std::ranges::lower_bound(codes_, code(length, end)), code(length, end));
  edges_ += length;
}

u32 Legs::shed(const GapNimbers& gaps) {
  if (!has_at_joint(Arrow::forward) || !has_at_joint(Arrow::backward)) return 0;
  u32 nimber = 0;
  for (const char16_t leg : codes_)
    nimber ^= gaps.of(Arrow::none, length_of(leg), end_of(leg)).value();
  codes_.resize(2);
  edges_ = 0;
  return nimber;
}

Legs Legs::reversed() const {
  Legs mirror;
  for (const char16_t leg : codes_) mirror.add(length_of(leg), opposite(end_of(leg)));
  return mirror;
}

u8 Legs::contact() const {
  if (edges_ > 0) return kEitherWay;
  return static_cast<u8>((has_at_joint(Arrow::backward) ? kNoSource : 0) |
                         (has_at_joint(Arrow::forward) ? kNoSink : 0));
}

bool Legs::has_at_joint(Arrow arrow) const {
  return std::ranges::binary_search(codes_, code(0, arrow));
}

}  // namespace cycles::detail::skeleton
