// A position as JSON, by vertex names.
#pragma once

#include <vector>

#include "base/json.hpp"
#include "board/patterns.hpp"

namespace cycles::detail {

Json moves_json(const Board& board, const std::vector<Move>& moves);

/// Everything that says which game this is.
Json position_json(const Position& position);
/// The same, with its drawing and the rule set that it carries.
Json drawn_position_json(const Position& position);

/// A board, and moves on it that may not be legal.
struct MarkedBoard {
  Board board;
  std::vector<Move> arrows;
  std::optional<Rules> rules;
};

/// The rule set under the key "rules", if there is one. Throws InputError.
std::optional<Rules> rules_from_json(const Json& object);

/// Reads those back. Throws InputError.
MarkedBoard marked_board_from_json(const Json& object);
/// The same, with its arrows played and its rule set.
Position position_from_json(const Json& object);

/// The darts and the patterns, as a workdir's plan has them.
Json compiled_rules_json(const CompiledRules& rules, const Board& board);
CompiledRules compiled_rules_from(const Json& object, const Board& board);

}  // namespace cycles::detail
