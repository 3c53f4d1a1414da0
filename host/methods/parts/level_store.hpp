// A level store is where a run's states and values live: in memory, on disk or across ranks. It
// knows nothing of the game, and sees a value only as so many bytes. The first is in this file,
// and the other two are in saving/.
#pragma once

#include <functional>
#include <numeric>

#include "methods/parts/frontier.hpp"
#include "methods/parts/requests.hpp"
#include "methods/run_store.hpp"
#include "runtime/parallel.hpp"

namespace cycles::detail {

enum class Residence : u8 { memory, disk, ranks };

/// What a level store must know of a method's states.
struct LevelShape {
  unsigned levels;
  u64 key_bytes;  ///< The rest of every key is zero.
  u64 value_bytes;
};

/// Where several ranks share a run, each holds some of the pieces. They may differ in the number of
/// calls to for_each_slice() within a batch.
template <class Key>
class LevelStore : public RunStore {
 public:
  using Slice = std::span<const PieceView<Key>>;
  using Visit = std::function<void(Slice)>;

  LevelStore(Residence where, LevelShape of_states, Retention how, Context& shared,
             Catalog* saved = nullptr)
      : RunStore(how, shared, saved),
        residence(where),
        shape(of_states),
        found(shape.levels, context.memory),
        room_(context.memory.free() - std::min(context.memory.free(), context.set_aside)) {}

  // The forward pass.

  /// How many states of a level this rank may expand between two calls of collect().
  virtual u64 expand_at_once(unsigned /*level*/) { return Retention::kWholeLevel; }
  /// Takes in what was added to `found`.
  virtual void collect() { found.compact(); }
  /// Makes the next level of the catalog from all the states found for it.
  virtual void add_level() = 0;
  /// Of this rank's pieces in the range, good until the next call.
  virtual std::span<const Key> keys(PieceRange range) = 0;

  // The backward pass.

  /// The values for those same keys.
  virtual void put_values(PieceRange range, HostArray<std::byte> values) = 0;
  /// Says that no other states of a level will be asked for.
  virtual void keep_only(unsigned /*level*/, HostArray<Key> /*states*/) {}
  /// Calls `visit` on some of the wanted pieces at a time, in order, until each has come once.
  /// Ranks bring only the states that are requested.
  virtual void for_each_slice(std::span<const PieceId> wanted,
                              std::span<const Requests<Key>> requests, const Visit& visit) = 0;
  /// A state's value, good until the next call, or null if it is not there.
  virtual const std::byte* find(unsigned level, const Key& key) = 0;
  /// Calls `visit` on each whole piece of a finished level in order, on every rank.
  virtual void for_each_piece(unsigned level,
                              const std::function<void(const PieceView<Key>&)>& visit) {
    std::vector<PieceId> all(catalog.levels[level].size());
    std::iota(all.begin(), all.end(), index().level_starts[level]);
    for_each_slice(all, {}, [&](Slice slice) { std::ranges::for_each(slice, visit); });
  }

  [[nodiscard]] virtual bool owns(u64 /*piece of a level*/) const { return true; }

  /// Calls `visit(task, tag, value)` for every request. Tasks are answered side by side.
  template <class Answer>
  void answer(std::span<const Requests<Key>> tasks, Answer visit) {
    std::vector<bool> is_wanted(index().size());
    for (const Requests<Key>& task : tasks) {
      task.for_each_group([&](PieceId piece, auto&&...) { is_wanted[piece] = true; });
    }
    std::vector<PieceId> wanted;
    for (PieceId id = 0; id < is_wanted.size(); ++id) {
      if (is_wanted[id]) wanted.push_back(id);
    }
    for_each_slice(wanted, tasks, [&](Slice slice) {
      std::vector<const PieceView<Key>*> present(is_wanted.size());
      for (const PieceView<Key>& piece : slice) present[piece.id] = &piece;
      parallel_tasks(tasks.size(), [&, bytes = shape.value_bytes](u64 task) {
        tasks[task].for_each_group([&](PieceId id, std::span<const Key> asked, const u32* tags) {
          if (present[id] == nullptr) return;
          find_all(present[id]->keys, asked, [&, values = present[id]->values](u64 i, u64 at) {
            visit(task, tags[i], values + at * bytes);
          });
        });
      });
    });
  }

