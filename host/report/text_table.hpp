// Rows of values, written as aligned text, CSV or LaTeX. Whatever a cell holds stays text.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cycles::detail {

using TableRow = std::vector<std::string>;

/// Columns whose cells below the first row all start like numbers are set flush right.
std::string aligned(std::span<const TableRow> rows);

/// A cell that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_line(std::span<const std::string> cells);

/// A tabular is its beginning, a row of titles, a rule, its rows and its end.
std::string tex_begin(std::size_t columns);
inline constexpr std::string_view kTexRule = "\\hline\n";
inline constexpr std::string_view kTexEnd = "\\hline\n\\end{tabular}\n";
/// A row of a tabular.
std::string tex_line(std::span<const std::string> cells);

}  // namespace cycles::detail
