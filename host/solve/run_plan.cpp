#include "solve/run_plan.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "board/position_json.hpp"
#include "cycles/errors.hpp"
#include "cycles/notation.hpp"
#include "saving/disk/catalog_json.hpp"

namespace cycles::detail {
namespace {

/// A new way to find a state's key, or a bit of its value, takes a new canonical form. Blocks lists
/// its outer states in form 1, and has classes on both sides from form 2 on. Form 3 sets the
/// classes with a threat apart in their level. Parts has only form 1.
constexpr unsigned kFirstForm = 1;
constexpr unsigned kTableForm = 3;

constexpr std::array<std::string_view, 3> kSplittings{"never", "without-cells", "always"};

template <class Enum, std::size_t N = kNames<Enum>.size()>
Enum named(const Json& name, const std::array<std::string_view, N>& names = kNames<Enum>) {
  const auto found = std::ranges::find(names, name.get<std::string>());
  if (found == names.end())
    throw InputError(fmt::format("{} is unknown; use a newer cycles", name.dump()));
  return static_cast<Enum>(found - names.begin());
}

void add_rules(Json& json, const CompiledRules& rules, const std::vector<Permutation>& symmetries,
               const Board& board) {
  json["darts"] = moves_json(board, rules.moves);
  json["vertex_patterns"] = json["cell_patterns"] = Json::array();
  for (const Pattern& pattern : rules.patterns) {
    json[pattern.kind == PatternKind::cell ? "cell_patterns" : "vertex_patterns"].push_back(
        pattern.darts);
  }
  json["symmetries"] = symmetries;
}

CompiledRules rules_from(const Json& json, const Board& board) {
  CompiledRules rules;
  for (const Json& move : json.at("darts"))
    rules.moves.push_back(parse_move(board, move.get<std::string>()));
  for (const Json& darts : json.at("vertex_patterns"))
    rules.patterns.push_back({PatternKind::vertex, darts});
  for (const Json& darts : json.at("cell_patterns"))
    rules.patterns.push_back({PatternKind::cell, darts});
  return rules;
}

Json layout_json(const TableLayout& layout, const Board& board) {
  Json json{{"method", "blocks"},
            {"outer", layout.outer},
            {"inner", layout.inner},
            {"merge", layout.merge}};
  add_rules(json, layout.rules, layout.group, board);
  return json;
}

Json layout_json(const ListedLayout& /*layout*/, const Board& /*board*/) {
  throw std::logic_error("no new run lists its outer states");
}

Json layout_json(const PartsLayout& layout, const Board& board) {
  Json json{{"method", "parts"},
            {"normal_form", layout.rules.normal_form},
            {"splitting", kSplittings.at(static_cast<std::size_t>(layout.rules.splitting))},
            {"sort_gaps", layout.sort_gaps},
            {"threads", layout.thread_edges},
            {"only_generators", layout.only_generators}};
  add_rules(json, layout.compiled, layout.symmetries, board);
  return json;
}

MethodLayout layout_from(const Json& json, unsigned form, Rules rules, const Board& board) {
  CompiledRules compiled = rules_from(json, board);
  if (form > kFirstForm) {
    return TableLayout{compiled,         json.at("symmetries"), json.at("outer"),
                       json.at("inner"), json.at("merge"),      form == kTableForm};
  }
  if (named<Method>(json.at("method")) == Method::blocks) {
    const unsigned inner = json.at("inner_edges");
    return ListedLayout{compiled,
                        json.at("symmetries"),
                        static_cast<unsigned>(compiled.edges()) - inner,
                        json.at("normal_form"),
                        json.at("merge"),
                        word_from(json.at("rows_checksum"))};
  }
  return PartsLayout{
      .compiled = std::move(compiled),
      .rules = {rules == Rules::no_death, rules == Rules::misere, json.at("normal_form"),
                named<Splitting>(json.at("splitting"), kSplittings)},
      .thread_edges = json.at("threads"),
      .sort_gaps = json.at("sort_gaps"),
      .symmetries = json.at("symmetries"),
      .only_generators = json.at("only_generators")};
}

}  // namespace

Json answer_json(const Answer& answer, const Board& board) {
  const RunReport& run = answer.run;
  Json json{{"value", answer.root.value},
            {"exact", answer.root.exact},
            {"after", Json::array()},
            {"method", name_of(run.method)},
            {"backend", name_of(run.backend)},
            {"retrograde", name_of(run.retrograde)},
            {"rules", name_of(run.rules)},
            {"key_bits", run.key_bits},
            {"symmetries", run.symmetries},
            {"inner_edges", run.inner_edges},
            {"value_bytes", run.value_bytes},
            {"states", run.states},
            {"bands", run.bands},
            {"digests", Json::array()}};
  for (const auto& [move, bound] : answer.children) {
    json["after"].push_back(Json::array({format_move(board, move), bound.value, bound.exact}));
  }
  for (const LevelDigest& level : run.digests)
    json["digests"].push_back(Json::array({level.states, hex(level.hash)}));
  return json;
}

Answer answer_from_json(const Json& json, const Board& board) {
  Answer answer;
  answer.root = {json.at("value"), json.at("exact")};
  for (const Json& after : json.at("after")) {
    answer.children.emplace_back(parse_move(board, after.at(0).get<std::string>()),
                                 Bound{after.at(1), after.at(2)});
  }
  RunReport& run = answer.run;
  run.method = named<Method>(json.at("method"));
  run.backend = named<Backend>(json.at("backend"));
  run.retrograde = named<Retrograde>(json.at("retrograde"));
  run.rules = named<Rules>(json.at("rules"));
  run.key_bits = json.at("key_bits");
  run.symmetries = json.at("symmetries");
  run.inner_edges = json.at("inner_edges");
  run.value_bytes = json.at("value_bytes");
  run.states = json.at("states");
  run.bands = json.value("bands", 1U);
  for (const Json& level : json.at("digests"))
    run.digests.push_back({level.at(0), word_from(level.at(1))});
  run.recalled = true;
  return answer;
}

Json plan_json(const RunPlan& plan) {
  const Board& board = plan.root.board();
  return {{"canonical_form",
           std::holds_alternative<TableLayout>(plan.layout) ? kTableForm : kFirstForm},
          {"board", drawn_position_json(plan.root)},
          {"rules", name_of(plan.rules)},
          {"start", moves_json(board, plan.start.played())},
          {"rules_played", name_of(plan.question.rules)},
          {"planes", plan.question.cap},
          {"keep", plan.keeping.all_values},
          {"digests", plan.keeping.digests},
          {"piece_states", plan.keeping.piece_states},
          {"predicted",
           {{"states", plan.cost.states},
            {"core_seconds", plan.cost.core_seconds},
            {"bytes", plan.cost.bytes},
            {"disk_bytes", plan.cost.disk_bytes},
            {"band_bytes", plan.cost.band_bytes}}},
          {"layout", std::visit([&](const auto& layout) { return layout_json(layout, board); },
                                plan.layout)}};
}

RunPlan plan_from_json(const Json& json, const std::string& folder) {
  const unsigned form = json.at("canonical_form");
  if (form > kTableForm) {
    throw InputError(
        fmt::format("{}: its keys are in canonical form {}, and cycles {} knows forms up to {}; "
                    "use a newer cycles",
                    printable(folder), form, version(), kTableForm));
  }
  const Position board(marked_board_from_json(json.at("board")).board);
  const auto after = [&](const Json& moves) {
    Position position = board;
    for (const Json& move : moves)
      position.play(parse_move(board.board(), move.get<std::string>()));
    return position;
  };
  const Question question{named<Rules>(json.at("rules_played")), json.at("planes")};
  const Json& predicted = json.at("predicted");
  return {after(json.at("board").at("played")),
          named<Rules>(json.at("rules")),
          after(json.at("start")),
          question,
          {json.at("piece_states"), json.at("keep"), json.at("digests")},
          {.states = predicted.at("states"),
           .core_seconds = predicted.at("core_seconds"),
           .bytes = predicted.at("bytes"),
           .disk_bytes = predicted.at("disk_bytes"),
           .band_bytes = predicted.value("band_bytes", 0.0)},
          layout_from(json.at("layout"), form, question.rules, board.board())};
}

}  // namespace cycles::detail
