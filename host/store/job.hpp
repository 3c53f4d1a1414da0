// A run as the passes over a workdir see it, whichever the method.
#pragma once

#include "solver/pipeline.hpp"
#include "store/key_codec.hpp"
#include "store/pace.hpp"

namespace cycles::detail {

template <class Key>
struct Job {
  RunFolder& folder;
  Context& context;
  Pace& pace;
  unsigned levels;
  u64 value_bytes;
  /// Every child is on the next level and has a lesser key, as in the blocks method.
  bool next_level_only;
  /// Host memory that the pass takes as it goes, such as the "device" of `thrust-host`.
  u64 set_aside = 0;

  [[nodiscard]] Catalog& catalog() const { return folder.state.catalog; }
  [[nodiscard]] KeyCodec<Key> codec() const { return {folder.packs, levels - 1}; }
  [[nodiscard]] u64 free_memory() const {
    return context.memory.free() - std::min(context.memory.free(), set_aside);
  }
};

// Groups of packs.
inline constexpr u64 kKeysGroup = 0;
constexpr u64 values_group(unsigned level) { return 1 + level; }
constexpr u64 pending_group(u64 spill) { return 1024 + spill; }

/// Finds the states of every level, from where the catalog stands. `seed` adds the first ones.
template <class Key>
void stored_forward(const Job<Key>& job, ForwardPass<Key>& pass,
                    const std::function<void(Frontier<Key>&)>& seed);

/// Values the pieces that lack values and that the answer or the store needs, and writes them out.
template <class Key>
void stored_backward(const Job<Key>& job, StreamPass<Key>& pass);

/// Values every piece again from the stored ones below. Throws std::runtime_error if one differs.
template <class Key>
void check_values(const Job<Key>& job, StreamPass<Key>& pass);

template <class Key>
PieceIndex<Key> index_of(const Catalog& catalog, u64 piece_states) {
  PieceIndex<Key> index{{0}, {}, {0}, piece_states};
  for (const Pieces& level : catalog.levels) {
    for (const Piece& piece : level) {
      index.first_keys.push_back(resized<Key>(piece.first));
      index.states_before.push_back(index.states_before.back() + piece.states);
    }
    index.level_starts.push_back(static_cast<PieceId>(index.first_keys.size()));
  }
  return index;
}

}  // namespace cycles::detail
