// Solves a Match with the parts method, and puts what it finds in the words of a GameResult.
#pragma once

#include <fmt/format.h>

#include "cycles/games.hpp"
#include "games/hackenbush.hpp"
#include "games/match.hpp"
#include "methods/parts/sum_method.hpp"
#include "solve/backends.hpp"

namespace cycles::detail::games {

template <class Key>
using NameMove = std::function<std::string(Key move)>;

/// The numbers of some bits among all, counted from 1: "2-3".
std::string numbered(u128 some, u128 all);

struct JudgedMove {
  std::string name;
  bool wins;
};

/// Moves of one name count once.
Opening opening_of(std::vector<JudgedMove> moves, bool wins_with_no_move);

/// The caller says whether the match is two-sided. The request and the options decide the rest.
template <class Rules, class Key = typename Rules::Key>
GameResult solve_match(Match<Rules> match, const GameRequest& request, Context& context,
                       const std::type_identity_t<NameMove<Key>>& name) {
  Convention& how = match.how;
  how.misere = request.play == Play::misere;
  const bool has_nimber = !how.two_sided && !how.misere;
  how.split = has_nimber && context.options.reductions.split;
  how.symmetry = context.options.reductions.symmetry;
  const MatchView<Rules> view = match.view(OnHost{});

  const std::array<Key, 2> starts{match.start,
                                  how.two_sided ? match.start | view.right_moves() : match.start};
  std::array<std::vector<JudgedMove>, 2> moves;
  std::vector<Key> children;
  for (const u32 side : {kLeft, kRight}) {
    view.for_each_named_move(starts[side], [&](const Key& rest, const Key& move) {
      moves[side].push_back({name(move), false});
      children.push_back(rest);
    });
  }

  GameResult result;
  if (!NamesWinner<Rules>) result.play = request.play.value_or(Play::normal);
  result.two_sided = how.two_sided;
  const std::vector<Nimber> values =
      value_positions(match, children, place_run({}, Method::parts, context),
                      context.options.digests, context, result.run);
  result.notes = context.notes;
  Mex mex;
  auto value = values.begin();
  for (const u32 side : {kLeft, kRight}) {
    for (JudgedMove& move : moves[side]) {
      mex.add(*value);
      move.wins = *value++ == 0;
    }
    (side == kLeft ? result.left : result.right) =
        opening_of(std::move(moves[side]), view.end_value(starts[side]) != 0);
  }
  if (has_nimber) result.nimber = mex.value();
  return result;
}

// Red-Blue Hackenbush in normal play. Each part is a number, and numbers add as nimbers do.

GameResult solve_red_blue(const Match<Hackenbush>& match, Context& context,
                          const NameMove<u64>& name);

}  // namespace cycles::detail::games
