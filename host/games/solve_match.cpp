#include "games/solve_match.hpp"

#include <cstring>

#include "base/text.hpp"
#include "games/all.hpp"

namespace cycles {
namespace detail::games {

#define CYCLES_DECLARE(Rules, name) GameResult solve_##name(const GameRequest&, Context&);
CYCLES_FOR_EACH_GAME(CYCLES_DECLARE)
#undef CYCLES_DECLARE

namespace {

struct Entry {
  std::string_view name;
  bool sided;
  GameResult (*solve)(const GameRequest&, Context&);
};

#define CYCLES_ENTRY(Rules, name) Entry{#name, Rules::kSided, solve_##name},
constexpr std::array kGames{CYCLES_FOR_EACH_GAME(CYCLES_ENTRY)};
#undef CYCLES_ENTRY

}  // namespace

std::string numbered(u128 some, u128 all) {
  std::string text;
  for_each_bit(some, [&](u128 bit) {
    text += fmt::format("{}{}", text.empty() ? "" : "-", count_bits(all & (bit - 1)) + 1);
  });
  return text;
}

Opening opening_of(std::vector<JudgedMove> moves, bool wins_with_no_move) {
  std::ranges::sort(moves, [](const JudgedMove& a, const JudgedMove& b) {
    return strverscmp(a.name.c_str(), b.name.c_str()) < 0;
  });
  moves.erase(std::ranges::unique(moves, {}, &JudgedMove::name).begin(), moves.end());
  Opening opening;
  opening.moves = moves.size();
  for (JudgedMove& move : moves) {
    if (move.wins) opening.winning_moves.push_back(std::move(move.name));
  }
  opening.wins = moves.empty() ? wins_with_no_move : !opening.winning_moves.empty();
  return opening;
}

}  // namespace detail::games

std::vector<std::string_view> game_names() {
  std::vector<std::string_view> names;
  for (const auto& entry : detail::games::kGames) names.push_back(entry.name);
  return names;
}

GameResult solve_game(const GameRequest& request, const Options& options) {
  using namespace detail;
  const auto* const entry = std::ranges::find(games::kGames, request.game, &games::Entry::name);
  if (entry == games::kGames.end())
    throw InputError(detail::quoted(request.game) + " is no game; " +
                     suggest(request.game, game_names()));
  if (request.partizan && !entry->sided) throw InputError(request.game + " has no partizan form");
  GameRequest plain = request;
  plain.input = trimmed(request.input);
  if (plain.input.empty()) throw InputError("the position is missing");
  require_backend(options.backend);
  Context context(options);
  GameResult result;
  with_threads(context.options.threads, [&] { result = entry->solve(plain, context); });
  return result;
}

}  // namespace cycles
