#include "cli/session.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <system_error>

#include "base/message.hpp"
#include "base/text.hpp"
#include "cycles/errors.hpp"
#include "cycles/notation.hpp"

namespace cycles::cli {
namespace {

std::atomic<bool> stop_requested = false;

void catch_signals() {
  struct sigaction action{};
  action.sa_handler = [](int) { stop_requested = true; };
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGTERM, SIGINT, SIGUSR1}) sigaction(signal, &action, nullptr);
}

}  // namespace

Options stopped_by_signals(Options options) {
  catch_signals();
  options.stop = &stop_requested;
  return options;
}

void print_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) log_line("note", note);
}

Layout noted_layout(const Board& board) {
  Layout layout = lay_out(board);
  print_notes(layout.notes);
  return layout;
}

DrawOptions picture_for(const Arguments& arguments) {
  DrawOptions how = arguments.draw;
  const std::string ending =
      detail::lower_case(std::filesystem::path(arguments.output).extension().string());
  if (!arguments.picture && (ending == ".png" || ending == ".pdf"))
    throw InputError("pictures are SVG or TikZ; convert the SVG for " + ending);
  const bool is_tex = ending == ".tex" || ending == ".tikz" || how.standalone;
  how.picture = arguments.picture.value_or(is_tex             ? Picture::tikz
                                           : ending == ".dot" ? Picture::dot
                                                              : Picture::svg);
  return how;
}

LiveOptions::LiveOptions(const Arguments& arguments)
    : options(arguments.options), arguments_(arguments) {
  if (!arguments.quiet) options.on_progress = [this](const Progress& now) { meter_.update(now); };
  options.on_note = [](const std::string& note) { log_line("note", note); };
  if (!options.workdir.empty()) options = stopped_by_signals(options);
}

void print(std::string_view text) {
  draw_bar({});
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "standard output");
  }
}

void for_each_board(const Arguments& arguments,
                    const std::function<void(const Position&, const Options&)>& work) {
  BoardStream stream(arguments.board, arguments.reading);
  std::optional<ExitCode> first_error;
  std::size_t count = 0;
  std::set<std::string> noted;
  for (;; ++count) {
    std::string label;
    const auto fail = [&](ExitCode code, const char* message) {
      log_line("error", label + message);
      first_error = first_error.value_or(code);
    };
    try {
      std::optional<Loaded> loaded = stream.next();
      if (!loaded) break;
      if (count > 0) label = detail::printable(loaded->position.board().name()) + ": ";
      // In a stream, the same note about each board would bury the errors.
      const auto news_in = [](const std::string& note) {
        return note.substr(note.rfind(": ") + 1);
      };
      std::erase_if(loaded->notes,
                    [&](const std::string& note) { return noted.contains(news_in(note)); });
      for (const std::string& note : loaded->notes) {
        if (noted.size() < 100) noted.insert(news_in(note));
      }
      LiveOptions live(arguments);
      const Position position = live.start(std::move(*loaded));
      work(position, live.options);
    } catch (const InputError& error) {
      fail(kBadInput, error.what());
    } catch (const LimitError& error) {
      fail(kOverLimit, error.what());
    }
  }
  if (first_error) throw Reported(*first_error);
  if (count == 0)
    throw InputError(detail::printable(arguments.board) + ": there is no board in it");
}

Position LiveOptions::start(Loaded loaded) {
  options.rules = settle_rules(loaded, arguments_.rules);
  print_notes(loaded.notes);
  if (loaded.store) {
    options.store = loaded.store->path;
    if (loaded.store->winner_only && options.rules == loaded.store->rules &&
        !std::exchange(options.winner_only, true)) {
      log_line("note", "the store was made with --winner, so it gives no nimber");
    }
  }
  const std::string moves = fmt::to_string(fmt::join(arguments_.moves, " "));
  return detail::at_place("--moves", [&] { return play_moves(std::move(loaded.position), moves); });
}

}  // namespace cycles::cli
