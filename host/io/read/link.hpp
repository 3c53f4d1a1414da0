// A position as the fragment of a web address, which the page opens and which can be mailed:
//
//     #board=grid:2x3&moves=a1:a2,b1:b2&rules=misere&end
//
// docs/formats.md lists the keys. The last word shows that no mail program has cut the link short.
#pragma once

#include "io/read/raw_board.hpp"

namespace cycles::detail {

class Source;

/// Whether the text starts with a link, or with a whole address that has one.
bool is_link(std::string_view text);
/// Reads the next link, which may be broken over several lines.
std::optional<RawBoard> read_link(Source& source);
/// The built-in board or the member of a family with that name. It never opens a file, since a
/// link may come from anyone. Throws InputError.
Board stock_board(std::string_view name);

}  // namespace cycles::detail
