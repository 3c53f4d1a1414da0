#include "cli/session.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <csignal>

#include "cli/log.hpp"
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
  // A limit on the size of files then fails a write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace

void print_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) log_line("note", note);
}

LiveOptions::LiveOptions(const Arguments& arguments)
    : options(arguments.options), arguments_(arguments) {
  if (!arguments.quiet) options.on_progress = [this](const Progress& now) { meter_.update(now); };
  options.on_note = [](const std::string& note) { log_line("note", note); };
}

Position LiveOptions::start(Loaded loaded) {
  print_notes(loaded.notes);
  if (!options.workdir.empty()) {
    catch_signals();
    options.stop = &stop_requested;
  }
  if (loaded.store) {
    options.store = loaded.store->path;
    if (!arguments_.rules_given) options.rules = loaded.store->rules;
    if (loaded.store->winner_only && options.rules == loaded.store->rules &&
        !std::exchange(options.winner_only, true)) {
      log_line("note", "the store was made with --winner, so it gives no nimber");
    }
  }
  try {
    return play_moves(std::move(loaded.position),
                      fmt::format("{}", fmt::join(arguments_.moves, " ")));
  } catch (const InputError& error) {
    throw InputError(fmt::format("--moves: {}", error.what()));
  }
}

}  // namespace cycles::cli
