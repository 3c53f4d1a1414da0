// The command line: flags in, exit code out.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "base/file.hpp"
#include "base/message.hpp"
#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "cli/progress.hpp"
#include "cycles/errors.hpp"

namespace cycles::cli {
namespace {

int fail(ExitCode code, const char* message) {
  log_line(code == kStopped ? "stopped" : "error", message);
  return code;
}

int run_and_report(int argc, char** argv) {
  try {
    return run_command_line(argc, argv) ? kDone : kBadInput;
  } catch (const InputError& error) {
    return fail(kBadInput, error.what());
  } catch (const LimitError& error) {
    return fail(kOverLimit, error.what());
  } catch (const Reported& reported) {
    return reported.code;
  } catch (const Stopped& stopped) {
    return fail(kStopped, stopped.what());
  } catch (const std::bad_alloc&) {
    return fail(kOverLimit, "the system gives no more memory");
  } catch (const std::exception& error) {
    return fail(kFailed, error.what());
  }
}

/// A file that is opened later would get the number of a closed standard stream, and with it that
/// stream's text. The stand-in is opened the wrong way round, so using it still fails.
void hold_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

/// On NFS, a result that did not fit its file may show only when that is closed.
int close_output(int code) {
  const bool is_written = std::fflush(stdout) == 0 && std::ferror(stdout) == 0 &&
                          detail::close_descriptor(STDOUT_FILENO);
  if (is_written || code == kFailed) return code;
  return fail(kFailed, std::system_error(errno, std::generic_category(), "standard output").what());
}

}  // namespace
}  // namespace cycles::cli

int main(int argc, char** argv) {
  using namespace cycles::cli;
  hold_closed_streams();
  // A limit on the size of files then fails a write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  // CUDA starts sooner with fewer queues than its usual eight, and we use only two streams.
  setenv("CUDA_DEVICE_MAX_CONNECTIONS", "2", 0);
  cycles::detail::name_options_with(cycles::detail::flag_for);
  cycles::detail::listen_to_inputs(guard_input);
  return close_output(run_and_report(argc, argv));
}
