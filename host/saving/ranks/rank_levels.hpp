// The level store of a run across ranks. The pieces are those of a workdir, dealt round the ranks.
// Every rank has the whole catalog, and the keys and values of its own pieces in memory. With a
// workdir those are written at each save and read back when first needed, so a run can go on with
// any number of ranks.
#pragma once

#include <map>

#include "methods/parts/level_store.hpp"
#include "saving/disk/run_folder.hpp"
#include "saving/ranks/shared_frontier.hpp"

namespace cycles::detail {

template <class Key>
class RankLevels final : public LevelStore<Key> {
  using Base = LevelStore<Key>;
  using Base::catalog, Base::context, Base::retention, Base::shape;

 public:
  RankLevels(LevelShape of_states, Retention how, RunFolder& folder, Communicator& ranks,
             Context& shared)
      : Base(Residence::ranks, of_states, how, shared, &folder.catalog),
        folder_(folder),
        ranks_(ranks),
        codec_(folder.packs, shape.key_bytes),
        frontier_(shape.levels, ranks, context.memory),
        levels_(shape.levels) {
    folder.packs.take_turns(ranks.rank(), ranks.size());
    frontier_.read(catalog.pending, codec_);
  }

  [[nodiscard]] unsigned ranks() const override { return ranks_.size(); }
  [[nodiscard]] bool owns(u64 piece) const override { return piece % ranks() == ranks_.rank(); }
  u64 least(u64 own) override { return std::ranges::min(ranks_.gather_numbers(own)); }

  u64 expand_at_once(unsigned level) override {
    // Three children for each edge, held four times over on their way, in a quarter of the memory.
    constexpr u64 kKeysPerEdge = 48;
    constexpr u64 kMostForAThread = 1 << 16;
    const u64 bytes = kKeysPerEdge * (shape.levels - level) * sizeof(Key);
    return std::min(context.memory.limit() / bytes, thread_count() * kMostForAThread);
  }

  void collect() override { frontier_.take_in(this->found); }

  void add_level() override {
    const auto level = static_cast<unsigned>(catalog.levels.size());
    levels_[level].keys = frontier_.deal(level, retention.piece_states);
    catalog.levels.push_back(
        pooled(cut_into_pieces<Key>(levels_[level].keys, retention.piece_states)));
  }

  std::span<const Key> keys(PieceRange range) override {
    HostArray<Key>& own = levels_[range.level].keys;
    if (own.empty()) {
      const Pieces saved = own_pieces(range.level);
      own = HostArray<Key>(context.memory, count_states(saved));
      parallel_tasks(saved.size(),
                     [&](u64 i) { codec_.read(saved[i], &own[i * retention.piece_states]); });
    }
    const auto at = [&](u64 piece) {
      return own.data() + std::min(own.size(), own_before(piece) * retention.piece_states);
    };
    return {at(range.first), at(range.end)};
  }

  void put_values(PieceRange range, HostArray<std::byte> values) override {
    while (ranks_.any(false)) fetch({}, [](auto) {});  // Others may still be asking.
    u64 piece = own_before(range.first) * ranks() + ranks_.rank();
    for (HostArray<std::byte>& own : cut_values(std::move(values), keys(range).size(),
                                                retention.piece_states, context.memory)) {
      levels_[range.level].values[std::exchange(piece, piece + ranks())] = std::move(own);
    }
  }

  void for_each_slice(std::span<const PieceId> wanted, std::span<const Requests<Key>> requests,
                      const typename Base::Visit& visit) override {
    std::vector<PieceView<Key>> own;
    std::map<PieceId, std::vector<Key>> others;
    for (const PieceId id : wanted) {
      if (owns(this->index().range_of(id).first)) own.push_back(view_of(id));
    }
    visit(own);
    for (const Requests<Key>& task : requests) {
      task.for_each_group([&](PieceId id, std::span<const Key> asked, const u32* /*tags*/) {
        if (owns(this->index().range_of(id).first)) return;
        others[id].insert(others[id].end(), asked.begin(), asked.end());
      });
    }
    // Each value is held by its owner, by the parcel and here, so a few megabytes go at a time.
    constexpr u64 kFetchBytes = 4 << 20;
    std::vector<KeyRun<Key>> runs;
    u64 bytes = 0;
    for (auto& [id, asked] : others) {
      const auto owner = static_cast<unsigned>(this->index().range_of(id).first % ranks());
      runs.push_back({owner, id, sort_unique(std::span(asked))});
      bytes += runs.back().keys.size() * (sizeof(Key) + shape.value_bytes);
      if (bytes < kFetchBytes && id != others.rbegin()->first) continue;
      ranks_.any(true);
      fetch(std::exchange(runs, {}), visit);
      bytes = 0;
    }
  }

  const std::byte* find(unsigned level, const Key& key) override {
    const PieceId id = this->index().piece_of(level, key);
    const bool here = id < this->index().size() && owns(this->index().range_of(id).first);
    const std::byte* const value = here ? view_of(id).find(key, shape.value_bytes) : nullptr;
    const std::span bytes(value, value == nullptr ? 0 : shape.value_bytes);
    found_ = ranks_.gather(bytes, context.memory).items;
    return found_.data();
  }

