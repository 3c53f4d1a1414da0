// The states that play can give one thread, and the moves between them. They do not depend on the
// rest of the board, and a shorter thread has only states that a longer one has too. That is why
// the tables of a large board also answer for the smaller ones of its form.
#pragma once

#include <map>
#include <set>

#include "methods/skeleton/gaps.hpp"
#include "methods/skeleton/skeleton.hpp"
#include "methods/skeleton/tables.hpp"

namespace cycles::detail::skeleton {

/// The states of an axis. The numbers are places in Tables. Where there are two, the second is for
/// the same states with every arrow reversed.
struct Pool {
  u32 size = 0;
  u64 heights = 0;
  u64 stays = 0;
  std::array<u64, 2> contacts{};
  std::array<u64, 2> same{};      ///< The image of each state on an axis of its own kind.
  std::array<u64, 2> when_cut{};  ///< Each state's legs, if a move elsewhere spoils its last cell.
  std::array<u64, 2> cuts{};      ///< The moves that cut; a whole thread lists its first moves.
  u64 directs = 0;                ///< Moves that leave a whole thread forward or backward.
};

/// A thread's mode, with the thread's state or, if the thread is cut, its legs.
struct Located {
  Mode mode;
  Image image;
};

struct Opening {
  Located own;
  /// The state after each move that makes no sink or source inside the thread. A move is twice the
  /// place of its edge, plus 1 if it points backward.
  std::vector<std::pair<u32, Located>> options;
};

struct ThreadStates {
  Pool whole;
  Pool directed;  ///< The states of the thread when it points forward.
  std::array<Pool, 2> legs;
  std::map<Marks, Opening> openings;

  [[nodiscard]] const Pool& pool(Mode mode, u32 end) const {
    return mode == Mode::whole ? whole : mode == Mode::cut ? legs.at(end) : directed;
  }
};

/// Finds all that can come of these starts, and adds it to the tables.
ThreadStates find_states(const Form& form, u32 thread, const std::set<Marks>& starts,
                         Middles& middles, const GapNimbers& gaps, Tables& tables,
                         Context& context);

}  // namespace cycles::detail::skeleton
