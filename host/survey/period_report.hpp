// The periods of a table. A "line" is the rows in which one letter varies and the others stay.
#pragma once

#include "survey/letter_table.hpp"

namespace cycles::detail {

/// CSV and JSON have every line. Text and LaTeX count like lines together if there are many.
std::string period_report(const LetterTable& table, TableFormat format);

}  // namespace cycles::detail
