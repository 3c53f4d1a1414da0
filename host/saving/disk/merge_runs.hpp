// Merges sorted runs of keys on disk that are together larger than the memory.
#pragma once

#include "methods/parts/frontier.hpp"
#include "runtime/context.hpp"
#include "saving/disk/key_codec.hpp"

namespace cycles::detail {

/// Calls `visit` with the distinct keys of the runs, in order, about `range_bytes` at a time.
template <class Key, class Visit>
void for_each_merged(const std::vector<Pieces>& runs, const KeyCodec<Key>& codec, u64 range_bytes,
                     Context& context, Visit visit) {
  std::vector<const Piece*> waiting;
  for (const Pieces& run : runs) {
    for (const Piece& piece : run) waiting.push_back(&piece);
  }
  std::ranges::sort(waiting, [](const Piece* a, const Piece* b) { return b->first < a->first; });
  std::vector<const Piece*> open;
  while (!waiting.empty()) {
    context.poll();
    const u512 low = waiting.back()->first;
    std::erase_if(open, [&](const Piece* piece) { return piece->last < low; });
    for (u64 bytes = 0; !waiting.empty() &&
                        (bytes <= range_bytes || waiting.back()->first == open.back()->first);) {
      open.push_back(waiting.back());
      waiting.pop_back();
      bytes += open.back()->states * sizeof(Key);
    }
    Frontier<Key> range(1, context.memory);
    parallel_tasks(open.size(), [&](u64 i) {
      HostArray<Key> keys(context.memory, open[i]->states);
      codec.read(*open[i], keys.data());
      const Key* const end =
          waiting.empty()
              ? keys.end()
              : std::lower_bound(keys.begin(), keys.end(), resized<Key>(waiting.back()->first));
      const Key* const begin = std::lower_bound(keys.begin(), keys.end(), resized<Key>(low));
      range.add(0, HostArray<Key>(context.memory, std::span(begin, end)));
    });
    visit(range.take(0));
  }
}

}  // namespace cycles::detail