  void for_each_piece(unsigned level,
                      const std::function<void(const PieceView<Key>&)>& visit) override {
    const PieceId start = this->index().level_starts[level];
    const PieceId end = this->index().level_starts[level + 1];
    for (PieceId first = start; first < end; first += ranks()) {
      const PieceId id = first + ranks_.rank();
      const PieceView<Key> own = id < end ? view_of(id) : PieceView<Key>{};
      Parcels<Key> states = ranks_.gather(own.keys, context.memory);
      Parcels<std::byte> values =
          ranks_.gather(std::span(own.values, own.keys.size() * shape.value_bytes), context.memory);
      for (unsigned rank = 0; rank < std::min(ranks(), end - first); ++rank)
        visit({first + rank, states.of(rank), values.of(rank).data()});
    }
  }

  void finish() override { retention.all_values ? write_pieces() : publish(); }

  [[nodiscard]] bool can_save() const override { return !folder_.path().empty(); }

  void save() override {
    frontier_.write(catalog.pending, codec_);
    write_pieces();
    folder_.save();
    least(0);  // Rank 0 deletes the packs that the state does not name, so none may begin one yet.
  }

 private:
  struct Level {
    HostArray<Key> keys;                         ///< Of this rank's pieces, side by side.
    std::map<u64, HostArray<std::byte>> values;  ///< By piece.
  };

  /// How many of the pieces before this one are this rank's.
  [[nodiscard]] u64 own_before(u64 piece) const {
    return (piece + ranks() - 1 - ranks_.rank()) / ranks();
  }

  [[nodiscard]] Pieces own_pieces(unsigned level) const {
    const Pieces& all = catalog.levels[level];
    Pieces own;
    for (u64 piece = ranks_.rank(); piece < all.size(); piece += ranks()) own.push_back(all[piece]);
    return own;
  }

  /// All of a level's pieces, from what each rank says of its own.
  Pieces pooled(const Pieces& own) {
    Parcels<Piece> theirs = ranks_.gather<Piece>(own, context.memory);
    Pieces all;
    for (u64 i = 0; i < theirs.items.size(); ++i) {
      all.push_back(theirs.of(static_cast<unsigned>(i % ranks()))[i / ranks()]);
    }
    return all;
  }

  /// Brings every rank's catalog up to date, in place.
  void publish() {
    for (unsigned level = 0; level < catalog.levels.size(); ++level) {
      std::ranges::copy(pooled(own_pieces(level)), catalog.levels[level].begin());
    }
  }

  PieceView<Key> view_of(PieceId id) {
    const PieceRange range = this->index().range_of(id);
    HostArray<std::byte>& values = levels_[range.level].values[range.first];
    if (values.empty()) {
      const Piece& piece = this->pieces(range)[0];
      values = HostArray<std::byte>(context.memory, piece.states * shape.value_bytes);
      folder_.packs.read_values(piece, values);
    }
    return {id, keys(range), values.data()};
  }

  /// Asks the owners for the values of some keys, and answers what the others ask.
  void fetch(std::vector<KeyRun<Key>> runs, const typename Base::Visit& visit) {
    const u64 bytes = shape.value_bytes;
    const Delivery<Key> asked = deliver(runs, ranks_, context.memory);
    std::vector<u64> sizes(ranks());
    std::vector<PieceView<Key>> pieces;
    for (const KeyRun<Key>& run : asked.runs) {
      sizes[run.rank] += run.keys.size() * bytes;
      pieces.push_back(view_of(static_cast<PieceId>(run.label)));
    }
    Parcels<std::byte> values(context.memory, sizes);
    parallel_tasks(pieces.size(), [&](u64 run) {
      const std::span<const Key> wanted = asked.runs[run].keys;
      std::byte* const to =
          &values.items[static_cast<u64>(wanted.data() - asked.keys.data()) * bytes];
      find_all(pieces[run].keys, wanted, [&](u64 i, u64 at) {
        std::copy_n(pieces[run].values + at * bytes, bytes, to + i * bytes);
      });
    });

    values = ranks_.send(values.all(), context.memory);
    pieces.clear();
    const std::byte* at = values.items.data();
    for (const KeyRun<Key>& run : runs) {
      pieces.push_back({static_cast<PieceId>(run.label), run.keys, at});
      at += run.keys.size() * bytes;
    }
    visit(pieces);
  }

  void write_values(unsigned level, u64 piece) {
    std::optional<Extent>& saved = catalog.levels[level][piece].values;
    if (saved || !levels_[level].values.contains(piece)) return;
    saved = folder_.packs.write(values_group(level), levels_[level].values.at(piece));
  }

  void write_pieces() {
    for (unsigned level = 0; level < catalog.levels.size(); ++level) {
      Pieces& all = catalog.levels[level];
      parallel_tasks(own_before(all.size()), [&](u64 i) {
        const u64 at = i * ranks() + ranks_.rank();
        Piece& piece = all[at];
        if (piece.keys.bytes == 0)
          piece.keys = codec_.write(kKeysGroup, keys({level, at, at + 1})).keys;
        write_values(level, at);
      });
    }
    folder_.packs.seal();
    publish();
  }

  RunFolder& folder_;
  Communicator& ranks_;
  KeyCodec<Key> codec_;
  SharedFrontier<Key> frontier_;
  std::vector<Level> levels_;
  HostArray<std::byte> found_;
};

}  // namespace cycles::detail
