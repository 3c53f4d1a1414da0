// Lets a run by parts that fits the memory use the in-memory pass, which is the faster, and still
// save its work piece by piece.
#pragma once

#include "base/parallel.hpp"
#include "solver/joined_batch.hpp"
#include "solver/pipeline.hpp"

namespace cycles::detail {

template <class Key>
class KeptLevels final : public StreamPass<Key> {
 public:
  /// The memory that it takes for a run of this many states, its widest level on the way included.
  static u64 bytes_for(u64 states) { return states * (sizeof(Key) > 16 ? 3 : 2) * sizeof(Key); }

  KeptLevels(std::unique_ptr<SumPass<Key>> pass, unsigned levels, MemoryBudget& memory)
      : pass_(std::move(pass)), memory_(memory), kept_from_(levels) {}

  [[nodiscard]] u64 bytes_per_state(unsigned /*level*/) const override { return sizeof(Key) + 1; }
  [[nodiscard]] u64 busy_states() const override { return u64{thread_count()} << 17; }
  [[nodiscard]] bool reads_pieces() const override { return false; }

  void evaluate(std::span<const PieceView<Key>> batch, Finished<Key>& finished) override {
    const unsigned level = batch.front().level;
    for (; kept_from_ > level + 1; --kept_from_) keep(kept_from_ - 1, finished);
    const JoinedBatch<Key> joined(batch, memory_);
    HostArray<Nimber> values(memory_, joined.keys().size());
    pass_->evaluate(level, joined.keys(), values);
    joined.template set_values<Nimber>(0, values);
  }

 private:
  void keep(unsigned level, Finished<Key>& finished) {
    const PieceIndex<Key>& index = finished.index();
    const PieceId first = index.level_starts[level];
    const PieceId end = index.level_starts[level + 1];
    if (first == end) return;
    HostArray<Key> keys(memory_, index.states_before[end] - index.states_before[first]);
    HostArray<Nimber> values(memory_, keys.size());
    finished.for_each_slice(first, end, [&](std::span<const PieceView<Key>> slice, bool /*last*/) {
      parallel_tasks(slice.size(), [&](u64 i) {
        const u64 at = index.states_before[slice[i].id] - index.states_before[first];
        std::ranges::copy(slice[i].keys, &keys[at]);
        std::copy_n(reinterpret_cast<const Nimber*>(slice[i].values), slice[i].keys.size(),
                    &values[at]);
      });
    });
    pass_->keep(level, std::move(keys), std::move(values));
  }

  std::unique_ptr<SumPass<Key>> pass_;
  MemoryBudget& memory_;
  unsigned kept_from_;
};

}  // namespace cycles::detail
