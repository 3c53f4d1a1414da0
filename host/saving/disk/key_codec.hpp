// Keys on disk: the differences between neighbours, as byte 0 of each, then byte 1 and so on, which
// zstd packs well. They take the bytes that the board needs, whatever the width of a key in memory.
#pragma once

#include <bit>
#include <cstring>
#include <vector>

#include "methods/parts/frontier.hpp"
#include "runtime/context.hpp"
#include "runtime/parallel.hpp"
#include "saving/disk/packs.hpp"

namespace cycles::detail {

template <class Key>
class KeyCodec {
  static_assert(std::endian::native == std::endian::little);

 public:
  KeyCodec(Packs& packs, u64 key_bytes) : packs_(packs), bytes_(key_bytes) {}

  /// For sorted keys, at least one.
  [[nodiscard]] Piece write(u64 group, std::span<const Key> keys) const {
    const std::span<std::byte> planes = buffer(keys.size());
    for (u64 i = 0; i < keys.size(); ++i) {
      const Key step = keys[i] - keys[i == 0 ? 0 : i - 1];
      const auto* const bytes = reinterpret_cast<const std::byte*>(&step);
      for (u64 plane = 0; plane < bytes_; ++plane) planes[plane * keys.size() + i] = bytes[plane];
    }
    Piece piece = Piece::of(keys);
    piece.keys = packs_.write(group, planes);
    return piece;
  }

  /// Cuts sorted keys into pieces, writes them on all threads, and adds them to a list.
  void append(Pieces& pieces, u64 group, std::span<const Key> keys, u64 piece_states) const {
    const u64 before = pieces.size();
    pieces.resize(before + divide_up(keys.size(), piece_states));
    parallel_ranges(keys.size(), piece_states, [&](u64 first, u64 count) {
      pieces[before + first / piece_states] = write(group, keys.subspan(first, count));
    });
  }

  void read(const Piece& piece, Key* keys) const {
    const u64 count = piece.states;
    const std::span<std::byte> planes = buffer(count);
    packs_.read(piece.keys, planes);
    std::memset(static_cast<void*>(keys), 0, count * sizeof(Key));
    for (u64 plane = 0; plane < bytes_; ++plane) {
      const std::byte* __restrict const from = &planes[plane * count];
      if constexpr (sizeof(Key) == sizeof(u64)) {
        for (u64 i = 0; i < count; ++i) keys[i] |= static_cast<u64>(from[i]) << (8 * plane);
      } else {
        for (u64 i = 0; i < count; ++i) reinterpret_cast<std::byte*>(keys + i)[plane] = from[i];
      }
    }
    Key key = resized<Key>(piece.first);
    for (u64 i = 0; i < count; ++i) keys[i] = key = key + keys[i];
  }

 private:
  [[nodiscard]] std::span<std::byte> buffer(u64 keys) const {
    thread_local std::vector<std::byte> planes;
    if (planes.size() < keys * bytes_) planes.resize(keys * bytes_);
    return {planes.data(), keys * bytes_};
  }

  Packs& packs_;
  u64 bytes_;
};

// Merges sorted runs of keys on disk that are together larger than the memory.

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
