#include "survey/letter_table.hpp"

#include <algorithm>
#include <numeric>

#include "base/message.hpp"
#include "report/rows.hpp"

namespace cycles::detail {

LetterTable::LetterTable(const Job& job)
    : letters_(job.letters),
      rules_(name_of(job.rules)),
      setting_("under " + rules_ + " rules"),
      has_nimbers_(!job.winner_only),
      is_plain_(job.rules != Rules::misere && job.rogue.empty() && job.folds.empty() &&
                job.moves.empty() && job.record.value("outer", "").empty()) {
  if (!job.rogue.empty()) setting_ += ", with rogue edges at " + job.rogue;
  for (const std::string& fold : job.folds) setting_ += ", folded at " + fold;
  if (!job.moves.empty()) setting_ += ", after " + job.moves;
}

std::string LetterTable::caption() const {
  return (has_nimbers_ ? "Nimbers " : "Winners ") + setting_;
}

void LetterTable::add(const Row& row) {
  is_mixed_ = is_mixed_ || row.spec > 0 || row.letters.size() != letters_.size();
  if (is_mixed_) return;
  for (const char letter : letters_) places_.push_back(row.letters.at(letter));
  entries_.push_back({row.status, row.winner, row.breaks_parity == true, row.nimber, row.board});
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

namespace {

std::string marked_entry(const LetterEntry& entry) {
  if (!entry.winner) return failure_text(entry.status);
  return (entry.nimber ? std::to_string(*entry.nimber) : std::string(name_of(*entry.winner))) +
         (entry.breaks_parity ? "!" : "");
}

std::string plain_entry(const LetterEntry& entry, bool as_nimber) {
  if (as_nimber) return entry.nimber ? std::to_string(*entry.nimber) : "";
  return !entry.winner ? "" : entry.winner == Player::first ? "1" : "2";
}

/// The corner is left empty.
std::vector<Fields> grid_rows(const LetterTable& table, bool plain) {
  const std::vector<std::int64_t> across = table.values_of(1);
  std::vector<Fields> rows{{""}};
  for (const std::int64_t value : across) rows[0].push_back(std::to_string(value));
  for (const std::size_t row : table.rows_along(1)) {
    const std::string down = std::to_string(table.place(row)[0]);
    if (rows.back()[0] != down) rows.emplace_back(across.size() + 1)[0] = down;
    const auto column = std::ranges::lower_bound(across, table.place(row)[1]) - across.begin();
    rows.back()[static_cast<std::size_t>(column) + 1] =
        plain ? plain_entry(table.entry(row), table.has_nimbers()) : marked_entry(table.entry(row));
  }
  return rows;
}

}  // namespace

std::string failure_text(RowStatus status) {
  return status == RowStatus::invalid ? "no board" : "too large";
}

std::string grid_of(const LetterTable& table, TableFormat format, const TableView& view) {
  std::vector<Fields> rows = grid_rows(table, view.plain);
  const std::string down = table.letters().substr(0, 1);
  const std::string across = table.letters().substr(1, 1);
  if (format == TableFormat::latex) {
    std::string text = whole_table(format, rows);
    text.insert(text.find(" & "),
                fmt::format("${} \\backslash {}$", tex_escaped(down), tex_escaped(across)));
    // With no width of its own, the caption does not stretch the last column.
    return text.insert(text.rfind("\\end"),
                       fmt::format("\\multicolumn{{{}}}{{l}}{{\\rlap{{{}}}}}\n", rows[0].size(),
                                   tex_escaped(table.caption())));
  }
  const bool csv = format == TableFormat::csv;
  rows[0][0] = down + '\\' + across + (csv ? ": " + table.caption() : "");
  return whole_table(format, rows) + (csv ? "" : printable(table.caption()) + '\n');
}

}  // namespace cycles::detail
