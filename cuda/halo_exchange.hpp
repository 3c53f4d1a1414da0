// Carries a band's halo over the bus while the kernels run. The device has room for the halo of two
// batches. While one batch is solved, the halo of the next comes in and that of the last goes out.
#pragma once

#include "table_views.hpp"

namespace cycles::detail::CYCLES_BACKEND {

/// Copies one plane of a batch's imports from its inbox, or of its exports to its outbox. The
/// batch may leave out its last strips, if they are all zeros.
template <bool kImport>
struct CopyHalo {
  CYCLES_KERNEL void operator()(u64 i, const BandView& table, const BatchView& batch,
                                Span<Unit> box) const {
    const u64 lines = (kImport ? table.imports : table.exports.size) * table.segments;
    const u64 strip = i / kLineUnits / lines;
    const u64 line = i / kLineUnits % lines;
    const u64 orbit = line / table.segments;
    const auto segment = static_cast<u32>(line % table.segments);
    const u64 word = strip * (kImport ? table.inbox_words() : table.outbox_words()) +
                     table.in_halo(orbit, batch.plane, segment);
    Unit& in_box = box[word / 2 + i % kLineUnits];
    Unit* const columns = batch.columns.at(strip, i % kLineUnits);
    if constexpr (kImport) {
      columns[(table.columns.kinds.size + line) * kLineUnits] = in_box;
    } else {
      const u64 column = u64{table.exports[orbit]} * table.segments + segment;
      in_box = strip < batch.strips() ? columns[column * kLineUnits] : Unit{0, 0};
    }
  }
};

class HaloExchange {
 public:
  /// The device memory that it takes for each block of a batch.
  static u64 bytes_for_a_block(const BandView& table) {
    return 2 * (table.inbox_words() + table.outbox_words()) * sizeof(u64);
  }

  HaloExchange(const BandView& table, u64 batch_blocks, u64 fill_blocks, Device& device,
               Context& context)
      : in_(table.inbox_words(), batch_blocks, fill_blocks, device.memory, context.memory),
        out_(table.outbox_words(), batch_blocks, fill_blocks, device.memory, context.memory) {}

  void pin() {
    in_.host.pin();
    out_.host.pin();
  }
  std::span<u64> inbox() { return in_.host.words(); }
  std::span<u64> outbox() { return out_.host.words(); }

  /// Calls `solve(batch, its inbox, its outbox)` for each. Returns when all the halo is on the
  /// host.
  template <class Solve>
  void pass(std::span<const ScheduledBatch> batches, Solve solve) {
    const auto bring = [&](u64 i) {
      in_.device.write_on(stream_, in_.half(i), in_.part_of(batches, i));
    };
    const auto send = [&](u64 i) {
      out_.device.read_on(stream_, out_.half(i), out_.part_of(batches, i));
    };
    bring(0);
    for (u64 i = 0; i < batches.size(); ++i) {
      stream_.meet_kernels();
      if (i > 0) send(i - 1);
      if (i + 1 < batches.size()) bring(i + 1);
      solve(batches[i], in_.device.span(in_.half(i), in_.device.size() / 2),
            out_.device.span(out_.half(i), out_.device.size() / 2));
    }
    stream_.meet_kernels();
    send(batches.size() - 1);
    stream_.wait();
  }

 private:
  struct Box {
    Box(u64 words, u64 batch_blocks, u64 fill_blocks, DeviceMemory& on_device,
        MemoryBudget& on_host)
        : block_units(words / 2),
          device(on_device, 2 * batch_blocks * block_units),
          host(on_host, std::max(batch_blocks, fill_blocks) * words) {}

    [[nodiscard]] u64 half(u64 batch) const { return batch % 2 * (device.size() / 2); }
    std::span<Unit> part_of(std::span<const ScheduledBatch> batches, u64 i) {
      const u64 first = batches[i].blocks.first - batches[0].blocks.first;
      return {reinterpret_cast<Unit*>(host.words().data()) + first * block_units,
              batches[i].blocks.size() * block_units};
    }

    u64 block_units;
    DeviceArray<Unit> device;
    system::Pinned host;
  };

  Box in_;
  Box out_;
  system::CopyStream stream_;  ///< Last, so that its copies end before their memory goes.
};

}  // namespace cycles::detail::CYCLES_BACKEND
