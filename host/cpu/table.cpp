// Fills the table of classes on all cores. Each thread takes the next batch of rows and goes
// through its slices. A slice needs only the same slice of earlier rows, so a thread follows the
// one before it a slice behind, and none waits for a level to end.
#include <atomic>

#include "cpu/slice.hpp"
#include "methods/blocks/kernels.hpp"
#include "runtime/parallel.hpp"

namespace cycles::detail::cpu {
namespace {

/// A slot's share of a slice: long enough that memory streams it, and short enough that a batch's
/// slice stays in the second-level cache.
constexpr u32 kLinesPerSlot = 8;

/// The lines of each segment that one slice takes.
struct SliceLines {
  u32 first;
  u32 count;
  bool has_quiet_column;
};

/// Lines with no quiet column get slices of their own, which a plane that bars threats passes over.
std::vector<SliceLines> cut_slices(const Axis& columns, const BandView& view) {
  const auto has_quiet_column = [&](u32 line) {
    const u64 each = u64{kLineBits} * view.segments;
    const u64 end = std::min<u64>((line + 1) * each, columns.size());
    u64 column = line * each;
    while (column < end && !columns.is_quiet(static_cast<u32>(column))) ++column;
    return column < end;
  };
  std::vector<SliceLines> slices;
  for (u32 first = 0, end = 0; first < view.segment_lines;) {
    const bool is_quiet = has_quiet_column(first);
    while (end < view.segment_lines && has_quiet_column(end) == is_quiet) ++end;
    const u32 most = std::max(1U, kLinesPerSlot / view.segments);
    for (; first < end; first += slices.back().count)
      slices.push_back({first, std::min(most, end - first), is_quiet});
  }
  return slices;
}

class SimdFiller final : public Filler {
 public:
  SimdFiller(const Filling& filling, Context& context)
      : context_(context),
        view_(filling.band.view(OnHost{})),
        lag_(thread_count() - 1),
        schedule_(filling.order.schedule(filling.first_row, batch_rows(), lag_)),
        slices_(cut_slices(filling.band.columns(), view_)),
        inbox_(context.memory, filling.halo_blocks * view_.inbox_words()),
        outbox_(context.memory, filling.halo_blocks * view_.outbox_words()) {
    const u32 widest = std::ranges::max(slices_, {}, &SliceLines::count).count;
    while (work_.size() < std::min<u64>(thread_count(), schedule_.batches.size())) {
      work_.emplace_back(view_, schedule_, widest, context.memory);
    }
    allocate_slices(context.memory);
  }

  [[nodiscard]] const Schedule& schedule() const override { return schedule_; }
  std::span<u64> inbox() override { return inbox_; }
  std::span<const u64> outbox() override { return outbox_; }

  /// A page's first use is slow, and in the middle of a batch it would hold up the threads behind.
  void warm_up() override {
    std::ranges::fill(outbox_, 0);  // A short block leaves some of its lanes as they are.
    constexpr u64 kPageWords = 4096 / sizeof(u64);
    constexpr u64 kTaskWords = 2048 * kPageWords;
    parallel_ranges(words_.size(), kTaskWords, [&](u64 first, u64 count) {
      if (context_.stop_reason() != StopReason::none) return;
      for (u64 word = first; word < first + count; word += kPageWords) words_[word] = 0;
    });
  }

  void fill(std::span<const ScheduledBatch> batches) override {
    stored_ = std::vector<std::atomic<u32>>(batches.size());
    std::atomic<u32> next = 0;
    parallel_tasks(std::min(work_.size(), batches.size()), [&](u64 thread) {
      for (u32 number = 0; (number = next++) < batches.size();)
        fill_batch(work_[thread], batches, number);
    });
  }

  void read(std::span<const u32> rows, std::span<u64> words) override {
    for_each_stretch(rows, [&](const u64* in_slot, u64 at, u64 count) {
      in_slot == nullptr ? std::fill_n(&words[at], count, 0)
                         : std::copy_n(in_slot, count, &words[at]);
    });
  }

  void write(std::span<const u32> rows, std::span<const u64> words) override {
    for_each_stretch(rows, [&](u64* in_slot, u64 at, u64 count) {
      if (in_slot != nullptr) std::copy_n(&words[at], count, in_slot);
    });
  }

