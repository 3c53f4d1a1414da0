// A batch of the parts method on a device, with the parts that its moves leave.
#pragma once

#include "sum_kernels.hpp"

namespace cycles::detail::CYCLES_BACKEND {

/// A batch of states on the device with the parts that their moves leave.
template <class Key>
struct Parts {
  DeviceArray<Key> states;
  DeviceArray<u64> move_starts;  ///< For each state.
  DeviceArray<u64> part_starts;  ///< For each move.
  DeviceArray<Key> keys;
};

/// What most moves leave.
inline constexpr u64 kUsualParts = 2;

/// What a state takes in a batch, if the visit takes `extra` more bytes for each part.
template <class Key>
constexpr u64 batch_state_bytes(u64 max_moves, u64 extra) {
  const u64 move_bytes = sizeof(Key) + sizeof(u64) + kUsualParts * (sizeof(Key) + extra);
  return sizeof(Key) + 4 * sizeof(u64) + max_moves * move_bytes;
}

/// Calls `visit(first state, parts)` on one batch after another. The visit may take `extra` more
/// bytes for each part. A move may leave any number of parts, so a batch with too many is halved.
template <class View, class Key, class Visit>
void for_each_batch(Device& device, Context& context, const Remote<View>& game,
                    std::span<const Key> states, u64 max_moves, u64 extra, Visit visit) {
  const u64 part_bytes = sizeof(Key) + extra;
  const u64 state_bytes = batch_state_bytes<Key>(max_moves, extra);
  const auto room = [&] { return device.memory.room() / 8 * 7; };  // Thrust needs some too.
  device.memory.require(2 * state_bytes);
  u64 batch = context.batch(
      std::min(room() / state_bytes, Device::kMaxItems / (kUsualParts * max_moves + 2)));
  for (u64 first = 0; first < states.size();) {
    const u64 count = std::min(batch, states.size() - first);
    Parts<Key> parts{
        {device.memory, states.subspan(first, count)}, {device.memory, count + 1}, {}, {}};
    device.for_each<CountMoves>(count + 1, game, parts.states.span(), parts.move_starts.span());
    device.exclusive_scan(parts.move_starts.span());
    DeviceArray<Key> rests(device.memory, parts.move_starts.get(count));
    device.for_each<WriteMoves>(count, game, parts.states.span(), parts.move_starts.span(),
                                rests.span());
    parts.part_starts = DeviceArray<u64>(device.memory, rests.size() + 1);
    device.for_each<CountParts>(rests.size() + 1, game, rests.span(), parts.part_starts.span());
    device.exclusive_scan(parts.part_starts.span());
    const u64 total = parts.part_starts.get(rests.size());
    if (count > 1 && (total > Device::kMaxItems || total * part_bytes > room())) {
      batch = count / 2;
      continue;
    }
    parts.keys = DeviceArray<Key>(device.memory, total);
    device.for_each<WriteParts>(rests.size(), game, rests.span(), parts.part_starts.span(),
                                parts.keys.span());
    rests = {};
    device.for_each<Canonicalize>(total, game, parts.keys.span());
    visit(first, parts);
    context.advance(count);
    first += count;
  }
  device.memory.drop_spare();
}

}  // namespace cycles::detail::CYCLES_BACKEND
