#include "saving/records.hpp"

#include "board/position_json.hpp"
#include "cycles/notation.hpp"
#include "saving/disk/run_folder.hpp"
#include "solve/planner.hpp"

namespace cycles {
CYCLES_JSON_FIELDS(RunReport, method, backend, retrograde, rules, key_bits, symmetries, inner_edges,
                   value_bytes, states, bands, heaps, sections)
namespace detail {
CYCLES_JSON_FIELDS(Cost, states, core_seconds, bytes, thread_bytes, disk_bytes, band_bytes,
                   store_bytes, device_bytes, bus_bytes)

/// A new way to find a state's key, or a bit of its value, takes a new canonical form.
constexpr unsigned kNewestForm = 3;

Json answer_json(const Answer& answer, const Board& board) {
  Json json{{"value", answer.root.value},
            {"exact", answer.root.exact},
            {"after", Json::array()},
            {"digests", Json::array()}};
  json.update(answer.run);
  for (const auto& [move, bound] : answer.children)
    json["after"].push_back(Json::array({format_move(board, move), bound.value, bound.exact}));
  for (const LevelDigest& level : answer.run.digests)
    json["digests"].push_back(Json::array({level.states, hex(level.hash)}));
  return json;
}

Answer answer_from_json(const Json& json, const Board& board) {
  Answer answer{{json.at("value"), json.at("exact")}, {}, json};
  for (const Json& after : json.at("after")) {
    answer.children.emplace_back(parse_move(board, after.at(0).get<std::string>()),
                                 Bound{after.at(1), after.at(2)});
  }
  for (const Json& level : json.at("digests"))
    answer.run.digests.push_back({level.at(0), word_from(level.at(1))});
  answer.run.recalled = true;
  return answer;
}

Json plan_json(const Position& root, Rules rules, const Position& start, const Plan& plan) {
  Json json{{"canonical_form", 1},
            {"board", drawn_position_json(root)},
            {"rules", rules},
            {"start", moves_json(root.board(), start.played())},
            {"rules_played", plan.question.rules},
            {"planes", plan.question.cap},
            {"keep", plan.retention.all_values},
            {"digests", plan.retention.digests},
            {"piece_states", plan.retention.piece_states},
            {"predicted", plan.cost},
            {"layout", {{"method", plan.method}}}};
  plan.write(json, root.board());
  return json;
}

SavedPlan plan_from_json(const Json& json, const std::string& folder) {
  if (const unsigned form = json.at("canonical_form"); form > kNewestForm) {
    throw InputError(
        fmt::format("{}: its keys are in canonical form {}, and cycles {} knows forms up to {}; "
                    "use a newer cycles",
                    printable(folder), form, version(), kNewestForm));
  }
  const Position empty(marked_board_from_json(json.at("board")).board);
  const auto after = [&](const Json& moves) {
    Position position = empty;
    for (const Json& move : moves)
      position.play(parse_move(empty.board(), move.get<std::string>()));
    return position;
  };
  const Question question{json.at("rules_played"), json.at("planes")};
  SavedPlan saved{after(json.at("board").at("played")),
                  json.at("rules"),
                  after(json.at("start")),
                  question,
                  {json.at("piece_states"), json.at("keep"), json.at("digests")},
                  restore_plan(json.at("layout").at("method"), json, question, empty.board())};
  if (saved.plan) {
    saved.plan->retention = saved.retention;
    json.at("predicted").get_to(saved.plan->cost);
    // Earlier versions recorded the size of a store as its disk.
    saved.plan->cost.store_bytes =
        json["predicted"].value("store_bytes", saved.plan->cost.disk_bytes);
  }
  return saved;
}

}  // namespace detail
}  // namespace cycles
