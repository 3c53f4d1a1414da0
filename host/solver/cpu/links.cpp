#include "solver/cpu/links.hpp"

#include <algorithm>

#include "solver/cpu/search.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/cpu/links.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cycles::detail::cpu::HWY_NAMESPACE {

template <class Key>
HWY_INLINE u64 children_of(const HalfView<Key>& half, std::span<const Key> states, Key* children,
                           u32* starts, Link* links) {
  u64 count = 0;
  for (u64 first = 0; first < states.size(); first += kGroup) {
    const u64 size = std::min(kGroup, states.size() - first);
    Array<Key, kGroup> group{};
    std::copy_n(&states[first], size, group.items);
    const Array<Key, kGroup> legal = legal_darts(half, group);
    for (u64 i = 0; i < size; ++i) {
      if (starts != nullptr) starts[first + i] = static_cast<u32>(count);
      for (Key darts = legal[i]; darts != 0; darts = without_lowest(darts)) {
        children[count++] = with_dart(group[i], lowest(darts));
      }
    }
  }
  if (starts != nullptr) starts[states.size()] = static_cast<u32>(count);

  std::fill_n(children + count, kGroup, Key{0});
  for (u64 first = 0; first < count; first += kGroup) {
    Array<Key, kGroup> group;
    for (u64 i = 0; i < kGroup; ++i) group[i] = children[first + i];
    const Array<u64, kGroup> elements = reduce(half, group);
    for (u64 i = 0; i < kGroup; ++i) children[first + i] = group[i];
    if (links == nullptr) continue;
    for (u64 i = 0; i < kGroup; ++i) links[first + i] = Link::to(0, elements[i]);
  }
  return count;
}

u64 children_64(const HalfView<u64>& half, std::span<const u64> states, u64* children, u32* starts,
                Link* links) {
  return children_of(half, states, children, starts, links);
}

u64 children_128(const HalfView<u128>& half, std::span<const u128> states, u128* children,
                 u32* starts, Link* links) {
  return children_of(half, states, children, starts, links);
}

}  // namespace cycles::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cycles::detail::cpu {

HWY_EXPORT(children_64);
HWY_EXPORT(children_128);

u64 write_children(const HalfView<u64>& half, std::span<const u64> states, u64* children,
                   u32* starts, Link* links) {
  return HWY_DYNAMIC_DISPATCH(children_64)(half, states, children, starts, links);
}

u64 write_children(const HalfView<u128>& half, std::span<const u128> states, u128* children,
                   u32* starts, Link* links) {
  return HWY_DYNAMIC_DISPATCH(children_128)(half, states, children, starts, links);
}

template <class Key>
void Links<Key>::find(const HalfView<Key>& half, std::span<const Key> states, u64 max_children,
                      std::span<const Key> below) {
  const u64 room = states.size() * max_children + kGroup;
  children_.make_room(memory_, room);
  links_.make_room(memory_, room);
  starts_.make_room(memory_, states.size() + 1);
  const u64 count = write_children(half, states, children_.data(), starts_.data(), links_.data());
  count_ = count;
  find_all<Key>(below, {children_.data(), count},
                [&](u64 i, u64 index) { links_[i] = Link::to(index, links_[i].element()); });
}

template class Links<u64>;
template class Links<u128>;

}  // namespace cycles::detail::cpu
#endif
