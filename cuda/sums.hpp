// The passes of the parts method on a device, for any SumGame.
#pragma once

#include <numeric>

#include "methods/parts/kernels.hpp"
#include "sum_batch.hpp"

namespace cycles::detail::CYCLES_BACKEND {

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

/// Sorted keys with their values on the device, and where each level lies among them.
template <class Key>
struct Window {
  Window(DeviceMemory& memory, u64 states, unsigned levels)
      : keys(memory, states), values(memory, states), ranges(memory, levels) {}

  DeviceArray<Key> keys;
  DeviceArray<Nimber> values;
  DeviceArray<Range> ranges;
};

/// The finished levels stay on the device. Where not all of them fit, the distinct parts of a batch
/// that lie on the others go to the host, and the level store gives their values.
template <class Game, class Key = typename Game::Key, class View = typename Game::View>
class SumBackward final : public BackwardPass<Key> {
  /// For each absent part: its key, two more for the sort, and its value.
  static constexpr u64 kFetchBytes = 3 * sizeof(Key) + sizeof(u64);

 public:
  SumBackward(const Game& game, LevelStore<Key>& store)
      : game_(game),
        store_(store),
        device_(store.context),
        view_(device_.upload(game)),
        copied_(levels_to_copy(store, window_room() / (sizeof(Key) + sizeof(Nimber)))),
        window_(device_.memory, copied_.states, game.levels()),
        ranges_(game.levels()) {}

  [[nodiscard]] bool copies(unsigned level) const override { return level >= copied_.first; }
  void copy_in(unsigned level, const PieceView<Key>& piece) override {
    window_.keys.write(size_, piece.keys);
    window_.values.write(size_, {reinterpret_cast<const Nimber*>(piece.values), piece.keys.size()});
    if (ranges_[level].count == 0) ranges_[level].first = size_;
    ranges_[level].count += piece.keys.size();
    size_ += piece.keys.size();
  }

  u64 batch_states(unsigned level) override {
    const u64 fetched = copies(level + 1) ? 0 : game_.max_moves(level) * kFetchBytes;
    return store_.room() / 2 / (sizeof(Key) + sizeof(Found) + sizeof(Nimber) + fetched);
  }

  void evaluate(unsigned level, std::span<const Key> states, std::span<std::byte> values) override {
    const bool fetches = !copies(level + 1);
    window_.ranges.write(0, ranges_);
    for_each_batch(device_, store_.context, view_, states, game_.max_moves(level),
                   2 * sizeof(Found) + (fetches ? kFetchBytes : 0),
                   [&](u64 first, const Parts<Key>& parts) {
                     const DeviceArray<Found> found(device_.memory, parts.keys.size());
                     look_up(parts, window_, true, found);
                     if (fetches) look_up(parts, fetch(parts), false, found);
                     combine_moves(parts, found, values.subspan(first));
                   });
  }

 private:
  /// Two thirds of what the smallest batch leaves. Larger batches have the rest.
  [[nodiscard]] u64 window_room() const {
    const u64 least =
        2 * batch_state_bytes<Key>(game_.max_moves(0), 2 * sizeof(Found) + kFetchBytes);
    return (std::max(device_.memory.room(), least) - least) / 3 * 2;
  }

  void look_up(const Parts<Key>& parts, const Window<Key>& window, bool first,
               const DeviceArray<Found>& found) {
    device_.for_each<LookUp>(found.size(), view_, parts.keys.span(), window.ranges.span(),
                             window.keys.span(), window.values.span(), first, found.span());
  }

  Window<Key> fetch(const Parts<Key>& parts) {
    constexpr u64 kKeysPerTask = 1 << 14;
    MemoryBudget& memory = store_.context.memory;
    Window<Key> window(device_.memory, parts.keys.size(), game_.levels());
    device_.for_each<CopyKeys>(parts.keys.size(), parts.keys.span(), window.keys.span());
    HostArray<Key> distinct(memory, device_.sort_unique(window.keys.span()));
    window.keys.read(0, distinct);
    const auto level_of = [view = game_.view(OnHost{})](const Key& part) {
      return view.level_of(part);
    };
    const std::span<const Key> absent(distinct.begin(),
                                      std::ranges::remove_if(distinct, [&](const Key& part) {
                                        return copies(level_of(part));
                                      }).begin());

    std::vector<u32> tags(std::min(kKeysPerTask, absent.size()));
    std::iota(tags.begin(), tags.end(), 0);
    std::vector<Requests<Key>> tasks(divide_up(absent.size(), kKeysPerTask));
    parallel_ranges(absent.size(), kKeysPerTask, [&](u64 first, u64 count) {
      tasks[first / kKeysPerTask] = {absent.subspan(first, count), tags, level_of, store_.index(),
                                     memory};
    });
    HostArray<Nimber> values(memory, absent.size());
    store_.answer(tasks, [&](u64 task, u32 i, const std::byte* value) {
      values[task * kKeysPerTask + i] = static_cast<Nimber>(*value);
    });
    window.keys.write(0, absent);
    window.values.write(0, values);
    window.ranges.write(0, std::vector(game_.levels(), Range{0, absent.size()}));
    return window;
  }

  void combine_moves(const Parts<Key>& parts, const DeviceArray<Found>& found,
                     std::span<std::byte> values) {
    const DeviceArray<Found> results(device_.memory, parts.states.size());
    device_.for_each<CombineMoves>(results.size(), view_, parts.states.span(),
                                   parts.move_starts.span(), parts.part_starts.span(), found.span(),
                                   results.span());
    HostArray<Found> copy(store_.context.memory, results.size());
    results.read(0, copy);
    for (u64 i = 0; i < copy.size(); ++i) {
      if (copy[i] == kNotFound) throw std::logic_error("a part is missing from its level");
      values[i] = std::byte{as_nimber(copy[i])};
    }
  }

  const Game& game_;
  LevelStore<Key>& store_;
  Device device_;
  Remote<View> view_;
  CopiedLevels copied_;
  Window<Key> window_;
  std::vector<Range> ranges_;
  u64 size_ = 0;
};

template <class Game>
LevelMethod<typename Game::Key> sum_passes(const Game& game, Context& context) {
  return {[&] { return std::make_unique<SumForward<Game>>(game, context); },
          [&](LevelStore<typename Game::Key>& store) {
            return std::make_unique<SumBackward<Game>>(game, store);
          }};
}

}  // namespace cycles::detail::CYCLES_BACKEND
