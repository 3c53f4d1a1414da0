// The backward pass of the blocks method over pieces, which come through a window on the device.
#pragma once

#include "block_batch.hpp"
#include "solver/joined_batch.hpp"
#include "solver/thrust_backend.hpp"

namespace cycles::detail::CYCLES_BACKEND {

template <class Key>
class BlockStreamed final : public StreamPass<Key> {
 public:
  BlockStreamed(const Half<Key>& outer, const BlockTables& tables, Context& context)
      : on_(outer, tables, context), units_(on_.layout.block_units()), context_(context) {}

  [[nodiscard]] u64 bytes_per_state(unsigned /*level*/) const override { return sizeof(Key); }

  void evaluate(std::span<const PieceView<Key>> pieces, Finished<Key>& finished) override {
    const unsigned level = pieces.front().level;
    const PieceIndex<Key>& index = finished.index();
    const JoinedBatch<Key> joined(pieces, context_.memory);
    DeviceMemory& memory = on_.device.memory;
    const u64 room = std::min(memory.room() / 4 / (units_ * sizeof(Unit) + sizeof(Key)),
                              index.states_before.back());
    Window window{{memory, room + 1}, {memory, (room + 1) * units_}, 0};
    const u64 most = on_.batch_states(context_, level, units_ * sizeof(Unit));
    for (u64 first = 0; first < joined.keys().size(); first += most) {
      const auto states =
          joined.keys().subspan(first, std::min(most, joined.keys().size() - first));
      const DeviceArray<Unit> blocks(memory, states.size() * units_);
      BlockBatch<Key> batch(on_, states, blocks.span());
      const PieceId begin = index.level_starts[level + 1];
      const PieceId end =
          level + 1 < on_.outer.levels() ? index.end_below(level + 1, states.back()) : begin;
      finished.for_each_slice(
          begin, end,
          [&](std::span<const PieceView<Key>> slice, bool /*last*/) { add(slice, window, batch); });
      batch.finish();
      joined.template for_each_share<Unit>(
          first, states.size(), units_,
          [&](u64 before, std::span<Unit> share) { blocks.read(before * units_, share); });
      context_.advance(states.size());
    }
  }

 private:
  struct Window {
    DeviceArray<Key> keys;
    DeviceArray<Unit> blocks;
    u64 size;
  };

  void add(std::span<const PieceView<Key>> slice, Window& window, BlockBatch<Key>& batch) const {
    const auto flush = [&] {
      batch.add(window.keys.span(0, std::exchange(window.size, 0)), window.blocks.span());
    };
    for (const PieceView<Key>& piece : slice) {
      for (u64 at = 0; at < piece.keys.size();) {
        if (window.size == window.keys.size()) flush();
        const u64 count = std::min(window.keys.size() - window.size, piece.keys.size() - at);
        window.keys.write(window.size, piece.keys.subspan(at, count));
        window.blocks.write(
            window.size * units_,
            {reinterpret_cast<const Unit*>(piece.values) + at * units_, count * units_});
        window.size += count;
        at += count;
      }
    }
    flush();
  }

  DeviceBlocks<Key> on_;
  u64 units_;
  Context& context_;
};

template <class Key>
std::unique_ptr<StreamPass<Key>> make_streamed(const Half<Key>& outer, const BlockTables& tables,
                                               Context& context) {
  return std::make_unique<BlockStreamed<Key>>(outer, tables, context);
}

}  // namespace cycles::detail::CYCLES_BACKEND
