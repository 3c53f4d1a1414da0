// What every command that takes a board starts with.
#pragma once

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cycles/load.hpp"

namespace cycles::cli {

/// Notes can warn of a wrong board, so --quiet does not hide them.
void print_notes(const std::vector<std::string>& notes);

/// Prints the notes of the layout too.
Layout noted_layout(const Board& board);

/// How to draw, with the format from --to or else from the ending of the output's name.
DrawOptions picture_for(const Arguments& arguments);

/// From now on, Ctrl-C and the signals of a scheduler ask work with these options to stop.
Options stopped_by_signals(Options options);

/// The options of the command line, wired to the log and, with a workdir, to the signals.
class LiveOptions {
 public:
  explicit LiveOptions(const Arguments& arguments);

  /// Plays --moves and prints the board's notes. A store becomes the one to answer from.
  Position start(Loaded loaded);

  Options options;

 private:
  const Arguments& arguments_;
  ProgressMeter meter_;
};

/// Calls `work` on each board of the command line. It goes on past a bad one, and at the end throws
/// Reported with the code of the first.
void for_each_board(const Arguments& arguments,
                    const std::function<void(const Position&, const Options&)>& work);

/// Writes to standard output at once, so that a pipe sees each result as it comes.
void print(std::string_view text);

}  // namespace cycles::cli
