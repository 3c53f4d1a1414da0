#include "store/format.hpp"

#include <fmt/format.h>

#include "board/position_json.hpp"
#include "cycles/errors.hpp"
#include "cycles/notation.hpp"

namespace cycles::detail {
namespace {

constexpr std::array<std::string_view, 3> kSplittings{"never", "without-cells", "always"};

template <class Enum, std::size_t N = kNames<Enum>.size()>
Enum named(const Json& name, const std::array<std::string_view, N>& names = kNames<Enum>) {
  const auto found = std::ranges::find(names, name.get<std::string>());
  if (found == names.end())
    throw InputError(fmt::format("{} is unknown; use a newer cycles", name.dump()));
  return static_cast<Enum>(found - names.begin());
}

std::string hex(const u512& key) {
  std::string digits;
  for (unsigned i = kKeyWords<u512>; i-- > 0;) digits += fmt::format("{:016x}", key.words[i]);
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

u512 key_from(const Json& digits) {
  const auto& text = digits.get_ref<const std::string&>();
  return from_words<u512>([&](unsigned i) -> u64 {
    if (std::size_t{16} * i >= text.size()) return 0;
    const std::size_t end = text.size() - std::size_t{16} * i;
    const std::size_t size = std::min<std::size_t>(16, end);
    return std::stoull(text.substr(end - size, size), nullptr, 16);
  });
}

u64 word_from(const Json& digits) { return key_from(digits).words[0]; }

Json extent_json(const Extent& extent) {
  return {extent.pack, extent.offset, extent.bytes, hex(extent.checksum)};
}

Extent extent_from(const Json& json) {
  return {json.at(0), json.at(1), json.at(2), word_from(json.at(3))};
}

Json pieces_json(const Pieces& pieces) {
  Json list = Json::array();
  for (const Piece& piece : pieces) {
    list.push_back(
        Json::array({hex(piece.first), hex(piece.last), piece.states, extent_json(piece.keys),
                     piece.values ? extent_json(*piece.values) : Json(),
                     piece.was_valued ? Json(hex(piece.digest)) : Json()}));
  }
  return list;
}

Pieces pieces_from(const Json& list) {
  Pieces pieces;
  for (const Json& json : list) {
    pieces.push_back({key_from(json.at(0)), key_from(json.at(1)), json.at(2),
                      extent_from(json.at(3)),
                      json.at(4).is_null() ? std::nullopt : std::optional(extent_from(json.at(4))),
                      !json.at(5).is_null(), json.at(5).is_null() ? 0 : word_from(json.at(5))});
  }
  return pieces;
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

Json layout_json(const BlocksLayout& layout, const Board& board) {
  Json json{{"method", "blocks"},
            {"inner_edges", layout.split.inner_edges()},
            {"normal_form", layout.rules.normal_form},
            {"merge", layout.rules.merge},
            {"rows_checksum", hex(layout.fingerprint)}};
  add_rules(json, layout.split.rules, layout.split.group, board);
  return json;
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

std::variant<BlocksLayout, PartsLayout> layout_from(const Json& json, Rules rules,
                                                    const Board& board) {
  CompiledRules compiled = rules_from(json, board);
  const bool no_death = rules == Rules::no_death;
  if (named<Method>(json.at("method")) == Method::blocks) {
    const auto outer =
        static_cast<unsigned>(compiled.edges()) - json.at("inner_edges").get<unsigned>();
    return BlocksLayout{{std::move(compiled), json.at("symmetries"), outer},
                        {no_death, json.at("normal_form"), json.at("merge")},
                        word_from(json.at("rows_checksum"))};
  }
  return PartsLayout{.compiled = std::move(compiled),
                     .rules = {no_death, rules == Rules::misere, json.at("normal_form"),
                               named<Splitting>(json.at("splitting"), kSplittings)},
                     .thread_edges = json.at("threads"),
                     .sort_gaps = json.at("sort_gaps"),
                     .symmetries = json.at("symmetries"),
                     .only_generators = json.at("only_generators")};
}

Json answer_json(const Answer& answer, const Board& board) {
  const RunReport& run = answer.run;
  Json json{{"value", answer.root.value},      {"exact", answer.root.exact},
            {"after", Json::array()},          {"method", name_of(run.method)},
            {"backend", name_of(run.backend)}, {"retrograde", name_of(run.retrograde)},
            {"rules", name_of(run.rules)},     {"key_bits", run.key_bits},
            {"symmetries", run.symmetries},    {"inner_edges", run.inner_edges},
            {"value_bytes", run.value_bytes},  {"states", run.states},
            {"digests", Json::array()}};
  for (const auto& [move, bound] : answer.children) {
    json["after"].push_back(Json::array({format_move(board, move), bound.value, bound.exact}));
  }
  for (const LevelDigest& level : run.digests)
    json["digests"].push_back(Json::array({level.states, hex(level.hash)}));
  return json;
}

Answer answer_from(const Json& json, const Board& board) {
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
  for (const Json& level : json.at("digests"))
    run.digests.push_back({level.at(0), word_from(level.at(1))});
  run.recalled = true;
  return answer;
}

}  // namespace

Json plan_json(const SavedPlan& plan) {
  const Board& board = plan.root.board();
  return {{"canonical_form", kCanonicalVersion},
          {"board", drawn_position_json(plan.root)},
          {"rules", name_of(plan.rules)},
          {"start", moves_json(board, plan.start.played())},
          {"rules_played", name_of(plan.question.rules)},
          {"planes", plan.question.cap},
          {"keep", plan.keep},
          {"digests", plan.digests},
          {"piece_states", plan.piece_states},
          {"predicted",
           {{"states", plan.cost.states},
            {"core_seconds", plan.cost.core_seconds},
            {"bytes", plan.cost.bytes},
            {"disk_bytes", plan.cost.disk_bytes}}},
          {"layout", std::visit([&](const auto& layout) { return layout_json(layout, board); },
                                plan.layout)}};
}

SavedPlan plan_from_json(const Json& json) {
  if (json.at("canonical_form") > kCanonicalVersion) {
    throw InputError(fmt::format(
        "its keys are in canonical form {}, and cycles {} knows forms up to {}; use a newer cycles",
        json.at("canonical_form").dump(), version(), kCanonicalVersion));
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
          json.at("keep"),
          json.at("digests"),
          json.at("piece_states"),
          {.states = predicted.at("states"),
           .core_seconds = predicted.at("core_seconds"),
           .bytes = predicted.at("bytes"),
           .disk_bytes = predicted.at("disk_bytes")},
          layout_from(json.at("layout"), question.rules, board.board())};
}

Json state_json(const SavedState& state, const Board& board) {
  Json json{{"answer", state.answer ? answer_json(*state.answer, board) : Json()},
            {"expanded", state.catalog.expanded},
            {"levels", Json::array()},
            {"pending", Json::array()}};
  for (const Pieces& level : state.catalog.levels) json["levels"].push_back(pieces_json(level));
  for (const std::vector<Pieces>& runs : state.catalog.pending) {
    Json& list = json["pending"].emplace_back(Json::array());
    for (const Pieces& run : runs) list.push_back(pieces_json(run));
  }
  return json;
}

SavedState state_from_json(const Json& json, const Board& board) {
  SavedState state;
  if (!json.at("answer").is_null()) state.answer = answer_from(json.at("answer"), board);
  state.catalog.expanded = json.at("expanded");
  for (const Json& level : json.at("levels")) state.catalog.levels.push_back(pieces_from(level));
  for (const Json& runs : json.at("pending")) {
    std::vector<Pieces>& list = state.catalog.pending.emplace_back();
    for (const Json& run : runs) list.push_back(pieces_from(run));
  }
  return state;
}

}  // namespace cycles::detail
