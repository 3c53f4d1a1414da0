#include "games/notakto.hpp"

#include <cmath>

#include "base/message.hpp"
#include "games/reading.hpp"
#include "games/solve_match.hpp"

namespace cycles::detail::games {
namespace {

constexpr u32 kMostRows = 8;
/// Each further empty square doubles the work. This many squares need a few gigabytes.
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

struct NamedLine {
  std::string name;
  u64 squares = 0;
};

std::vector<NamedLine> lines_of_board(u32 size) {
  std::vector<NamedLine> lines;
  const auto add = [&](std::string name, auto square) {
    lines.push_back({std::move(name)});
    for (u32 i = 0; i < size; ++i) lines.back().squares |= square(i);
  };
  for (u32 at = 0; at < size; ++at) {
    add(fmt::format("row {}", at + 1), [&](u32 i) { return square_at(at, i); });
    add(fmt::format("column {}", at + 1), [&](u32 i) { return square_at(i, at); });
  }
  add("the falling diagonal", [&](u32 i) { return square_at(i, i); });
  add("the rising diagonal", [&](u32 i) { return square_at(i, size - 1 - i); });
  return lines;
}

/// Moves squares from rows that are `from` bits apart to rows that are `to` bits apart.
u64 respaced(u64 squares, u32 from, u32 to) {
  u64 moved = 0;
  for_each_bit(squares, [&](u64 square) {
    moved |= u64{1} << (lowest_index(square) / from * to + lowest_index(square) % from);
  });
  return moved;
}

Match<Notakto> one_board(const std::vector<std::string>& rows) {
  Match<Notakto> match;
  match.start = empty_squares(rows);
  match.rules.rows = static_cast<u32>(rows.size());
  for (const auto& [name, squares] : lines_of_board(match.rules.rows)) {
    if ((squares & match.start) == 0) throw InputError(name + " is complete, so the game is over");
    match.table.push_back(squares);
  }
  return match;
}

void add_one_of_several(Match<Notakto>& match, u32 board, std::string_view input) {
  constexpr u32 kMostRowsOfSeveral = 4;
  Notakto& rules = match.rules;
  if (input.empty()) throw InputError("it is missing");
  const std::vector<std::string> rows = read_rows(input);
  const u64 empty = empty_squares(rows);
  if (board > 0 && rows.size() != rules.rows) throw InputError("all boards must have one size");
  rules.rows = static_cast<u32>(rows.size());
  if (rules.rows > kMostRowsOfSeveral || rules.boards * rules.board_bits() > kKeyBits<u64>)
    throw LimitError("several boards have at most 4 rows each, and 64 squares in all");
  const auto is_complete = [&](const NamedLine& line) { return (line.squares & empty) == 0; };
  if (std::ranges::none_of(lines_of_board(rules.rows), is_complete))
    match.start |= respaced(empty, kMostRows, rules.rows) << board * rules.board_bits();
}

Match<Notakto> several_boards(std::span<const std::string_view> inputs) {
  Match<Notakto> match;
  Notakto& rules = match.rules;
  rules.boards = static_cast<u32>(inputs.size());
  for (u32 board = 0; board < rules.boards; ++board) {
    at_place(fmt::format("board {}", board + 1),
             [&] { add_one_of_several(match, board, inputs[board]); });
  }
  if (match.start == 0) throw InputError("every board has a complete line, so the game is over");
  for (const NamedLine& line : lines_of_board(rules.rows))
    match.table.push_back(respaced(line.squares, kMostRows, rules.rows));
  for (u64 squares = 0; squares <= rules.squares_of(0); ++squares) {
    const u64 least = rules.least_image(respaced(squares, rules.rows, kMostRows));
    match.table.push_back(respaced(least, kMostRows, rules.rows));
  }
  return match;
}

/// The empty squares of a single board with about as many positions. Each further board has eight
/// symmetries, and can change places with the others.
double weight_of(const Match<Notakto>& match) {
  double squares = count_bits(match.start);
  for (u32 board = 2; board <= match.rules.boards; ++board) squares -= 3 + std::log2(board);
  return squares;
}

}  // namespace

GameResult solve_notakto(const GameRequest& request, Context& context) {
  const std::vector<std::string_view> inputs = split_at(request.input, ",");
  const Match<Notakto> match =
      inputs.size() == 1 ? one_board(read_rows(request.input)) : several_boards(inputs);
  if (weight_of(match) > kMostEmpty && !context.options.force) {
    throw LimitError(inputs.size() == 1
                         ? message("{} squares are empty, and more than {} need `force`",
                                   count_bits(match.start), kMostEmpty)
                         : message("so many boards need `force`, and may take gigabytes"));
  }
  GameRequest asked = request;
  asked.play = request.play.value_or(Play::misere);
  return solve_match(match, asked, context, [&rules = match.rules](u64 square) {
    const u32 at = lowest_index(square);
    if (rules.boards == 1) return fmt::format("{},{}", at / kMostRows + 1, at % kMostRows + 1);
    return fmt::format("{}:{},{}", at / rules.board_bits() + 1, at / rules.rows % rules.rows + 1,
                       at % rules.rows + 1);
  });
}

}  // namespace cycles::detail::games
