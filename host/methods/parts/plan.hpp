// What the parts method would cost on a board, and with which layout.
#pragma once

#include "methods/parts/layout.hpp"
#include "methods/question.hpp"

namespace cycles::detail {

inline constexpr unsigned kMaxPartsEdges = kKeyBits<u512> / 2;

struct PartsPlan {
  PartsLayout layout;
  Cost cost;
};

/// With a rough cost. Throws LimitError if the board has too many edges.
PartsPlan plan_parts(const CompiledRules& rules, Question question, const Options& options);

/// Takes a closer look at the cost, while that takes little beside the run.
void refine(PartsPlan& plan, const Options& options);

/// Calls `work` with a key of the narrowest type that has this many bits.
template <class Work>
auto with_key(unsigned bits, Work work) {
  if (bits <= kKeyBits<u64>) return work(u64{});
  if (bits <= kKeyBits<u128>) return work(u128{});
  if (bits <= kKeyBits<u256>) return work(u256{});
  return work(u512{});
}

}  // namespace cycles::detail
