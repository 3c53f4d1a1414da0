// `verify` on a file, which it tells by its first word.
#include <fmt/format.h>

#include "analysis/proof_json.hpp"
#include "board/position_json.hpp"
#include "cli/files.hpp"
#include "cli/session.hpp"
#include "cli/strategy_commands.hpp"
#include "cycles/errors.hpp"
#include "cycles/notation.hpp"
#include "cycles/strategy.hpp"

namespace cycles::cli {
namespace {

/// Enough to see that the file is about the board that was meant.
std::string in_brief(const Position& position) {
  const Board& board = position.board();
  return fmt::format("{} ({}, {}, {} played)", detail::printable(board.name()),
                     detail::counted(board.edges().size(), "edge"),
                     detail::counted(board.cells().size(), "cell"),
                     detail::counted(position.played().size(), "move"));
}

void print_verdict(const Arguments& arguments, const Position& position, const detail::Json& keys,
                   const std::string& text) {
  detail::Json json = detail::position_json(position);
  json.update(keys);
  print(arguments.json ? detail::one_line(json) : text);
}

/// A fault that a check finds is no InputError, and so has no place yet.
template <class Check>
auto naming_the_file(const std::string& place, Check check) {
  try {
    return check();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", place, error.what()));
  } catch (const LimitError&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}: {}", place, error.what()));
  }
}

void verify_table(const Arguments& arguments, std::string_view text) {
  const Strategy strategy = read_strategy(text, arguments.board);
  const std::uint64_t positions = naming_the_file(detail::printable(arguments.board),
                                                  [&] { return verify_strategy(strategy); });
  print_verdict(
      arguments, strategy.start,
      {{"valid", true},
       {"winner", name_of(strategy.player)},
       {"misere", strategy.misere},
       {"replies", strategy.replies.size()},
       {"positions", positions}},
      fmt::format("The strategy wins {} for the {} player under {} rules, against every play.\n",
                  in_brief(strategy.start), name_of(strategy.player),
                  strategy.misere ? "misere" : "standard"));
}

void verify_list(const Arguments& arguments, std::string_view text, const std::string& board) {
  const RuleList list =
      read_rules(text, arguments.board,
                 board.empty() ? std::nullopt : std::optional(load_board(board).position));
  const RulesVerdict verdict = verify_rules(list, arguments.options);
  const std::string_view player = name_of(list.player());
  const Board& played = list.start.board();
  print_verdict(
      arguments, list.start,
      {{"valid", verdict.wins},
       {"winner", verdict.wins ? detail::Json(player) : detail::Json()},
       {"rule_count", list.rules.size()},
       {"positions", verdict.positions},
       {"refutation",
        verdict.wins ? detail::Json() : detail::moves_json(played, verdict.refutation)}},
      verdict.wins
          ? fmt::format("The rules win {} for the {} player, against every play and whichever move "
                        "they allow is made.\n",
                        in_brief(list.start), player)
          : fmt::format(
                "The rules fail. After these moves the {} player {}:\n  {}\n", player,
                verdict.ending,
                verdict.refutation.empty() ? "none" : format_moves(played, verdict.refutation)));
  if (!verdict.wins) throw Reported(kFailed);
}

/// `analyze --json` writes a line for each board, and a program may have indented a single one.
void verify_proofs(const Arguments& arguments, std::string_view text) {
  const std::vector<std::string_view> lines =
      detail::Json::accept(text) ? std::vector{text} : detail::split_at(text, "\n");
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].empty()) continue;
    auto [board, winner] =
        naming_the_file(fmt::format("{}:{}", detail::printable(arguments.board), i + 1),
                        [&] { return detail::verify_certificate(lines[i]); });
    const Position start(std::move(board));
    print_verdict(arguments, start, {{"valid", true}, {"winner", name_of(winner)}},
                  fmt::format("The involution meets the conditions of the mirror-reverse theorem, "
                              "so the {} player wins {}.\n",
                              name_of(winner), in_brief(start)));
  }
}

}  // namespace

void verify_file_command(const Arguments& arguments, const std::string& board) {
  const std::string text = read_text(arguments.board);
  if (!board.empty() || is_rules_file(text)) return verify_list(arguments, text, board);
  detail::trimmed(text).starts_with('{') ? verify_proofs(arguments, text)
                                         : verify_table(arguments, text);
}

}  // namespace cycles::cli
