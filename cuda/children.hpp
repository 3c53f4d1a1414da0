// A batch of states on the device with all their children, which both passes start from.
#pragma once

#include "cycles/detail/half.hpp"
#include "device.hpp"

namespace cycles::detail::CYCLES_BACKEND {

struct CountChildren {
  template <class Key>
  CYCLES_KERNEL void operator()(u64 i, const HalfView<Key>& half, Span<Key> states,
                                Span<u64> counts) const {
    counts[i] = i < states.size ? count_bits(legal_darts(half, Array<Key, 1>{{states[i]}})[0]) : 0;
  }
};

struct WriteChildren {
  template <class Key>
  CYCLES_KERNEL void operator()(u64 i, const HalfView<Key>& half, Span<Key> states,
                                Span<u64> starts, Span<Key> children, Span<u8> elements) const {
    const Key state = states[i];
    u64 at = starts[i];
    for (Key darts = legal_darts(half, Array<Key, 1>{{state}})[0]; darts != 0; ++at) {
      Array<Key, 1> child{{with_dart(state, lowest(darts))}};
      elements[at] = static_cast<u8>(reduce(half, child)[0]);
      children[at] = child[0];
      darts = without_lowest(darts);
    }
  }
};

template <class Key>
struct Children {
  /// An upper bound on the device memory that one state takes.
  static u64 bytes_per_state(u64 max_children) {
    return sizeof(Key) + 2 * sizeof(u64) + max_children * (sizeof(Key) + 1);
  }

  Children(Device& device, const Remote<HalfView<Key>>& half, std::span<const Key> batch)
      : states(device.memory, batch), starts(device.memory, batch.size() + 1) {
    device.for_each<CountChildren>(starts.size(), half, states.span(), starts.span());
    device.exclusive_scan(starts.span());
    keys = DeviceArray<Key>(device.memory, starts.get(batch.size()));
    elements = DeviceArray<u8>(device.memory, keys.size());
    device.for_each<WriteChildren>(states.size(), half, states.span(), starts.span(), keys.span(),
                                   elements.span());
  }

  DeviceArray<Key> states;
  DeviceArray<u64> starts;  ///< State i has children starts[i] up to starts[i + 1].
  DeviceArray<Key> keys;
  DeviceArray<u8> elements;  ///< The symmetry that gave each key.
};

/// How many states of this size to take at once. Throws LimitError if not even one fits.
inline u64 batch_size(Device& device, const Context& context, u64 bytes_per_state,
                      u64 max_children) {
  device.memory.require(2 * bytes_per_state);
  const u64 room = device.memory.room() - device.memory.room() / 8;  // Thrust needs some too.
  return context.batch(std::min(room / bytes_per_state, Device::kMaxItems / (max_children + 2)));
}

}  // namespace cycles::detail::CYCLES_BACKEND
