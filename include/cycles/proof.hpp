// Proof by symmetry, which needs no search of the game and so works on a board of any size.
// docs/proofs.md states the theorem.
#pragma once

#include "cycles/pairing.hpp"

namespace cycles {

/// An involution that meets the conditions of the mirror-reverse theorem.
struct Proof {
  Player winner = Player::first;
  std::vector<VertexId> partner;
  Pairing mirror;  ///< The winner's strategy.
};

/// The theorem is about the empty board in normal play, so there is none for any other position or
/// for misère rules. In a huge group of symmetries the search may give up.
std::optional<Proof> find_proof(const Position& position, Rules rules = Rules::standard);

/// Checks the conditions afresh, with no code of the search's, and returns the winner. Throws
/// std::runtime_error that names the condition that fails.
Player verify_proof(const Board& board, const std::vector<VertexId>& partner);

}  // namespace cycles
