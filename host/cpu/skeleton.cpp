// A skeleton's tables on all cores. The threads share out the rows of each level.
#include <optional>

#include "cpu/skeleton_rows.hpp"
#include "methods/skeleton/tables.hpp"
#include "runtime/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/skeleton.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cycles::detail::cpu::HWY_NAMESPACE {

HWY_INLINE void add_run(u32* HWY_RESTRICT words, const u16* HWY_RESTRICT row, u64 count, u64 stride,
                        u32 flip) {
  for (u64 i = 0; i < count; ++i) {
    const u32 bit = row[i * stride] ^ flip;
    words[i] |= u32{bit < RowBits::kWordBits} << bit % RowBits::kWordBits;
  }
}

HWY_INLINE void add_each(RowBits bits, const u16* row, u64 stride, u32 heap) {
  constexpr u64 kRun = 32;
  for (u32 word = 0; word < bits.count; ++word) {
    u32* const words = bits.words + u64{word} * bits.entries;
    // This brings the word's own options below 32, and no others.
    const u32 flip = heap ^ (RowBits::kWordBits * word);
    if (bits.entries < kRun) {
      add_run(words, row, bits.entries, stride, flip);
      continue;
    }
    // The last run overlaps the one before, which does no harm and needs no scalar code.
    for (u64 next = 0; next < bits.entries; next += kRun) {
      const u64 first = HWY_MIN(next, bits.entries - kRun);
      add_run(words + first, row + first * stride, kRun, stride, flip);
    }
  }
}

/// The compiler makes vector code of the strides that it knows.
void add_options_here(RowBits bits, const u16* row, u32 stride, u32 heap) {
  if (stride == 1) return add_each(bits, row, 1, heap);
  if (stride == 2) return add_each(bits, row, 2, heap);
  add_each(bits, row, stride, heap);
}

}  // namespace cycles::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cycles::detail::cpu {

HWY_EXPORT(add_options_here);

void add_options(RowBits bits, const u16* row, u32 stride, u32 heap) {
  HWY_DYNAMIC_DISPATCH(add_options_here)(bits, row, stride, heap);
}

void fill_skeleton(const skeleton::Tables& tables, std::span<u16> values, Context& context) {
  constexpr u64 kEntriesATask = 1024;
  const skeleton::TablesView view = tables.view(OnHost{});
  struct alignas(64) Worker {
    std::optional<RowFiller> filler;
  };
  std::vector<Worker> workers(thread_count());
  for (unsigned table = 0; const skeleton::Layout& layout : tables.layouts) {
    context.begin_level(table++);
    const skeleton::RowLevels levels(tables, layout, context.memory);
    const RowExits exits(view, layout);
    const u64 row_size = layout.size / levels.rows.size();
    for (u64 level = 0; level < levels.size(); ++level) {
      const std::span rows(levels.rows.begin() + levels.starts[level],
                           levels.rows.begin() + levels.starts[level + 1]);
      parallel_ranges(rows.size(), divide_up(kEntriesATask, row_size), [&](u64 first, u64 count) {
        std::optional<RowFiller>& filler = workers[thread_index()].filler;
        if (!filler) filler.emplace(view, values.data());
        filler->fill(layout, exits, rows.subspan(first, count));
        context.advance(count * row_size);
      });
    }
  }
}

}  // namespace cycles::detail::cpu
#endif
