#include "methods/parts/frontier.hpp"

#include "base/sort.hpp"
#include "runtime/parallel.hpp"

namespace cycles::detail {
namespace {

/// Keys that cut the runs into ranges small enough to sort in cache.
template <class Key>
std::vector<Key> splitters(const std::vector<HostArray<Key>>& runs) {
  constexpr u64 kSampleStep = 512;
  constexpr u64 kSamplesPerRange = 64;
  std::vector<Key> samples;
  u64 at = 0;
  for (const HostArray<Key>& run : runs) {
    for (; at < run.size(); at += kSampleStep) samples.push_back(run[at]);
    at -= run.size();
  }
  sort(std::span(samples));
  std::vector<Key> cuts;
  for (u64 i = kSamplesPerRange; i < samples.size(); i += kSamplesPerRange) {
    cuts.push_back(samples[i]);
  }
  return cuts;
}

template <class Key>
HostArray<Key> merge(std::vector<HostArray<Key>> runs, MemoryBudget& memory) {
  if (runs.empty()) return {};
  if (runs.size() == 1) return std::move(runs.front());
  const std::vector<Key> cuts = splitters(runs);
  std::vector<HostArray<Key>> pieces(cuts.size() + 1);
  std::vector<HostArray<Key>> scratch(thread_count());
  parallel_tasks(pieces.size(), [&](u64 range) {
    std::vector<std::span<const Key>> slices;
    u64 size = 0;
    for (const HostArray<Key>& run : runs) {
      const auto cut = [&](u64 i) { return std::ranges::lower_bound(run, cuts[i]); };
      slices.emplace_back(range == 0 ? run.begin() : cut(range - 1),
                          range == cuts.size() ? run.end() : cut(range));
      size += slices.back().size();
    }
    HostArray<Key>& keys = scratch[thread_index()];
    if (keys.size() < size) keys.make_room(memory, size + size / 2);
    Key* end = keys.data();
    for (const std::span<const Key> slice : slices) end = std::ranges::copy(slice, end).out;
    pieces[range] = HostArray<Key>(memory, sort_unique(std::span(keys.data(), size)));
  });
  runs.clear();

  std::vector<u64> starts{0};
  for (const HostArray<Key>& piece : pieces) starts.push_back(starts.back() + piece.size());
  HostArray<Key> merged(memory, starts.back());
  parallel_tasks(pieces.size(), [&](u64 range) {
    std::ranges::copy(pieces[range], merged.data() + starts[range]);
    pieces[range] = {};
  });
  return merged;
}

}  // namespace

template <class Key>
void Frontier<Key>::add(unsigned level, HostArray<Key> run) {
  if (run.empty()) return;
  const std::scoped_lock lock(mutex_);
  levels_.at(level).keys += run.size();
  levels_[level].runs.push_back(std::move(run));
}

template <class Key>
void Frontier<Key>::compact() {
  // Each merge sorts a level's keys again, so it waits until they have at least tripled.
  const u64 slack = std::min<u64>(memory_.limit() / 16, u64{1} << 25) / sizeof(Key);
  u64 fresh = 0;
  for (const Pending& level : levels_) fresh += level.keys - level.merged_keys;
  if (fresh <= slack) return;
  for (unsigned level = 0; level < levels(); ++level) {
    if (levels_[level].keys <= 3 * levels_[level].merged_keys + slack / levels()) continue;
    add(level, take(level));
    levels_[level].merged_keys = levels_[level].keys;
  }
}

template <class Key>
HostArray<Key> Frontier<Key>::take(unsigned level) {
  return merge(std::exchange(levels_.at(level), {}).runs, memory_);
}

#define CYCLES_INSTANTIATE(Key) template class Frontier<Key>;
CYCLES_FOR_EACH_KEY(CYCLES_INSTANTIATE)
#undef CYCLES_INSTANTIATE

}  // namespace cycles::detail
