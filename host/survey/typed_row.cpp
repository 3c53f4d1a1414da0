#include "survey/typed_row.hpp"

#include "board/position_json.hpp"
#include "cycles/notation.hpp"

namespace cycles::detail {
namespace {

template <class T>
std::optional<T> optional_at(const Json& row, const char* key) {
  const Json value = row.value(key, Json());
  return value.is_null() ? std::nullopt : std::optional(value.get<T>());
}

}  // namespace

RowStatus status_of(const Json& row) {
  const auto& names = kNames<RowStatus>;
  const auto* const found = std::ranges::find(names, row.at("status").get<std::string>());
  return found == names.end() ? RowStatus::invalid : static_cast<RowStatus>(found - names.begin());
}

SurveyRow typed_row(const Json& row) {
  SurveyRow typed;
  typed.board = row.at("board");
  typed.status = status_of(row);
  typed.rules = rules_from_json(row).value_or(Rules::standard);
  typed.reason = row.value("reason", "");
  if (row.contains("edge_list")) typed.position = position_from_json(row);
  if (const auto winner = optional_at<std::string>(row, "winner")) {
    typed.winner = *winner == name_of(Player::first) ? Player::first : Player::second;
  }
  typed.nimber = optional_at<unsigned>(row, "nimber");
  typed.breaks_parity = optional_at<bool>(row, "breaks_parity");
  const Json letters = row.value("letters", Json::object());
  for (const auto& [letter, value] : letters.items()) typed.letters[letter.at(0)] = value;
  for (const Json& move : row.value("winning_moves", Json::array())) {
    typed.winning_moves.push_back(parse_move(typed.position->board(), move.get<std::string>()));
  }
  typed.rogue = row.value("rogue", "");
  typed.no_death_nimber = optional_at<unsigned>(row, "no_death_nimber");
  typed.brainless = optional_at<bool>(row, "brainless");
  if (const Json proof = row.value("proof", Json()); !proof.is_null())
    typed.proved_winner =
        proof.at("winner") == name_of(Player::first) ? Player::first : Player::second;
  return typed;
}

}  // namespace cycles::detail
