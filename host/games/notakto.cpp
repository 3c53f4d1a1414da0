#include "games/notakto.hpp"

#include "base/message.hpp"
#include "games/reading.hpp"
#include "games/solve_match.hpp"

namespace cycles::detail::games {
namespace {

constexpr u32 kMostRows = 8;
/// Each empty square more doubles the work. With these it is a few gigabytes.
constexpr u32 kMostEmpty = 30;

u64 square_at(u32 row, u32 column) { return u64{1} << (8 * row + column); }

/// The rows of a picture, or of the empty board that `4` or `4x4` stands for.
std::vector<std::string> read_rows(std::string_view input) {
  if (input[0] >= '0' && input[0] <= '9') {
    const std::vector<std::string_view> sides = split_at(input, "xX");
    if (sides.size() > 2 || sides.front() != sides.back())
      throw InputError(detail::quoted(input) + " is no square board; give a size such as 4 or 4x4");
    const u32 size = read_count(sides[0], "the size", kMostRows);
    if (size == 0) throw InputError("the size is at least 1");
    return {size, std::string(size, '.')};
  }
  std::vector<std::string> rows;
  for (const std::string_view row : words_of(input, "/")) rows.emplace_back(row);
  if (rows.empty()) throw InputError("the board has no row");
  return rows;
}

u64 empty_squares(const std::vector<std::string>& rows) {
  u64 empty = 0;
  for (u32 row = 0; row < rows.size(); ++row) {
    const std::string& text = rows[row];
    if (text.find_first_not_of(".Xx") != std::string::npos)
      throw InputError(
          fmt::format("row {}, {}: a square is X or a dot", row + 1, detail::quoted(text)));
    if (text.size() != rows.size()) {
      throw InputError(fmt::format("row {} has {}, but the board has {} and must be square",
                                   row + 1, counted(text.size(), "square"),
                                   counted(rows.size(), "row")));
    }
    if (rows.size() > kMostRows)
      throw LimitError(fmt::format("a board has at most {} rows", kMostRows));
    for (u32 column = 0; column < text.size(); ++column)
      empty |= text[column] == '.' ? square_at(row, column) : 0;
  }
  return empty;
}

void add_lines(Match<Notakto>& match) {
  const u32 size = match.rules.rows;
  const auto add = [&](const std::string& name, auto square) {
    u64& line = match.table.emplace_back(0);
    for (u32 i = 0; i < size; ++i) line |= square(i);
    if ((line & match.start) == 0) throw InputError(name + " is complete, so the game is over");
  };
  for (u32 at = 0; at < size; ++at) {
    add(fmt::format("row {}", at + 1), [&](u32 i) { return square_at(at, i); });
    add(fmt::format("column {}", at + 1), [&](u32 i) { return square_at(i, at); });
  }
  add("the falling diagonal", [&](u32 i) { return square_at(i, i); });
  add("the rising diagonal", [&](u32 i) { return square_at(i, size - 1 - i); });
}

}  // namespace

GameResult solve_notakto(const GameRequest& request, Context& context) {
  const std::vector<std::string> rows = read_rows(request.input);
  Match<Notakto> match;
  match.start = empty_squares(rows);
  match.rules.rows = static_cast<u32>(rows.size());
  add_lines(match);
  if (count_bits(match.start) > kMostEmpty && !context.options.force) {
    throw LimitError(message("{} squares are empty, and more than {} need `force`",
                             count_bits(match.start), kMostEmpty));
  }
  GameRequest asked = request;
  asked.play = request.play.value_or(Play::misere);
  return solve_match(match, asked, context, [](u64 square) {
    return fmt::format("{},{}", lowest_index(square) / 8 + 1, lowest_index(square) % 8 + 1);
  });
}

}  // namespace cycles::detail::games
