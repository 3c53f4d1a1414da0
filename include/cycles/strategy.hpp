// A winning strategy as a table that anyone can check. docs/proofs.md describes its file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cycles/options.hpp"
#include "cycles/position.hpp"

namespace cycles {

struct Reply {
  std::vector<Arrow> arrows;
  Move move;
};

/// Lists the arrows of the position that the reply is for, in edge order.
std::vector<Move> arrows_of(const Board& board, const Reply& reply);

/// Under normal play, completing a cell goes without saying. Every other position that the opponent
/// can bring about has a reply, up to symmetry.
struct Strategy {
  struct Symmetry {
    std::vector<VertexId> image;
    bool reverses = false;  ///< The symmetry also reverses every arrow.

    Move operator()(Move move) const {
      if (reverses) move = {move.to, move.from};
      return {image.at(move.from), image.at(move.to)};
    }
  };

  Position start;
  bool misere = false;
  Player player = Player::first;
  std::vector<Symmetry> symmetries;  ///< The identity is left out.
  std::vector<Reply> replies;
};

/// Finds a strategy for whoever wins. Throws LimitError if the strategy would not fit.
Strategy find_strategy(const Position& position, const Options& options = {});

/// Returns the strategy's move in a position with its player to move, if it has a move there.
std::optional<Move> move_in(const Strategy& strategy, const Position& position);

std::string strategy_file(const Strategy& strategy);
/// Writes the strategy for a person to read.
std::string explain(const Strategy& strategy);

/// Throws InputError if the text is no strategy file or a newer one, and std::runtime_error if it
/// is cut or spoilt.
Strategy read_strategy(std::string_view text, std::string_view source);

/// Plays it against every line, by the plain rules and with no code of the solver's. Returns the
/// number of positions met. Throws std::runtime_error that names the position at fault.
std::uint64_t verify_strategy(const Strategy& strategy);

}  // namespace cycles
