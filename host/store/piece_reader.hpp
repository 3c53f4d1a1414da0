// Looks single states up in a run's pieces, and keeps the pieces that it read while they fit.
#pragma once

#include <list>
#include <map>

#include "store/job.hpp"

namespace cycles::detail {

template <class Key>
class PieceReader {
 public:
  PieceReader(RunFolder& folder, unsigned edges, u64 value_bytes, MemoryBudget& memory)
      : folder_(folder),
        codec_(folder.packs, edges),
        index_(index_of<Key>(folder.state.catalog, folder.plan().piece_states)),
        value_bytes_(value_bytes),
        memory_(memory),
        capacity_(std::max<u64>(1, std::min(memory.free() / 2, u64{1} << 28) /
                                       (index_.piece_states * (sizeof(Key) + value_bytes)))) {}

  /// The state's value, good until the next call, or null if it is not there.
  const std::byte* find(unsigned level, const Key& key) {
    const PieceId id = index_.piece_of(level, key);
    if (id == index_.size()) return nullptr;
    const Loaded& piece =
        load(id, folder_.state.catalog.levels[level][id - index_.level_starts[level]]);
    const u64 at = search(piece.keys.data(), piece.keys.size(), key);
    return piece.keys[at] == key ? &piece.values[at * value_bytes_] : nullptr;
  }

 private:
  struct Loaded {
    PieceId id;
    HostArray<Key> keys;
    HostArray<std::byte> values;
  };

  const Loaded& load(PieceId id, const Piece& piece) {
    if (const auto known = where_.find(id); known != where_.end()) {
      recent_.splice(recent_.begin(), recent_, known->second);
      return recent_.front();
    }
    if (recent_.size() == capacity_) {
      where_.erase(recent_.back().id);
      recent_.pop_back();
    }
    Loaded loaded{id, {memory_, piece.states}, {memory_, piece.states * value_bytes_}};
    codec_.read(piece, loaded.keys.data());
    folder_.packs.read(piece.values.value(), loaded.values);
    recent_.push_front(std::move(loaded));
    where_[id] = recent_.begin();
    return recent_.front();
  }

  RunFolder& folder_;
  KeyCodec<Key> codec_;
  PieceIndex<Key> index_;
  u64 value_bytes_;
  MemoryBudget& memory_;
  u64 capacity_;
  std::list<Loaded> recent_;
  std::map<PieceId, typename std::list<Loaded>::iterator> where_;
};

}  // namespace cycles::detail
