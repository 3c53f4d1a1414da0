// A table as a picture, with a coloured square for each row.
#pragma once

#include "survey/letter_table.hpp"

namespace cycles::detail {

/// The table has two or three letters. The last runs across, the one before it down, and a third
/// has a panel for each of its values.
std::string heat_map_of(const LetterTable& table, const TableView& view);

}  // namespace cycles::detail
