// The library in a few lines:  who_wins BOARD [MOVES]
#include <iostream>

#include "cycles/analysis.hpp"
#include "cycles/draw.hpp"
#include "cycles/load.hpp"
#include "cycles/notation.hpp"
#include "cycles/strategy.hpp"

int main(int argc, char** argv) try {
  const cycles::Position start =
      cycles::load_board(argc > 1 ? argv[1] : "two-story-house").position;
  const cycles::Position position = cycles::play_moves(start, argc > 2 ? argv[2] : "");
  const cycles::Board& board = position.board();

  const cycles::Analysis analysis = cycles::analyze(position, {});
  std::cout << "The " << name_of(analysis.result.winner) << " player wins, for example by "
            << format_moves(board, analysis.best_play) << '\n';

  const cycles::Strategy strategy = cycles::find_strategy(position);
  std::cout << "A strategy of " << strategy.replies.size() << " replies holds in "
            << verify_strategy(strategy) << " positions\n";

  std::cout << draw(position, lay_out(board), {.picture = cycles::Picture::tikz});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
