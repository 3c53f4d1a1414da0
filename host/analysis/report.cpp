#include "cycles/report.hpp"

#include "base/labelled.hpp"
#include "base/text_table.hpp"
#include "board/position_json.hpp"
#include "cycles/analysis.hpp"
#include "cycles/notation.hpp"

namespace cycles {
namespace {

using namespace detail;

std::vector<std::string> edge_names(const Board& board, const std::vector<EdgeId>& edges) {
  std::vector<std::string> names;
  for (const EdgeId edge : edges) names.push_back(format_edge(board, edge));
  return names;
}

void add_moves(std::string& text, std::string_view label, const Board& board,
               const std::vector<Move>& moves) {
  add_list(text, label, moves_json(board, moves), " ");
}

void add_values(std::string& text, const Board& board, const std::vector<MoveValue>& moves) {
  std::map<std::optional<unsigned>, std::vector<Move>> by_value;
  std::vector<Move> deaths;
  for (const MoveValue& value : moves) {
    by_value[value.nimber].push_back(value.move);
    if (value.death) deaths.push_back(value.move);
  }
  for (const auto& [nimber, group] : by_value) {
    if (nimber) add_moves(text, fmt::format("Moves to {}", *nimber), board, group);
  }
  add_moves(text, "Death moves", board, deaths);
}

void add_brainless(std::string& text, const Board& board,
                   const std::optional<Brainless>& brainless) {
  add_line(text, "Brainless",
           !brainless         ? "unknown: too many plays"
           : brainless->holds ? "yes: every play has the same winner"
                              : "no, as these two plays show");
  if (!brainless || brainless->holds) return;
  add_moves(text, "  first wins", board, brainless->plays[0]);
  add_moves(text, "  second wins", board, brainless->plays[1]);
}

std::vector<std::string> swaps_of(const Board& board, const Involution& involution) {
  std::vector<std::string> swaps;
  for (VertexId vertex = 0; vertex < involution.partner.size(); ++vertex) {
    if (involution.partner[vertex] > vertex)
      swaps.push_back('(' + format_cell(board, {vertex, involution.partner[vertex]}) + ')');
  }
  return swaps;
}

void add_involutions(std::string& text, const Board& board,
                     const std::vector<Involution>& involutions) {
  constexpr std::size_t kShown = 4;
  if (involutions.empty()) add_line(text, "Involutions", "none");
  for (const Involution& involution :
       std::span(involutions).first(std::min(kShown, involutions.size()))) {
    add_list(text, "Involution", swaps_of(board, involution), "");
    add_line(text, "",
             involution.winner
                 ? fmt::format("Theorem 2.2 applies: the {} player wins by mirror-reverse",
                               name_of(*involution.winner))
                 : "Theorem 2.2 does not apply: " + involution.obstacle);
    if (!involution.winner || &involution != involutions.data()) continue;
    std::vector<std::string> pairs;
    for (const auto& [one, other] : involution.mirror.pairs)
      pairs.push_back(format_move(board, one) + " with " + format_move(board, other));
    add_list(text, "", pairs, ", ");
  }
  if (involutions.size() > kShown)
    add_line(text, "",
             fmt::format("and {} more, which the JSON lists", involutions.size() - kShown));
}

std::string levels_text(const std::vector<LevelCount>& levels) {
  std::size_t columns = 0;
  for (const LevelCount& level : levels) {
    if (!level.by_nimber.empty())
      columns = std::max<std::size_t>(columns, level.by_nimber.rbegin()->first + 1);
  }
  std::vector<TableRow> rows{{"arrows", "positions"}};
  for (std::size_t nimber = 0; nimber < columns; ++nimber)
    rows[0].push_back(fmt::format("*{}", nimber));
  for (const LevelCount& level : levels) {
    TableRow& row =
        rows.emplace_back(TableRow{std::to_string(level.level), std::to_string(level.positions)});
    row.resize(2 + columns);
    for (const auto& [nimber, count] : level.by_nimber) row[2 + nimber] = std::to_string(count);
  }
  return '\n' + aligned(rows);
}

}  // namespace

std::string analysis_text(const Position& position, const Analysis& analysis) {
  const Board& board = position.board();
  std::string text = result_text(position, analysis.result) + '\n';
  add_values(text, board, analysis.moves);
  add_list(text, "Unmarkable", edge_names(board, position.unmarkable_edges()), " ");
  add_moves(text, "Best play", board, analysis.best_play);
  for (const Part& part : analysis.parts) {
    if (analysis.parts.size() < 2) break;
    std::vector<std::string> words = edge_names(board, part.edges);
    if (part.nimber) words.push_back(fmt::format("(no-death nimber {})", *part.nimber));
    add_list(text, "Part", words, " ");
  }
  add_brainless(text, board, analysis.brainless);
  add_line(text, "Breaks parity",
           !analysis.breaks_parity   ? "unknown: the empty board is out of reach"
           : *analysis.breaks_parity ? "yes"
                                     : "no");
  add_involutions(text, board, analysis.involutions);
  add_line(text, "Positions",
           analysis.positions ? std::to_string(*analysis.positions) : "too many to count");
  return analysis.levels.empty() ? text : text + levels_text(analysis.levels);
}

std::string analysis_json(const Position& position, const Analysis& analysis) {
  const Board& board = position.board();
  Json json = Json::parse(result_json(position, analysis.result));
  json.erase("version");
  json["moves"] = json["parts"] = json["levels"] = json["involutions"] = Json::array();
  for (const MoveValue& value : analysis.moves) {
    json["moves"].push_back({{"move", format_move(board, value.move)},
                             {"nimber", or_null(value.nimber)},
                             {"winning", value.winning},
                             {"death", value.death},
                             {"completes", value.completes}});
  }
  for (const Part& part : analysis.parts)
    json["parts"].push_back(
        {{"edges", edge_names(board, part.edges)}, {"no_death_nimber", or_null(part.nimber)}});
  for (const LevelCount& level : analysis.levels) {
    Json spread;
    for (const auto& [nimber, count] : level.by_nimber) spread[std::to_string(nimber)] = count;
    json["levels"].push_back(
        {{"level", level.level}, {"positions", level.positions}, {"nimbers", spread}});
  }
  for (const Involution& involution : analysis.involutions) {
    Json pairs = Json::array();
    for (const auto& [one, other] : involution.mirror.pairs)
      pairs.push_back(moves_json(board, {one, other}));
    json["involutions"].push_back(
        {{"swaps", swaps_of(board, involution)},
         {"winner", involution.winner ? Json(name_of(*involution.winner)) : Json()},
         {"obstacle", involution.winner ? Json() : Json(involution.obstacle)},
         {"pairs", pairs}});
  }
  const std::optional<Brainless>& brainless = analysis.brainless;
  json["unmarkable"] = edge_names(board, position.unmarkable_edges());
  json["best_play"] = moves_json(board, analysis.best_play);
  json["brainless"] = brainless ? Json(brainless->holds) : Json();
  json["plays_won_by"] = brainless && !brainless->holds
                             ? Json{{"first", moves_json(board, brainless->plays[0])},
                                    {"second", moves_json(board, brainless->plays[1])}}
                             : Json();
  json["positions"] = or_null(analysis.positions);
  json["breaks_parity"] = or_null(analysis.breaks_parity);
  return one_line(std::move(json));
}

}  // namespace cycles
