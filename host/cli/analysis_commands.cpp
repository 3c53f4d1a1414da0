#include "cli/analysis_commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <iostream>
#include <sstream>

#include "base/text.hpp"
#include "base/text_table.hpp"
#include "board/position_json.hpp"
#include "cli/log.hpp"
#include "cli/output_file.hpp"
#include "cli/session.hpp"
#include "cli/terminal_game.hpp"
#include "cycles/errors.hpp"
#include "cycles/notation.hpp"
#include "cycles/strategy.hpp"

namespace cycles::cli {
namespace {

using detail::Json;

/// The file that -o names, or standard output.
class Destination {
 public:
  Destination(const std::string& path, const std::vector<std::string>& inputs) {
    if (!path.empty()) file_.emplace(path, inputs);
  }
  void write(std::string_view text) {
    if (!file_) return print(text);
    file_->write(text);
  }
  void finish(std::string_view text) {
    write(text);
    if (file_) file_->commit();
  }

 private:
  std::optional<OutputFile> file_;
};

std::string read_text(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (path != "-" && (!file || std::filesystem::is_directory(path)))
    throw InputError(detail::printable(path) + ": no such file to read");
  std::ostringstream text;
  text << (path == "-" ? std::cin.rdbuf() : file.rdbuf());
  return std::string(detail::trimmed(text.view()).empty()
                         ? ""
                         : text.view().substr(text.view().starts_with("\ufeff") ? 3 : 0));
}

void report_pairing(const Position& position, const Pairing& pairing, const Options& options,
                    const Arguments& arguments, bool found) {
  const Board& board = position.board();
  const PairingVerdict verdict = test_pairing(position, pairing, options);
  const std::string_view player = name_of(verdict.player);
  if (arguments.json) {
    print(detail::one_line(
        {{"board", board.name()},
         {"player", player},
         {"wins", verdict.wins},
         {"needs_care", verdict.needs_care},
         {"refutation", verdict.wins ? Json() : detail::moves_json(board, verdict.refutation)},
         {"pairing", pairing_text(board, pairing)}}));
  } else if (verdict.wins) {
    print(fmt::format("{}The pairing wins for the {} player against every play{}.\n",
                      found ? "# " : "", player,
                      verdict.needs_care ? ", if the spare moves are well chosen" : ""));
  } else {
    print(fmt::format(
        "The pairing fails. After these moves the {} player {}:\n  {}\n", player, verdict.ending,
        verdict.refutation.empty() ? "none" : format_moves(board, verdict.refutation)));
  }
  if (!verdict.wins) throw Reported(kFailed);
}

void pairing_command(const Position& position, const Options& options, const Arguments& arguments,
                     const AnalysisArguments& asked) {
  if (!asked.find_pairing)
    return report_pairing(position,
                          read_pairing(position.board(), read_text(asked.pairing), asked.pairing),
                          options, arguments, false);
  Destination destination(arguments.output, {arguments.board, asked.pairing});
  const std::optional<Pairing> pairing = find_pairing(position, options);
  if (!pairing) {
    print(arguments.json
              ? detail::one_line(
                    {{"board", position.board().name()}, {"wins", false}, {"pairing", nullptr}})
              : "None of the pairings tried wins.\n");
    throw Reported(kFailed);
  }
  report_pairing(position, *pairing, options, arguments, true);
  if (!arguments.json || !arguments.output.empty())
    destination.finish(pairing_text(position.board(), *pairing));
}

Layout layout_of(const Board& board) {
  Layout layout = lay_out(board);
  print_notes(layout.notes);
  return layout;
}

}  // namespace

void analyze_command(const Arguments& arguments) {
  const char* gap = "";
  for_each_board(arguments, [&](const Position& position, const Options& options) {
    const Analysis analysis = analyze(position, options);
    print_notes(analysis.result.notes);
    print(arguments.json ? analysis_json(position, analysis)
                         : std::exchange(gap, "\n") + analysis_text(position, analysis));
  });
}

void positions_command(const Arguments& arguments, const AnalysisArguments& asked) {
  LiveOptions live(arguments);
  const Position start = live.start(load_board(arguments.board, arguments.reading));
  const Board& board = start.board();
  Destination destination(arguments.output, {arguments.board, asked.pairing});
  std::string text =
      arguments.json ? "" : "arrows,level,nimber,outcome,finished,unmarkable,copies\n";
  for_each_position(start, asked.filter, live.options, [&](const FoundPosition& found) {
    std::vector<std::string> edges;
    for (const EdgeId edge : found.unmarkable) edges.push_back(format_edge(board, edge));
    const char* const outcome = found.mover_wins ? "N" : "P";
    if (arguments.json) {
      text += detail::printable_json(Json{{"arrows", detail::moves_json(board, found.arrows)},
                                          {"level", found.arrows.size()},
                                          {"nimber", detail::or_null(found.nimber)},
                                          {"outcome", outcome},
                                          {"finished", found.finished},
                                          {"unmarkable", edges},
                                          {"copies", found.copies}}) +
              '\n';
    } else {
      text += detail::csv_line(
          detail::TableRow{format_moves(board, found.arrows), std::to_string(found.arrows.size()),
                           found.nimber ? std::to_string(*found.nimber) : "", outcome,
                           found.finished ? "true" : "false",
                           fmt::format("{}", fmt::join(edges, " ")), std::to_string(found.copies)});
    }
    if (text.size() > 1 << 16) destination.write(std::exchange(text, {}));
  });
  destination.finish(text);
}

void strategy_command(const Arguments& arguments, const AnalysisArguments& asked) {
  LiveOptions live(arguments);
  const Position position = live.start(load_board(arguments.board, arguments.reading));
  if (asked.find_pairing || !asked.pairing.empty())
    return pairing_command(position, live.options, arguments, asked);
  Destination destination(arguments.output, {arguments.board, asked.pairing});
  const Strategy strategy = find_strategy(position, live.options);
  verify_strategy(strategy);
  if (!arguments.output.empty() || (!asked.explain && !arguments.json))
    destination.finish(strategy_file(strategy));
  constexpr std::size_t kReadable = 1000;
  if (asked.explain && strategy.replies.size() > kReadable) {
    throw LimitError(fmt::format(
        "the strategy has {} replies, too many to read; write it with -o, or try --find-pairing",
        strategy.replies.size()));
  }
  if (arguments.json) {
    print(detail::one_line({{"board", position.board().name()},
                            {"winner", name_of(strategy.player)},
                            {"replies", strategy.replies.size()}}));
  } else if (asked.explain) {
    print(explain(strategy));
  } else if (!arguments.output.empty()) {
    print(fmt::format("Wrote a winning strategy for the {} player. Replies: {}.\n",
                      name_of(strategy.player), strategy.replies.size()));
  }
}

void verify_strategy_command(const Arguments& arguments) {
  const Strategy strategy = read_strategy(read_text(arguments.board), arguments.board);
  std::uint64_t positions = 0;
  try {
    positions = verify_strategy(strategy);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{}: {}", detail::printable(arguments.board), error.what()));
  }
  const Board& board = strategy.start.board();
  Json json = detail::position_json(strategy.start);
  json.update({{"valid", true},
               {"winner", name_of(strategy.player)},
               {"misere", strategy.misere},
               {"replies", strategy.replies.size()},
               {"positions", positions}});
  print(arguments.json
            ? detail::one_line(json)
            : fmt::format("The strategy wins {} ({}, {}, {} played) for the {} player under {} "
                          "rules, against every play.\n",
                          detail::printable(board.name()),
                          detail::counted(board.edges().size(), "edge"),
                          detail::counted(board.cells().size(), "cell"),
                          detail::counted(strategy.start.played().size(), "move"),
                          name_of(strategy.player), strategy.misere ? "misere" : "standard"));
}

void draw_command(const Arguments& arguments, const AnalysisArguments& asked, bool tree) {
  LiveOptions live(arguments);
  const Position position = live.start(load_board(arguments.board, arguments.reading));
  DrawOptions how = asked.draw;
  const std::string ending =
      detail::lower_case(std::filesystem::path(arguments.output).extension().string());
  if (!asked.picture_given) {
    if (ending == ".png" || ending == ".pdf")
      throw InputError("pictures are SVG or TikZ; convert the SVG for " + ending);
    how.picture = ending == ".tex" || ending == ".tikz" || how.standalone ? Picture::tikz
                  : ending == ".dot"                                      ? Picture::dot
                                                                          : Picture::svg;
  }
  Destination destination(arguments.output, {arguments.board, asked.pairing});
  const Layout layout = layout_of(position.board());
  destination.finish(tree ? draw_tree(position, layout, asked.depth, how, live.options)
                          : draw(position, layout, how, live.options));
}

void play_command(const Arguments& arguments, const AnalysisArguments& asked) {
  LiveOptions live(arguments);
  if (arguments.board == "-" && asked.html.empty())
    throw InputError(
        "play reads your moves from standard input, so the board cannot come from there");
  const Position position = live.start(load_board(arguments.board, arguments.reading));
  if (!asked.html.empty())
    return Destination(asked.html, {arguments.board})
        .finish(play_page(position, layout_of(position.board()), live.options.rules));
  const Player side = asked.side.empty()       ? position.to_move()
                      : asked.side == "second" ? Player::second
                                               : Player::first;
  play_in_terminal(position, asked.side == "both" ? std::nullopt : std::optional(side),
                   live.options);
}

}  // namespace cycles::cli
