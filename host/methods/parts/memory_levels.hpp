// The level store of a run that one process holds in memory, and that is never saved.
#pragma once

#include "methods/parts/level_store.hpp"

namespace cycles::detail {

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
