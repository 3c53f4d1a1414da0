#include "survey/grid.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/text_table.hpp"

namespace cycles::detail {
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
std::vector<TableRow> grid_rows(const LetterTable& table, bool plain) {
  const std::vector<std::int64_t> across = table.values_of(1);
  std::vector<TableRow> rows{{""}};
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
  std::vector<TableRow> rows = grid_rows(table, view.plain);
  const std::string down = table.letters().substr(0, 1);
  const std::string across = table.letters().substr(1, 1);
  std::string text;
  if (format == TableFormat::latex) {
    text = fmt::format("{}${} \\backslash {}${}{}", tex_begin(rows[0].size()), tex_escaped(down),
                       tex_escaped(across), tex_line(rows[0]), kTexRule);
    for (const TableRow& row : std::span(rows).subspan(1)) text += tex_line(row);
    // With no width of its own, the caption does not stretch the last column.
    return fmt::format("{}{}\\multicolumn{{{}}}{{l}}{{\\rlap{{{}}}}}\n\\end{{tabular}}\n", text,
                       kTexRule, rows[0].size(), tex_escaped(table.caption()));
  }
  rows[0][0] = down + '\\' + across;
  if (format == TableFormat::text) return aligned(rows) + printable(table.caption()) + '\n';
  rows[0][0] += ": " + table.caption();
  for (const TableRow& row : rows) text += csv_line(row);
  return text;
}

}  // namespace cycles::detail
