// What the page of scripts/page asks of the library, so that its JavaScript needs no rule of the
// game. Requests and answers are JSON, in which a vertex is its number. web/page/types.js lists
// their keys.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "base/json.hpp"
#include "cycles/load.hpp"
#include "cycles/solve.hpp"

namespace cycles::page {

using detail::Json;

/// The most edges that the page draws. A larger board gets its prediction and its command.
inline constexpr std::size_t kMostEdges = 600;

inline bool is_drawn(const Board& board) {
  return std::max(board.edges().size(), board.vertices().size()) <= kMostEdges;
}

/// The families, built-in boards and rule sets to choose from.
Json catalog();

/// Reads a request's `sketch`, its `board` or the `bytes` of its `file`. It may have other `moves`
/// and `rules`.
Loaded position_in(const Json& request);

/// All that can be said of a position without solving it.
Json view_of(const Json& request);

/// The text of a file: a picture, or the board.
Json file_of(const Json& request, const Options& options);

/// The word that gives a position to the command in a shell.
std::string argument_for(const Position& position);

/// Solves the positions of a game. Each profits from those before it.
class Solver {
 public:
  /// `tell` gets each piece of the answer as soon as it is known.
  using Tell = std::function<void(const Json&)>;

  void solve(const Json& request, Options options, const Tell& tell);

 private:
  /// The same position on the board that `solution_` knows, which is made anew if need be.
  Position adopt(const Position& position, const Options& options);

  std::string link_;  ///< Of the empty board, with its rules.
  std::optional<Position> empty_;
  std::optional<Solution> solution_;
  Json proof_;
};

}  // namespace cycles::page
