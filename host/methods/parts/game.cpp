#include "methods/parts/game.hpp"

#include <algorithm>

namespace cycles::detail {

template <class Key>
CyclesParts<Key>::CyclesParts(const PartsLayout& layout)
    : layout_(layout),
      edges_(layout.edges()),
      group_(layout.only_generators ? SymmetryTables<Key>::each(layout.symmetries)
                                    : SymmetryTables<Key>::walk(layout.symmetries)),
      only_generators_(layout.only_generators) {
  const std::vector<bool> joints = joints_of(layout);
  for (EdgeId edge = 0; edge < edges_; ++edge) {
    if (joints[edge]) joints_.after |= Key{3} << (2 * edge);
  }
  for (const Pattern& pattern : layout.compiled.patterns) {
    if (is_at_joint(pattern, joints)) continue;
    Key darts = 0;
    for (const Dart dart : pattern.darts) darts |= Key{1} << dart;
    patterns_.push_back(darts);
    if (pattern.kind == PatternKind::vertex) ++first_cell_;
  }
  for (const auto [first, edges] : sorted_threads(layout)) add_thread(first, edges);
}

template <class Key>
void CyclesParts<Key>::add_thread(EdgeId first, u32 edges) {
  const auto like = std::ranges::find(threads_, edges, &Thread::edges);
  const bool is_new = like == threads_.end();
  const u32 table = has_table(layout_, edges) ? static_cast<u32>(tables_.size()) : Thread::kNoTable;
  threads_.push_back({2 * first, edges, is_new ? table : like->table});
  if (!is_new || table == Thread::kNoTable) return;
  const Joints<u64> joints{all_darts<u64>(edges - 1)};
  tables_.resize(table + all_darts<u64>(edges) + 1);
  for (u64 thread = 0; thread <= all_darts<u64>(edges); ++thread) {
    // In normal form every gap has a mark or the thread's end on each side.
    if (!is_subset(joints.facing(unmarked(thread)), both_ways(thread))) continue;
    tables_[table + thread] = static_cast<u32>(sort_gaps(thread, edges) ^ thread);
  }
}

#define CYCLES_INSTANTIATE(Key) template class CyclesParts<Key>;
CYCLES_FOR_EACH_KEY(CYCLES_INSTANTIATE)
#undef CYCLES_INSTANTIATE

}  // namespace cycles::detail