 private:
  void allocate_slices(MemoryBudget& memory) {
    starts_.resize(slices_.size() * view_.planes);
    std::vector<u64> ends{0};
    for (u32 index = 0; index < slices_.size(); ++index) {
      for (u32 plane = 0; plane < view_.planes; ++plane) {
        const bool is_empty = !slices_[index].has_quiet_column && bars_threats(view_.rules, plane);
        const u64 slots = is_empty ? 0 : schedule_.slots_in(view_.rules, plane).count;
        ends.push_back(ends.back() + slots * slice_at(plane, index).slot_words());
      }
    }
    words_ = HostArray<u64>(memory, ends.back());
    for (u64 i = 0; i < starts_.size(); ++i)
      starts_[i] = ends[i] < ends[i + 1] ? &words_[ends[i]] : nullptr;
  }

  /// Calls `copy(words in the slot or null, their place among the rows, their number)`.
  template <class Copy>
  void for_each_stretch(std::span<const u32> rows, Copy copy) {
    constexpr u64 kRowsPerTask = 16;
    parallel_ranges(rows.size(), kRowsPerTask, [&](u64 first, u64 count) {
      u64 at = first * view_.row_words();
      for (const u32 row : rows.subspan(first, count)) {
        for (u32 segment = 0; segment < view_.planes * view_.segments; ++segment) {
          const u32 plane = segment / view_.segments;
          const u32 slot =
              row == kDeadRow ? kNoSlot : schedule_.slots_in(view_.rules, plane).of_row[row];
          for (u32 index = 0; index < slices_.size(); ++index) {
            const Slice slice = slice_at(plane, index);
            const u64 words = slice.segment_words();
            const u64 offset = slot * slice.slot_words() + segment % view_.segments * words;
            copy(slot == kNoSlot || slice.words() == nullptr ? nullptr : slice.words() + offset,
                 std::exchange(at, at + words), words);
          }
        }
      }
    });
  }

  [[nodiscard]] Slice slice_at(u32 plane, u32 index) const {
    return {&starts_[u64{index} * view_.planes], plane, slices_[index].first, slices_[index].count,
            view_.segments};
  }

  /// Waits until this many first batches have stored a slice. Those that are more than `lag_`
  /// earlier still have, or the last would not have stored its own.
  void wait_for(u32 batches, u32 step) const {
    for (u32 number = batches - std::min(batches, lag_ + 1); number < batches; ++number) {
      const std::atomic<u32>& stored = stored_[number];
      for (u32 seen = stored; seen <= step; seen = stored) stored.wait(seen);
    }
  }

  /// It cannot fail, which matters since later batches may be waiting for it.
  void fill_batch(BatchWork& work, std::span<const ScheduledBatch> batches, u32 number) noexcept {
    const auto first_unread =
        std::ranges::partition_point(batches, [&](const ScheduledBatch& other) {
          return other.rows.first < batches[number].reads_below;
        });
    const u64 block = batches[number].blocks.first - batches[0].blocks.first;
    const auto own_part = [&](HostArray<u64>& box, u64 words) {
      return words == 0 ? nullptr : &box[block * words + batches[number].lane / 64];
    };
    begin_batch(work, batches[number].rows);
    for (u32 plane = 0, step = 0; plane < view_.planes; ++plane) {
      begin_plane(work, batches[number], plane, own_part(inbox_, view_.inbox_words()));
      for (u32 index = 0; index < slices_.size(); ++index, ++step) {
        const Slice slice = slice_at(plane, index);
        wait_for(static_cast<u32>(first_unread - batches.begin()), step);
        solve_slice(work, slice);
        // An earlier batch may still be reading the rows that had these slots. It reads its own
        // lower planes until it ends.
        wait_for(number - std::min(number, lag_),
                 view_.planes == 1 ? step : static_cast<u32>(starts_.size() - 1));
        store_slice(work, slice);
        stored_[number] = step + 1;
        stored_[number].notify_all();
      }
      end_plane(work, plane, own_part(outbox_, view_.outbox_words()));
    }
  }

  const Context& context_;
  BandView view_;
  u32 lag_;
  const Schedule& schedule_;
  std::vector<SliceLines> slices_;
  HostArray<u64> inbox_;
  HostArray<u64> outbox_;
  std::vector<BatchWork> work_;
  HostArray<u64> words_;                  ///< By slice, plane, slot and segment.
  std::vector<u64*> starts_;              ///< Of each slice and plane in `words_`.
  std::vector<std::atomic<u32>> stored_;  ///< For each batch, the slices of all planes so far.
};

}  // namespace

std::unique_ptr<Filler> make_filler(const Filling& filling, Context& context) {
  return std::make_unique<SimdFiller>(filling, context);
}

}  // namespace cycles::detail::cpu
