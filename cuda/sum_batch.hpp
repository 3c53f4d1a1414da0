// A batch of the parts method on a device: its parts, and where their values are looked up.
#pragma once

#include "children.hpp"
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

/// Calls `visit(first state, parts)` on one batch after another. The visit may take `extra` more
/// bytes for each part. A move may leave any number of parts, so a batch with too many is halved.
template <class View, class Key, class Visit>
void for_each_batch(Device& device, Context& context, const Remote<View>& game,
                    std::span<const Key> states, u64 max_moves, u64 extra, Visit visit) {
  constexpr u64 kUsualParts = 2;
  const u64 part_bytes = sizeof(Key) + extra;
  const u64 move_bytes = sizeof(Key) + sizeof(u64) + kUsualParts * part_bytes;
  u64 batch = batch_size(device, context, sizeof(Key) + 4 * sizeof(u64) + max_moves * move_bytes,
                         kUsualParts * max_moves);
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
    if (count > 1 &&
        (total > Device::kMaxItems || total * part_bytes > device.memory.room() / 8 * 7)) {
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

/// Finished levels, or slices of them, side by side on the device.
template <class Key>
class Window {
 public:
  Window(DeviceMemory& memory, u64 capacity, unsigned levels)
      : keys(memory, capacity), values(memory, capacity), ranges(memory, levels), ranges_(levels) {}

  [[nodiscard]] u64 room() const { return keys.size() - size_; }

  /// The slices of a level must come one after another, in the order of their keys.
  void append(unsigned level, std::span<const Key> more, std::span<const Nimber> their_values) {
    keys.write(size_, more);
    values.write(size_, their_values);
    if (ranges_[level].count == 0) ranges_[level].first = size_;
    ranges_[level].count += more.size();
    size_ += more.size();
  }
  void publish() { ranges.write(0, ranges_); }
  void clear() {
    size_ = 0;
    std::ranges::fill(ranges_, Range{0, 0});
  }

  DeviceArray<Key> keys;
  DeviceArray<Nimber> values;
  DeviceArray<Range> ranges;

 private:
  std::vector<Range> ranges_;
  u64 size_ = 0;
};

/// The values of a batch's parts, as one window after another gives them.
template <class View, class Key = typename View::Key>
class PartValues {
 public:
  /// For each part.
  static constexpr u64 kBytes = 2 * sizeof(Found);

  PartValues(Device& device, const Remote<View>& game, const Parts<Key>& parts, Window<Key>& window)
      : device_(device),
        game_(game),
        parts_(parts),
        window_(window),
        found_(device.memory, parts.keys.size()) {}

  /// Call it at least once.
  void look_up() {
    window_.publish();
    device_.for_each<LookUp>(found_.size(), game_, parts_.keys.span(), window_.ranges.span(),
                             window_.keys.span(), window_.values.span(),
                             std::exchange(first_, false), found_.span());
  }

  /// Adds to the window. If it fills up on the way, it is looked into and cleared.
  void pass_through(unsigned level, std::span<const Key> keys, const Nimber* values) {
    for (u64 at = 0; at < keys.size();) {
      if (window_.room() == 0) flush();
      const u64 count = std::min(window_.room(), keys.size() - at);
      window_.append(level, keys.subspan(at, count), {values + at, count});
      at += count;
    }
  }

  void flush() {
    look_up();
    window_.clear();
  }

  HostArray<Nimber> of_states(MemoryBudget& memory) {
    const DeviceArray<Found> results(device_.memory, parts_.states.size());
    device_.for_each<CombineMoves>(results.size(), game_, parts_.states.span(),
                                   parts_.move_starts.span(), parts_.part_starts.span(),
                                   found_.span(), results.span());
    HostArray<Found> copy(memory, results.size());
    results.read(0, copy);
    HostArray<Nimber> values(memory, results.size());
    for (u64 i = 0; i < values.size(); ++i) {
      if (copy[i] == kNotFound) throw std::logic_error("a part is missing from its level");
      values[i] = as_nimber(copy[i]);
    }
    return values;
  }

 private:
  Device& device_;
  Remote<View> game_;
  const Parts<Key>& parts_;
  Window<Key>& window_;
  DeviceArray<Found> found_;
  bool first_ = true;
};

}  // namespace cycles::detail::CYCLES_BACKEND
