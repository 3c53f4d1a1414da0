// The contact of a marked piece is all that the rest of the board can see of it.
//
// A pattern is open if the piece holds some of its edges but not all. For each open pattern, the
// contact is the piece's slack: the number of unmarked edges that it has there, counted up to 1 for
// a vertex and up to 2 for a cell. A pattern that the piece has killed has the most slack. When the
// last edge of a pattern is glued on, its slack decides:
//
//     slack 0   a sink, a source or a complete cell, so the marking is no position
//     slack 1   on a cell, a threat: illegal under no-death rules, and else part of the contact
#pragma once

#include <string>
#include <vector>

#include "board/patterns.hpp"
#include "cycles/choices.hpp"
#include "methods/blocks/pairs.hpp"

namespace cycles::detail {

/// How the contacts change when one edge is glued on.
struct Join {
  std::vector<ContactId> contacts;  ///< Entry 3k + state is for old contact k, or kIllegal.
  std::vector<Exposure> exposures;  ///< The exposure of each new contact.
  bool misere = false;
  bool merge = true;  ///< A copy of Reductions::merge.

  template <class Place>
  JoinView view(Place&& place) const {
    return {place(contacts), place(exposures), misere, merge};
  }
};

/// The numbered contacts of a growing piece. The piece starts empty, with contact 0.
class Contacts {
 public:
  Contacts(const CompiledRules& rules, Rules played, MemoryBudget& memory);

  Join add_edge(EdgeId edge);

  /// The open patterns in order, which are the same for the two halves of a board.
  [[nodiscard]] const std::vector<u32>& open_patterns() const { return open_; }
  /// Lists the contacts, with bit i for open pattern i. At most kMaxShared patterns may be open.
  [[nodiscard]] std::vector<Contact> as_bits() const;

 private:
  /// A pattern through the edge that is being glued on.
  struct Touched {
    u32 pattern;
    EdgeState along;  ///< The state of the edge that keeps the pattern alive.
    bool closes;
  };

  std::vector<Touched> touch(EdgeId edge);
  /// Changes a contact's slacks for a state of the edge. Returns false if that state is illegal.
  bool extend(std::span<char> slacks, std::span<const Touched> touched, EdgeState state) const;
  [[nodiscard]] Exposure exposure_of(std::span<const char> slacks) const;
  [[nodiscard]] bool is_cell(u32 pattern) const;
  [[nodiscard]] u64 width() const { return edges_left_.size() + 1; }

  const CompiledRules& rules_;
  Rules played_;
  Reservation reserved_;
  std::vector<u32> edges_left_;  ///< How many edges each pattern has outside the piece.
  std::vector<u32> open_;
  /// Each contact has a byte of slack for each pattern (0 unless open), and a last for the threat.
  std::string slacks_;
};

}  // namespace cycles::detail
