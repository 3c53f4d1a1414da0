// What a run's folder says of it. format.cpp turns this into JSON and back.
#pragma once

#include <optional>
#include <string>

#include "solver/planner.hpp"
#include "store/catalog.hpp"

namespace cycles::detail {

/// A new way to find a state's key, or a row of a block, takes a new version.
inline constexpr unsigned kCanonicalVersion = 1;

/// All that rebuilds the blocks' tables.
struct BlocksLayout {
  Split split;
  HalfRules rules;
  u64 fingerprint = 0;
};

/// Fixed when a run starts.
struct SavedPlan {
  Position root;   ///< Of the command that made the workdir.
  Rules rules;     ///< Of that command too.
  Position start;  ///< Of this run, on the same Board.
  Question question;
  bool keep;
  bool digests;
  u64 piece_states;
  Cost cost;
  std::variant<BlocksLayout, PartsLayout> layout;

  /// The cost, with the copies that a device would need: pieces live on the host, so every value
  /// crosses the bus both ways. A core gets through about a gigabyte of blocks in a second.
  [[nodiscard]] Cost cost_in_pieces() const {
    Cost with_copies = cost;
    with_copies.bus_bytes = std::holds_alternative<BlocksLayout>(layout)
                                ? 2 * 1e9 * cost.core_seconds
                                : kKeyCrossings * cost.bytes;
    return with_copies;
  }
};

struct SavedState {
  Catalog catalog;
  std::optional<Answer> answer;
};

/// Equal for two positions that differ only in the order of their vertices, edges, cells and moves.
std::string identity_of(const Position& position);

/// The same move on another copy of the board, by vertex names.
Move translated(Move move, const Board& from, const Board& to);

}  // namespace cycles::detail
