// The states found so far on levels that are not yet expanded. Back ends hand in sorted runs, one
// for each batch; the frontier merges them, so its result does not depend on how work was cut.
#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "runtime/memory.hpp"

namespace cycles::detail {

template <class Key>
class Frontier {
 public:
  Frontier(unsigned levels, MemoryBudget& memory) : memory_(memory), levels_(levels) {}

  [[nodiscard]] unsigned levels() const { return static_cast<unsigned>(levels_.size()); }

  [[nodiscard]] u64 bytes() const {
    u64 keys = 0;
    for (const Pending& level : levels_) keys += level.keys;
    return keys * sizeof(Key);
  }

  /// Takes sorted, distinct keys. Any thread may call it.
  void add(unsigned level, HostArray<Key> run);
  /// The same for keys of any levels, which the game tells.
  template <class View>
  void add_by_level(const View& game, std::span<const Key> keys) {
    std::vector<u64> counts(levels());
    for (const Key& key : keys) ++counts[game.level_of(key)];
    std::vector<HostArray<Key>> runs;
    runs.reserve(levels());
    for (u64& count : counts) runs.emplace_back(memory_, std::exchange(count, 0));
    for (const Key& key : keys) {
      const unsigned level = game.level_of(key);
      runs[level][counts[level]++] = key;
    }
    for (unsigned level = 0; level < levels(); ++level) add(level, std::move(runs[level]));
  }
  /// Merges the runs of each level where repeats may have come to outweigh the states.
  void compact();
  /// All the states of a level, sorted. The frontier forgets them.
  HostArray<Key> take(unsigned level);

 private:
  struct Pending {
    std::vector<HostArray<Key>> runs;
    u64 keys = 0;
    u64 merged_keys = 0;
  };

  MemoryBudget& memory_;
  std::vector<Pending> levels_;
  std::mutex mutex_;
};

}  // namespace cycles::detail
