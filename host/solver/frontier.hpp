// The states found so far on levels that are not yet expanded. Back ends hand in sorted runs, one
// for each batch; the frontier merges them, so its result does not depend on how work was cut.
#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "solver/memory.hpp"

namespace cycles::detail {

template <class Key>
class Frontier {
 public:
  Frontier(unsigned levels, MemoryBudget& memory) : memory_(memory), levels_(levels) {}

  /// Takes sorted, distinct keys. Any thread may call it.
  void add(unsigned level, HostArray<Key> run);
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
