#include "cli/analysis_commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "board/position_json.hpp"
#include "cli/files.hpp"
#include "cli/session.hpp"
#include "cli/terminal_game.hpp"
#include "cycles/errors.hpp"
#include "cycles/notation.hpp"
#include "report/text_table.hpp"

namespace cycles::cli {
namespace {

using detail::Json;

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
  Destination destination(arguments.output);
  const std::string rules(name_of(live.options.rules));
  std::string text =
      arguments.json ? "" : "arrows,level,nimber,outcome,finished,unmarkable,copies,rules\n";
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
                                          {"copies", found.copies},
                                          {"rules", rules}}) +
              '\n';
    } else {
      text += detail::csv_line(detail::TableRow{
          format_moves(board, found.arrows), std::to_string(found.arrows.size()),
          found.nimber ? std::to_string(*found.nimber) : "", outcome,
          found.finished ? "true" : "false", fmt::format("{}", fmt::join(edges, " ")),
          std::to_string(found.copies), rules});
    }
    if (text.size() > 1 << 16) destination.write(std::exchange(text, {}));
  });
  destination.finish(text);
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
  Destination destination(arguments.output);
  const Layout layout = layout_of(position.board());
  if (asked.proof) {
    const std::optional<Proof> proof = find_proof(position, live.options.rules);
    if (!proof) throw std::runtime_error("there is no proof by symmetry to draw; analyze says why");
    return destination.finish(draw_proof(position.board(), layout, *proof, how));
  }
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
    return Destination(asked.html)
        .finish(play_page(position, layout_of(position.board()), live.options.rules));
  std::optional<RuleList> list;
  Player side = asked.side == "second" ? Player::second : Player::first;
  if (asked.side.empty()) side = position.to_move();
  if (!asked.follow.empty()) {
    if (live.options.rules == Rules::misere) throw InputError("--follow is for normal play");
    list = read_rules(read_text(asked.follow), asked.follow, position);
    if (asked.side.empty()) side = list->player() == Player::first ? Player::second : Player::first;
  }
  play_in_terminal(position, asked.side == "both" ? std::nullopt : std::optional(side), list,
                   live.options);
}

}  // namespace cycles::cli
