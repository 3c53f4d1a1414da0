// The backward pass of the blocks method. A level's blocks stay on the device while they fit.
// Otherwise they live on the host: parents come through in batches, and for each batch the level
// below comes through in slices, whose children are ORed in one slice after another.
#pragma once

#include <optional>

#include "block_batch.hpp"
#include "solver/chunks.hpp"
#include "solver/thrust_backend.hpp"

namespace cycles::detail::CYCLES_BACKEND {

class LevelBlocks final : public LevelValues<Unit> {
 public:
  explicit LevelBlocks(ChunkPool<Unit>& pool) : on_host(pool), units_(pool.items_per_state()) {}

  void read(u64 first, std::span<Unit> out) const override {
    if (on_device) {
      on_device->read(first * units_, out);
    } else {
      on_host.read(first, out);
    }
  }

  void copy_in(u64 first, u64 count, DeviceArray<Unit>& to) const {
    on_host.for_each_piece(first, count, [&](u64 chunk, u64 offset, u64 before, u64 items) {
      to.write(before, {on_host.chunks()[chunk] + offset, items});
    });
  }

  void copy_out(u64 first, u64 count, const DeviceArray<Unit>& from) {
    on_host.for_each_piece(first, count, [&](u64 chunk, u64 offset, u64 before, u64 items) {
      from.read(before, {on_host.chunk(chunk) + offset, items});
    });
  }

  std::optional<DeviceArray<Unit>> on_device;
  ChunkedValues<Unit> on_host;

 private:
  u64 units_;
};

template <class Key>
class BlockBackward final : public BackwardPass<Key, Unit> {
 public:
  BlockBackward(const Half<Key>& outer, const BlockTables& tables, Context& context)
      : on_(outer, tables, context),
        device_(on_.device),
        units_(on_.layout.block_units()),
        context_(context),
        pool_(context.memory, units_),
        here_(pool_),
        below_(pool_) {}

  const LevelValues<Unit>& evaluate(unsigned level, std::span<const Key> states,
                                    std::span<const Key> below) override {
    std::swap(here_, below_);
    here_.on_device.reset();
    here_.on_host.reset(states.size());
    device_.memory.drop_spare();
    Window window = open_window(below);

    // A level may stay only if it leaves room for its keys and for the next level's batches.
    const u64 block_bytes = units_ * sizeof(Unit);
    if (states.size() * (block_bytes + sizeof(Key)) + device_.memory.capacity() / 6 <=
        device_.memory.room()) {
      here_.on_device.emplace(device_.memory, states.size() * units_);
    }
    const u64 batch = on_.batch_states(context_, level, here_.on_device ? 0 : block_bytes);
    for (u64 end = states.size(); end > 0;) {
      const u64 count = std::min(batch, end);
      end -= count;
      if (here_.on_device) {
        solve(states.subspan(end, count), below, window,
              here_.on_device->span(end * units_, count * units_));
      } else {
        const DeviceArray<Unit> blocks(device_.memory, count * units_);
        solve(states.subspan(end, count), below, window, blocks.span());
        here_.copy_out(end, count, blocks);
      }
      below_.on_host.release_from(first_chunk_above(below, states[end]));
      context_.advance(count);
    }
    return here_;
  }

 private:
  /// The slice of the level below that is on the device.
  struct Window {
    DeviceArray<Key> keys;
    DeviceArray<Unit> blocks;
    bool whole = false;
  };

  Window open_window(std::span<const Key> below) {
    if (below_.on_device) {
      return {DeviceArray<Key>(device_.memory, below), *std::exchange(below_.on_device, {}), true};
    }
    const u64 bytes = units_ * sizeof(Unit) + sizeof(Key);
    const u64 room = device_.memory.room();
    const bool whole = below.size() * bytes <= room - room / 4;
    const u64 size = whole ? below.size() : std::max<u64>(1, room / 4 / bytes);
    Window window{DeviceArray<Key>(device_.memory, size),
                  DeviceArray<Unit>(device_.memory, size * units_), whole};
    if (whole) {
      load(below, 0, size, window);
      below_.on_host.reset(0);
    }
    return window;
  }

  void load(std::span<const Key> below, u64 first, u64 count, Window& window) const {
    window.keys.write(0, below.subspan(first, count));
    below_.copy_in(first, count, window.blocks);
  }

  void solve(std::span<const Key> states, std::span<const Key> below, Window& window,
             const Remote<Span<Unit>>& blocks) {
    BlockBatch<Key> batch(on_, states, blocks);
    const u64 needed =
        window.whole
            ? below.size()
            : static_cast<u64>(std::ranges::lower_bound(below, states.back()) - below.begin());
    u64 first = 0;
    do {
      const u64 count = std::min(window.keys.size(), needed - first);
      if (!window.whole) load(below, first, count, window);
      batch.add(window.keys.span(0, count), window.blocks.span());
      first += count;
    } while (first < needed);
    batch.finish();
  }

  DeviceBlocks<Key> on_;
  Device& device_;
  u64 units_;
  Context& context_;
  ChunkPool<Unit> pool_;
  LevelBlocks here_;
  LevelBlocks below_;
};

template <class Key>
std::unique_ptr<BackwardPass<Key, Unit>> make_backward(const Half<Key>& outer,
                                                       const BlockTables& tables,
                                                       Context& context) {
  return std::make_unique<BlockBackward<Key>>(outer, tables, context);
}

}  // namespace cycles::detail::CYCLES_BACKEND
