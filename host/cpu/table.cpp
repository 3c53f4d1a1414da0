// Fills the table of classes on all cores. Each thread takes the next batch of rows and goes
// through its slices. A slice needs only the same slice of earlier rows, so a thread follows the
// one before it a slice behind, and none waits for a level to end.
#include <atomic>
#include <deque>

#include "base/parallel.hpp"
#include "cpu/slice.hpp"
#include "methods/blocks/kernels.hpp"
#include "methods/blocks/schedule.hpp"

namespace cycles::detail::cpu {
namespace {

/// A slot's share of a slice: long enough that memory streams it, and short enough that a batch's
/// slice stays in the second-level cache.
constexpr u32 kLinesPerSlot = 8;

class Filler {
 public:
  Filler(const Table& table, bool digests, Context& context)
      : table_(table),
        view_(table.view(OnHost{})),
        context_(context),
        lag_(thread_count() - 1),
        schedule_(schedule_rows(table, static_cast<u32>(context.batch(batch_rows())), lag_,
                                context.memory)),
        slices_(static_cast<u32>(
            divide_up(view_.segment_lines, std::max(1U, kLinesPerSlot / view_.segments)))),
        slice_lines_(static_cast<u32>(divide_up(view_.segment_lines, slices_))),
        stored_(schedule_.batches.size()),
        digests_(digests ? table.rows.levels() : 0) {
    const u64 threads = std::min<u64>(thread_count(), schedule_.batches.size());
    while (work_.size() < threads) work_.emplace_back(view_, slice_lines_, context.memory);
    slice_words_ = schedule_.slots * work_.front().slot_words();
    words_ = HostArray<u64>(context.memory, slice_words_ * slices_ * view_.planes);
  }

  TableValues run() {
    touch_pages();
    std::atomic<u32> next = 0;
    std::atomic<bool> failed = false;
    parallel_tasks(work_.size(), [&](u64 thread) {
      // A batch that is taken is always finished, since later ones may be waiting for it.
      for (u32 number = 0; !failed && (number = next++) < stored_.size();) {
        fill_batch(work_[thread], number);
        try {
          const ScheduledBatch& batch = schedule_.batches[number];
          context_.begin_level(batch.level);
          context_.advance(batch.rows.count);
        } catch (...) {
          failed = true;
          throw;
        }
      }
    });
    TableValues values{{}, {digests_.begin(), digests_.end()}};
    for (const std::optional<Probe>& probe : table_.probes) {
      values.probed.push_back(probe ? value_at(*probe) : view_.planes);
    }
    return values;
  }

 private:
  /// A page's first use is slow, and in the middle of a batch it would hold up the threads behind.
  void touch_pages() {
    constexpr u64 kPageWords = 4096 / sizeof(u64);
    constexpr u64 kTaskWords = 2048 * kPageWords;
    parallel_ranges(words_.size(), kTaskWords, [&](u64 first, u64 count) {
      for (u64 word = first; word < first + count; word += kPageWords) words_[word] = 0;
    });
  }

  Slice slice_at(u32 plane, u32 index) {
    const u32 first = index * slice_lines_;
    return {&words_[(u64{plane} * slices_ + index) * slice_words_], slices_ * slice_words_, plane,
            first, std::min(slice_lines_, view_.segment_lines - first)};
  }

  /// Waits until this many first batches have stored a slice. Those that are more than `lag_`
  /// earlier still have, or the last would not have stored its own.
  void wait_for(u32 batches, u32 step) const {
    for (u32 number = batches - std::min(batches, lag_ + 1); number < batches; ++number) {
      const std::atomic<u32>& stored = stored_[number];
      for (u32 seen = stored; seen <= step; seen = stored) stored.wait(seen);
    }
  }

  void fill_batch(BatchWork& work, u32 number) noexcept {
    const ScheduledBatch& batch = schedule_.batches[number];
    begin_batch(work, batch.rows, schedule_.slot_of.data());
    for (u32 plane = 0, step = 0; plane < view_.planes; ++plane) {
      begin_plane(work, plane);
      for (u32 index = 0; index < slices_; ++index, ++step) {
        const Slice slice = slice_at(plane, index);
        wait_for(batch.after, step);
        solve_slice(work, slice);
        // An earlier batch may still be reading the rows that had these slots.
        wait_for(number - std::min(number, lag_), step);
        const u64 digest = store_slice(work, slice, !digests_.empty());
        if (!digests_.empty()) digests_[batch.level] += digest;
        stored_[number] = step + 1;
        stored_[number].notify_all();
      }
    }
  }

  u32 value_at(Probe probe) {
    const BatchWork& shape = work_.front();
    const u64 slice_bits = u64{slice_lines_} * kLineBits;
    const u64 word = schedule_.slot_of[probe.row] * shape.slot_words() +
                     probe.segment * shape.segment_words() + probe.bit % slice_bits / 64;
    for (u32 plane = 0; plane < view_.planes; ++plane) {
      const Slice slice = slice_at(plane, static_cast<u32>(probe.bit / slice_bits));
      if ((slice.words[word] >> (probe.bit % 64)) % 2 == 1) return plane;
    }
    return view_.planes;
  }

  const Table& table_;
  TableView view_;
  Context& context_;
  u32 lag_;
  Schedule schedule_;
  u32 slices_;
  u32 slice_lines_;
  u64 slice_words_ = 0;
  std::vector<BatchWork> work_;
  HostArray<u64> words_;                  ///< By plane, slice, slot and segment.
  std::vector<std::atomic<u32>> stored_;  ///< For each batch, the slices of all planes so far.
  std::vector<std::atomic<u64>> digests_;
};

}  // namespace

TableValues fill_table(const Table& table, bool digests, Context& context) {
  return Filler(table, digests, context).run();
}

}  // namespace cycles::detail::cpu
