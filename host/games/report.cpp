#include "games/report.hpp"

namespace cycles::detail::games {
namespace {

std::string side_title(const Json& row, Side side) {
  if (row.at("game") == "crossing") return side == Side::left ? "Knotter" : "Unknotter";
  return side == Side::left ? "Left" : "Right";
}

std::string moves_or_none(const Json& moves) { return moves.empty() ? "none" : plain_text(moves); }

std::string outcome_text(const Json& row) {
  const std::string outcome = row.at("outcome");
  if (outcome == "N") return "N, the player to move wins";
  if (outcome == "P") return "P, the player to move loses";
  return fmt::format("{}, {} wins whoever starts", outcome,
                     side_title(row, outcome == "L" ? Side::left : Side::right));
}

std::string report_line(std::string_view title, const std::string& text) {
  return text.empty() ? "" : fmt::format("{:<20}{}\n", title, text);
}

std::string matrix_lines(std::string_view title, const Json& matrix) {
  std::size_t width = 0;
  for (const Json& row : matrix) {
    for (const Json& entry : row) width = std::max(width, plain_text(entry).size());
  }
  std::string text;
  for (const Json& row : matrix) {
    std::string line;
    for (const Json& entry : row)
      line += fmt::format("{:>{}}", plain_text(entry), width + (line.empty() ? 0 : 2));
    text += report_line(std::exchange(title, {}), line);
  }
  return text;
}

std::string matrix_report(const Json& row) {
  std::string text = matrix_lines("Colin pays Rose", row.at("matrix"));
  std::string_view title = "Dominance";
  for (const Json& step : row.at("dominance")) {
    text += report_line(
        std::exchange(title, {}),
        fmt::format("{0} {1} is {2} dominated by {0} {3}", plain_text(step.at("kind")),
                    plain_text(step.at("removed")),
                    step.at("strict") == true ? "strictly" : "weakly", plain_text(step.at("by"))));
  }
  text += row.at("dominance").empty() ? report_line(title, "none")
                                      : matrix_lines("That leaves", row.at("reduced"));
  return text + report_line("Value", row.at("value")) +
         report_line("Rose's rows", plain_text(row.at("rose"))) +
         report_line("Colin's columns", plain_text(row.at("colin"))) +
         report_line("Other optimal play", row.at("unique") == true ? "none" : "exists");
}

}  // namespace

Json result_json(const GameRequest& request, const GameResult& result) {
  Json json{{"rules", result.play ? Json(name_of(*result.play)) : Json()},
            {"two_sided", result.two_sided},
            {"outcome", name_of(result.outcome())},
            {"nimber", result.nimber},
            {"number", result.number}};
  if (request.first) {
    const bool left_wins = result.opening(*request.first).wins == (request.first == Side::left);
    json["first"] = name_of(*request.first);
    json["winner"] = name_of(left_wins ? Side::left : Side::right);
  }
  const auto add_moves = [&](const std::string& prefix, const Opening& opening) {
    json[prefix + "moves"] = opening.moves;
    json[prefix + "winning_moves"] = opening.winning_moves;
  };
  if (request.first || !result.two_sided)
    add_moves("", result.opening(request.first.value_or(Side::left)));
  if (result.two_sided) {
    add_moves("left_", result.left);
    add_moves("right_", result.right);
  }
  if (result.determinant) {
    json["determinant"] = *result.determinant;
    json["unknot_resolutions"] = result.unknot_resolutions;
  }
  json["backend"] = name_of(result.run.backend);
  json["states"] = result.run.states;
  json["seconds"] = to_microseconds(result.run.forward_seconds + result.run.backward_seconds);
  json["notes"] = result.notes;
  return json;
}

Json result_json(const MatrixResult& result) {
  Json steps = Json::array();
  for (const DominanceStep& step : result.dominance) {
    steps.push_back({{"kind", step.row ? "row" : "column"},
                     {"removed", step.removed},
                     {"by", step.by},
                     {"strict", step.strict}});
  }
  return {{"outcome", nullptr},    {"value", result.value},    {"rose", result.rose},
          {"colin", result.colin}, {"unique", result.unique},  {"matrix", result.matrix},
          {"dominance", steps},    {"reduced", result.reduced}};
}

std::string winning_moves_text(const Json& row) {
  if (row.contains("winning_moves")) return moves_or_none(row.at("winning_moves"));
  return fmt::format("{}: {}; {}: {}", side_title(row, Side::left),
                     moves_or_none(row.at("left_winning_moves")), side_title(row, Side::right),
                     moves_or_none(row.at("right_winning_moves")));
}

std::string report_text(const Json& row) {
  if (row.contains("matrix")) return matrix_report(row);
  const auto field = [&](const char* key) { return plain_text(row.value(key, Json())); };
  const auto side_at = [&](const char* key) {
    return side_title(row, row.at(key) == "left" ? Side::left : Side::right);
  };
  std::string text =
      report_line("Game", field("game") + ' ' + printable(field("input"))) +
      report_line("Play", field("rules")) + report_line("Outcome", outcome_text(row)) +
      report_line("Nimber", field("nimber")) + report_line("Number", field("number"));
  if (row.contains("first"))
    text += report_line("Winner",
                        fmt::format("{}, when {} starts", side_at("winner"), side_at("first")));
  return text + report_line("Winning moves", winning_moves_text(row)) +
         report_line("Determinant", field("determinant")) +
         report_line("Unknot resolutions", field("unknot_resolutions"));
}

}  // namespace cycles::detail::games