  /// Only after the forward pass.
  const PieceIndex<Key>& index() { return index_ ? *index_ : index_.emplace(catalog); }
  [[nodiscard]] std::span<Piece> pieces(PieceRange range) const {
    return std::span(catalog.levels[range.level]).subspan(range.first, range.size());
  }
  /// The host memory that batches and buffers may share.
  [[nodiscard]] u64 room() const { return std::min(room_, context.memory.free()); }

  const Residence residence;
  const LevelShape shape;
  Frontier<Key> found;  ///< The forward pass adds children here.

 private:
  u64 room_;
  std::optional<PieceIndex<Key>> index_;
};

// The level store of a run that one process holds in memory, and that is never saved.

/// The values of consecutive pieces, as an array for each.
inline std::vector<HostArray<std::byte>> cut_values(HostArray<std::byte> values, u64 states,
                                                    u64 piece_states, MemoryBudget& memory) {
  std::vector<HostArray<std::byte>> pieces(divide_up(states, piece_states));
  if (pieces.size() == 1) {
    pieces[0] = std::move(values);
    return pieces;
  }
  parallel_ranges(states, piece_states, [&](u64 first, u64 count) {
    const u64 bytes = values.size() / states;
    pieces[first / piece_states] = {memory, std::span(&values[first * bytes], count * bytes)};
  });
  return pieces;
}

template <class Key>
class MemoryLevels final : public LevelStore<Key> {
 public:
  MemoryLevels(LevelShape of_states, Retention how, Context& shared)
      : LevelStore<Key>(Residence::memory, of_states, how, shared) {}

  void add_level() override {
    Level& level = levels_.emplace_back();
    level.keys = this->found.take(static_cast<unsigned>(this->catalog.levels.size()));
    this->catalog.levels.push_back(cut_into_pieces<Key>(level.keys, piece_states()));
    level.values.resize(this->catalog.levels.back().size());
  }

  std::span<const Key> keys(PieceRange range) override {
    const HostArray<Key>& all = levels_[range.level].keys;
    const auto at = [&](u64 piece) {
      return all.data() + std::min(all.size(), piece * piece_states());
    };
    return {at(range.first), at(range.end)};
  }

  void put_values(PieceRange range, HostArray<std::byte> values) override {
    std::ranges::move(
        cut_values(std::move(values), keys(range).size(), piece_states(), this->context.memory),
        levels_[range.level].values.data() + range.first);
  }

  void keep_only(unsigned level, HostArray<Key> states) override {
    const u64 bytes = this->shape.value_bytes;
    HostArray<std::byte> values(this->context.memory, states.size() * bytes);
    for (u64 i = 0; i < states.size(); ++i)
      std::copy_n(find(level, states[i]), bytes, &values[i * bytes]);
    levels_[level].values =
        cut_values(std::move(values), states.size(), piece_states(), this->context.memory);
    levels_[level].keys = std::move(states);
  }

  void for_each_slice(std::span<const PieceId> wanted, std::span<const Requests<Key>> /*requests*/,
                      const typename LevelStore<Key>::Visit& visit) override {
    std::vector<PieceView<Key>> slice;
    for (const PieceId id : wanted) slice.push_back(view_of(this->index().range_of(id), id));
    visit(slice);
  }

  const std::byte* find(unsigned level, const Key& key) override {
    const HostArray<Key>& all = levels_[level].keys;
    if (all.empty()) return nullptr;
    const u64 piece = search(all.data(), all.size(), key) / piece_states();
    return view_of({level, piece, piece + 1}, 0).find(key, this->shape.value_bytes);
  }

 private:
  struct Level {
    HostArray<Key> keys;
    std::vector<HostArray<std::byte>> values;  ///< For each piece.
  };

  [[nodiscard]] u64 piece_states() const { return this->retention.piece_states; }

  PieceView<Key> view_of(PieceRange piece, PieceId id) {
    const HostArray<std::byte>& values = levels_[piece.level].values[piece.first];
    if (values.empty()) throw std::logic_error("a piece has no values");
    return {id, keys(piece), values.data()};
  }

  std::vector<Level> levels_;
};

}  // namespace cycles::detail
