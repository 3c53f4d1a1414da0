// Both passes of the parts method on a device, for any SumGame.
#pragma once

#include <optional>

#include "children.hpp"
#include "solver/thrust_backend.hpp"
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

template <class Game, class Key = typename Game::Key>
class SumForward final : public ForwardPass<Key> {
 public:
  SumForward(const Game& game, Context& context)
      : game_(game), context_(context), device_(context), view_(device_.upload(game)) {}

  void expand(unsigned level, std::span<const Key> states, Frontier<Key>& frontier) override {
    if (states.empty()) return;
    constexpr u64 kForSort = 2 * sizeof(Key) + sizeof(int);
    for_each_batch(device_, context_, view_, states, game_.max_moves(level), kForSort,
                   [&](u64 /*first*/, const Parts<Key>& parts) {
                     HostArray<Key> run(context_.memory, device_.sort_unique(parts.keys.span()));
                     parts.keys.read(0, run);
                     frontier.add_by_level(game_.view(OnHost{}), run);
                     frontier.compact();
                   });
  }

 private:
  const Game& game_;
  Context& context_;
  Device device_;
  Remote<typename Game::View> view_;
};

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

/// The finished levels stay on the device if they all fit. Otherwise they stay on the host, and
/// come through the window for each batch.
template <class Game, class Key = typename Game::Key>
class SumBackward final : public SumPass<Key> {
 public:
  SumBackward(const Game& game, Context& context, u64 states)
      : game_(game),
        context_(context),
        device_(context),
        view_(device_.upload(game)),
        resident_(states <= fitting(2, 3)),
        window_(device_.memory, resident_ ? states : std::max<u64>(1, fitting(1, 4)),
                game.levels()) {}

  void evaluate(unsigned level, std::span<const Key> states, std::span<Nimber> values) override {
    for_each_batch(device_, context_, view_, states, game_.max_moves(level), 2 * sizeof(Found),
                   [&](u64 first, const Parts<Key>& parts) {
                     combine(parts, values.subspan(first, parts.states.size()));
                   });
  }

  void keep(unsigned level, HostArray<Key> states, HostArray<Nimber> values) override {
    if (resident_) return window_.append(level, states, values);
    kept_.push_back({level, std::move(states), std::move(values)});
  }

 private:
  struct Kept {
    unsigned level;
    HostArray<Key> states;
    HostArray<Nimber> values;
  };

  /// The states that this fraction of the free device memory holds.
  [[nodiscard]] u64 fitting(u64 numerator, u64 denominator) const {
    return device_.memory.room() / denominator * numerator / (sizeof(Key) + sizeof(Nimber));
  }

  void combine(const Parts<Key>& parts, std::span<Nimber> values) {
    const DeviceArray<Found> found(device_.memory, parts.keys.size());
    bool first = true;
    const auto look_up = [&] {
      window_.publish();
      device_.for_each<LookUp>(found.size(), view_, parts.keys.span(), window_.ranges.span(),
                               window_.keys.span(), window_.values.span(),
                               std::exchange(first, false), found.span());
      if (!resident_) window_.clear();
    };
    for (const Kept& kept : kept_) {
      for (u64 at = 0; at < kept.states.size();) {
        if (window_.room() == 0) look_up();
        const u64 count = std::min(window_.room(), kept.states.size() - at);
        window_.append(kept.level, {&kept.states[at], count}, {&kept.values[at], count});
        at += count;
      }
    }
    look_up();

    const DeviceArray<Found> results(device_.memory, values.size());
    device_.for_each<CombineMoves>(values.size(), view_, parts.states.span(),
                                   parts.move_starts.span(), parts.part_starts.span(), found.span(),
                                   results.span());
    HostArray<Found> copy(context_.memory, values.size());
    results.read(0, copy);
    for (u64 i = 0; i < values.size(); ++i) {
      if (copy[i] == kNotFound) throw std::logic_error("a part is missing from its level");
      values[i] = static_cast<Nimber>(copy[i]);
    }
  }

  const Game& game_;
  Context& context_;
  Device device_;
  Remote<typename Game::View> view_;
  bool resident_;
  Window<Key> window_;
  std::vector<Kept> kept_;
};

template <class Game>
SumPasses<typename Game::Key> sum_passes(const Game& game, Context& context) {
  return {[&] { return std::make_unique<SumForward<Game>>(game, context); },
          [&](u64 states) { return std::make_unique<SumBackward<Game>>(game, context, states); }};
}

}  // namespace cycles::detail::CYCLES_BACKEND
