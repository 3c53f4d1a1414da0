#include "report/text_table.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace cycles::detail {
namespace {

std::size_t characters(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; }));
}

std::string csv_cell(const std::string& given) {
  // CSV can hold tabs and line breaks.
  const bool is_safe = std::ranges::all_of(split_at(given, "\t\r\n"), is_printable);
  std::string text = is_safe ? given : printable(given);
  constexpr std::string_view kFormulaStarts = "=+-@\t\r";
  const bool formula = !text.empty() && kFormulaStarts.find(text[0]) != std::string_view::npos;
  if (!formula && text.find_first_of(",;\"\r\n") == std::string::npos) return text;
  std::string cell = formula ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

std::string aligned(std::span<const TableRow> rows) {
  std::vector<std::size_t> widths;
  std::vector<bool> is_text;
  for (const TableRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    is_text.resize(widths.size());
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], characters(printable(row[i])));
      const bool number = row[i].empty() || row[i] == "-" ||
                          std::isdigit(static_cast<unsigned char>(row[i][0])) != 0;
      if (&row != rows.data() && !number) is_text[i] = true;
    }
  }
  std::string text;
  for (const TableRow& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = printable(row[i]);
      const std::string padding(widths[i] - characters(cell), ' ');
      line += (is_text[i] ? cell + padding : padding + cell) + "  ";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string csv_line(std::span<const std::string> cells) {
  std::string line;
  for (const std::string& cell : cells) line += (&cell == cells.data() ? "" : ",") + csv_cell(cell);
  return line + '\n';
}

std::string tex_begin(std::size_t columns) {
  return "\\begin{tabular}{" + std::string(columns, 'l') + "}\n" + std::string(kTexRule);
}

std::string tex_line(std::span<const std::string> cells) {
  // In braces, a [ or * that starts a row is no argument of the \\ before it.
  std::string line;
  for (const std::string& cell : cells) {
    const std::string text = tex_escaped(cell);
    line += &cell != cells.data()           ? " & " + text
            : text.find_first_of("[*") == 0 ? '{' + text + '}'
                                            : text;
  }
  return line + " \\\\\n";
}

}  // namespace cycles::detail
