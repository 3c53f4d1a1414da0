// Which columns of a table hold the ends of its edges.
#pragma once

#include <array>
#include <span>

#include "io/read/rows.hpp"

namespace cycles::detail {

using Columns = std::array<std::size_t, 2>;

/// The columns that were asked for, by name or by number, or else those that a header names as the
/// ends. Takes the header, and the title above it, off the rows. Throws InputError.
std::optional<Columns> take_header(const Source& source, std::vector<Row>& rows,
                                   std::span<const std::string> asked);

/// Whether the column rises by one from each row to the next, as the numbers of rows do.
bool counts_up(std::span<const Row> rows, std::size_t column);

/// Finds the two columns that share the most names, and writes them as LoadOptions::columns takes
/// them. The rows must all be of one width.
std::string likely_columns(const std::vector<Row>& rows);

}  // namespace cycles::detail
