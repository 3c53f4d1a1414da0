// The level store of a run in a workdir. A level's keys go to disk as soon as they are known, and
// values as soon as they are put. The frontier stays in memory until it grows too large or a save
// is due, and is then written as sorted runs.
#pragma once

#include <map>

#include "methods/parts/level_store.hpp"
#include "saving/disk/key_codec.hpp"
#include "saving/disk/run_folder.hpp"

namespace cycles::detail {

template <class Key>
class DiskLevels final : public LevelStore<Key> {
  using Base = LevelStore<Key>;
  using Base::catalog, Base::context, Base::found, Base::retention, Base::shape;

  // Shares of the room. A merge holds the frontier's runs, their sorted ranges and the result at
  // once. The backward pass has most of the room for its batches.
  static constexpr u64 kFrontiersInRoom = 5;
  static constexpr u64 kSlicesInRoom = 8;
  /// A merge has a piece of each run in memory.
  static constexpr u64 kRunsInAFrontier = 128;
  static constexpr u64 kMostRunStates = 1 << 16;
  /// More than this would not be read any faster.
  static constexpr u64 kMostSliceBytes = u64{1} << 28;

 public:
  DiskLevels(LevelShape of_states, Retention how, RunFolder& folder, Context& shared)
      : Base(Residence::disk, of_states, how, shared, &folder.catalog),
        folder_(folder),
        codec_(folder.packs, shape.key_bytes),
        frontier_bytes_(this->room() / kFrontiersInRoom),
        slice_bytes_(std::min(this->room() / kSlicesInRoom, kMostSliceBytes)) {}

  u64 expand_at_once(unsigned level) override {
    constexpr u64 kChildrenPerEdge = 3;
    constexpr u64 kMostForAThread = 1 << 18;  // So that a step takes seconds at most.
    const u64 bytes = kChildrenPerEdge * (shape.levels - level) * sizeof(Key);
    return std::min(frontier_bytes_ / bytes, thread_count() * kMostForAThread);
  }

  void collect() override {
    found.compact();
    if (found.bytes() > frontier_bytes_) spill();
  }

  void add_level() override {
    const auto level = static_cast<unsigned>(catalog.levels.size());
    const u64 size = retention.piece_states;
    Pieces pieces;
    if (catalog.pending[level].empty()) {
      codec_.append(pieces, kKeysGroup, found.take(level), size);
    } else {
      spill();
      std::vector<Key> tail;  // Every piece but the last is full, so that a level has one layout.
      const auto add = [&](std::span<const Key> keys) {
        tail.insert(tail.end(), keys.begin(), keys.end());
        const u64 whole = tail.size() / size * size;
        codec_.append(pieces, kKeysGroup, std::span(tail).first(whole), size);
        tail.erase(tail.begin(), tail.begin() + static_cast<std::ptrdiff_t>(whole));
      };
      for_each_merged(catalog.pending[level], codec_, frontier_bytes_ / 2, context, add);
      codec_.append(pieces, kKeysGroup, tail, size);
    }
    catalog.pending[level].clear();
    catalog.levels.push_back(std::move(pieces));
  }

  std::span<const Key> keys(PieceRange range) override {
    const std::span<const Piece> pieces = this->pieces(range);
    keys_ = {};
    keys_ = HostArray<Key>(context.memory, count_states(pieces));
    parallel_tasks(pieces.size(),
                   [&](u64 i) { codec_.read(pieces[i], &keys_[i * retention.piece_states]); });
    return keys_;
  }

  /// A piece that has values on disk is being verified, so the new ones must be the same.
  void put_values(PieceRange range, HostArray<std::byte> values) override {
    parallel_tasks(range.size(), [&](u64 i) {
      Piece& piece = this->pieces(range)[i];
      const std::span own(&values[i * retention.piece_states * shape.value_bytes],
                          piece.states * shape.value_bytes);
      if (!piece.values) {
        piece.values = folder_.packs.write(values_group(range.level), own);
        return;
      }
      std::vector<std::byte> stored(own.size());
      folder_.packs.read_values(piece, stored);
      if (std::ranges::equal(stored, own)) return;
      throw std::runtime_error("a value on level " + std::to_string(range.level) +
                               " does not follow from its moves");
    });
  }

  void for_each_slice(std::span<const PieceId> wanted, std::span<const Requests<Key>> /*requests*/,
                      const typename Base::Visit& visit) override {
    const u64 most = std::min(wanted.size(), pieces_in(slice_bytes_));
    std::vector<Loaded> buffers(most);
    std::vector<PieceView<Key>> slice;
    for (; !wanted.empty(); wanted = wanted.subspan(slice.size())) {
      context.poll();
      slice.resize(std::min(most, wanted.size()));
      parallel_tasks(slice.size(), [&](u64 i) { slice[i] = load(wanted[i], buffers[i]).view; });
      visit(slice);
    }
  }

  /// Keeps the pieces that it read last, since a query asks for many neighbours.
  const std::byte* find(unsigned level, const Key& key) override {
    const PieceId id = this->index().piece_of(level, key);
    if (id == this->index().size()) return nullptr;
    if (!recent_.contains(id)) {
      if (recent_.size() == pieces_in(slice_bytes_)) {
        recent_.erase(std::ranges::min_element(
            recent_, {}, [](const auto& entry) { return entry.second.last_use; }));
      }
      Loaded loaded;
      recent_.emplace(id, std::move(load(id, loaded)));
    }
    recent_[id].last_use = ++finds_;
    return recent_[id].view.find(key, shape.value_bytes);
  }

  [[nodiscard]] bool can_save() const override { return true; }

  void save() override {
    spill();
    folder_.save();
  }

  bool tidy() override {
    context.disk_bytes = folder_.packs.bytes_held();
    return folder_.tidy();
  }

 private:
  struct Loaded {
    HostArray<Key> keys;
    HostArray<std::byte> values;
    PieceView<Key> view{};
    u64 last_use = 0;
  };

  [[nodiscard]] u64 pieces_in(u64 bytes) const {
    return std::max<u64>(1, bytes / (retention.piece_states * (sizeof(Key) + shape.value_bytes)));
  }

  Loaded& load(PieceId id, Loaded& into) {
    const Piece& piece = this->pieces(this->index().range_of(id))[0];
    into.keys.make_room(context.memory, piece.states);
    into.values.make_room(context.memory, piece.states * shape.value_bytes);
    codec_.read(piece, into.keys.data());
    folder_.packs.read_values(piece, {into.values.data(), piece.states * shape.value_bytes});
    into.view = {id, {into.keys.data(), piece.states}, into.values.data()};
    return into;
  }

  void spill() {
    const u64 size =
        std::clamp<u64>(frontier_bytes_ / kRunsInAFrontier / sizeof(Key), 64, kMostRunStates);
    for (unsigned level = 0; level < catalog.pending.size(); ++level) {
      Pieces run;
      // Runs that are written together mostly die together.
      codec_.append(run, pending_group(catalog.levels.size()), found.take(level), size);
      if (!run.empty()) catalog.pending[level].push_back(std::move(run));
    }
  }

  RunFolder& folder_;
  KeyCodec<Key> codec_;
  u64 frontier_bytes_;
  u64 slice_bytes_;
  HostArray<Key> keys_;
  std::map<PieceId, Loaded> recent_;
  u64 finds_ = 0;
};

}  // namespace cycles::detail
