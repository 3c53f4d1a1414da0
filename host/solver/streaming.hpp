// The backward pass for levels that live in pieces: in memory, on disk or elsewhere.
//
// A batch of states is expanded once. The finished pieces that it needs then come by in slices, and
// each child is added in when its slice does. OR and XOR do not care about the order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "cycles/detail/keys.hpp"

namespace cycles::detail {

/// The pieces of all levels are numbered in one row, by level and then by key.
using PieceId = u32;

/// A vector load may run this many bytes past the values of a piece, even of one being valued.
inline constexpr u64 kOverread = 64;

template <class Key>
struct PieceView {
  PieceId id;
  unsigned level;
  std::span<const Key> keys;
  std::byte* values;
};

template <class Key>
struct PieceIndex {
  std::vector<PieceId> level_starts;  ///< One more than there are levels.
  std::vector<Key> first_keys;
  std::vector<u64> states_before;  ///< One more than there are pieces.
  u64 piece_states = 0;            ///< No piece has more.

  [[nodiscard]] PieceId size() const { return level_starts.back(); }

  /// The only piece that can hold this key; size() if its level is empty.
  [[nodiscard]] PieceId piece_of(unsigned level, const Key& key) const {
    const PieceId first = level_starts[level];
    const u64 count = level_starts[level + 1] - first;
    return count == 0 ? size()
                      : first + static_cast<PieceId>(search(&first_keys[first], count, key));
  }

  /// The end of the pieces of a level that have a key below this one.
  [[nodiscard]] PieceId end_below(unsigned level, const Key& key) const {
    const auto keys = first_keys.begin();
    return static_cast<PieceId>(
        std::lower_bound(keys + level_starts[level], keys + level_starts[level + 1], key) - keys);
  }
};

template <class Key>
class Finished {
 public:
  using Slice = std::span<const PieceView<Key>>;

  virtual ~Finished() = default;
  [[nodiscard]] virtual const PieceIndex<Key>& index() const = 0;
  /// Calls `visit(slice, whether it is the last)` at least once, until each wanted piece has come
  /// once. The ids, and the pieces in a slice, are in rising order.
  virtual void for_each_slice(std::span<const PieceId> wanted,
                              const std::function<void(Slice, bool)>& visit) = 0;

  /// The same for every piece in a range.
  void for_each_slice(PieceId first, PieceId end, const std::function<void(Slice, bool)>& visit) {
    std::vector<PieceId> wanted;
    for (PieceId id = first; id < end; ++id) wanted.push_back(id);
    for_each_slice(wanted, visit);
  }
};

template <class Key>
class StreamPass {
 public:
  virtual ~StreamPass() = default;
  /// About how much host memory each state of a batch takes, beside its key and value.
  [[nodiscard]] virtual u64 bytes_per_state(unsigned level) const = 0;
  /// A batch of this many states keeps it busy.
  [[nodiscard]] virtual u64 busy_states() const { return u64{1} << 40; }
  /// Whether each batch reads the finished pieces again.
  [[nodiscard]] virtual bool reads_pieces() const { return true; }
  /// Fills in the values of pieces of one level, given in rising order. Throws std::logic_error if
  /// a child is missing.
  virtual void evaluate(std::span<const PieceView<Key>> batch, Finished<Key>& finished) = 0;
};

}  // namespace cycles::detail
