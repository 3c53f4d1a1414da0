#include "survey/letter_table.hpp"

#include <algorithm>
#include <numeric>

#include "base/message.hpp"
#include "cycles/errors.hpp"
#include "survey/typed_row.hpp"

namespace cycles::detail {

LetterTable::LetterTable(const Json& job)
    : letters_(job.at("letters")),
      rules_(job.at("rules")),
      setting_("under " + rules_ + " rules"),
      has_nimbers_(job.at("winner_only") == false) {
  if (const std::string rogue = job.value("rogue", ""); !rogue.empty())
    setting_ += ", with rogue edges at " + rogue;
  for (const Json& fold : job.value("folds", Json::array()))
    setting_ += ", folded at " + fold.get<std::string>();
  if (job.contains("moves")) setting_ += ", after " + job["moves"].get<std::string>();
}

std::string LetterTable::caption() const {
  return (has_nimbers_ ? "Nimbers " : "Winners ") + setting_;
}

void LetterTable::add(const Json& row) {
  const Json& letters = row.at("letters");
  if (row.contains("spec") || letters.size() != letters_.size()) {
    is_mixed_ = true;
    return;
  }
  for (const char letter : letters_) places_.push_back(letters.at(std::string{letter}));
  LetterEntry& entry = entries_.emplace_back();
  entry.status = status_of(row);
  if (entry.status != RowStatus::solved) return;
  entry.winner = row.at("winner") == "first" ? Player::first : Player::second;
  entry.breaks_parity = row.at("breaks_parity") == true;
  if (const Json& nimber = row.at("nimber"); !nimber.is_null())
    entry.nimber = nimber.get<unsigned>();
}

void LetterTable::require_one_family() const {
  const std::vector<std::size_t> rows = rows_along(0);
  const auto same = [&](std::size_t a, std::size_t b) {
    return std::ranges::equal(place(a), place(b));
  };
  if (is_mixed_ || std::ranges::adjacent_find(rows, same) != rows.end())
    throw InputError(message(
        "`periods` and `heat_map` need one family, and one board for each choice of its letters"));
}

std::vector<std::int64_t> LetterTable::values_of(std::size_t letter) const {
  std::vector<std::int64_t> values;
  values.reserve(size());
  for (std::size_t row = 0; row < size(); ++row) values.push_back(place(row)[letter]);
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

std::vector<std::size_t> LetterTable::rows_along(std::size_t letter) const {
  std::vector<std::size_t> rows(size());
  std::iota(rows.begin(), rows.end(), std::size_t{0});
  std::ranges::sort(rows, [&](std::size_t a, std::size_t b) {
    const auto left = place(a);
    const auto right = place(b);
    for (std::size_t i = 0; i < left.size(); ++i) {
      if (i != letter && left[i] != right[i]) return left[i] < right[i];
    }
    return left[letter] < right[letter];
  });
  return rows;
}

}  // namespace cycles::detail
