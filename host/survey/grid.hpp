// A table of two letters, with the first down the page and the second across.
#pragma once

#include "survey/letter_table.hpp"

namespace cycles::detail {

/// As text, CSV or LaTeX.
std::string grid_of(const LetterTable& table, TableFormat format, const TableView& view);

/// What stands in the place of the values of a row that was not solved.
std::string failure_text(RowStatus status);

}  // namespace cycles::detail
