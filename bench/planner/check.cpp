// Checks the planner on cases that it was not fitted to:  cycles_check_planner [COUNT [FIRST]]
//
// For the winner of each case, it compares the memory that `info` predicts with the peak, and the
// time of the default plan with that of every method and cut that a flag can force. With a COUNT of
// 0, it prints the case FIRST as a board file.
#include "cases.hpp"
#include "cycles/convert.hpp"
#include "cycles/predict.hpp"
#include "cycles/solve.hpp"
#include "cycles/units.hpp"
#include "runtime/context.hpp"

namespace {

using namespace cycles;

/// The least time of a few solves. It is infinite if the solve is refused, or is slower than
/// `limit`.
double seconds_to_solve(const Position& position, Options options, double limit) {
  double least = HUGE_VAL;
  double spent = 0;
  for (int repeats = 0; repeats < 5 && (repeats == 0 || (spent < 0.3 && least < 1.5 * limit));
       ++repeats) {
    const detail::StopTimer timer(nullptr, limit + 0.01 - detail::kSecondsForAFirstStep);
    options.stop = timer.flag();
    try {
      least = std::min(least, solve(position, options).seconds);
    } catch (const std::runtime_error&) {
      break;
    }
    spent += least;
  }
  return least;
}

/// The quickest solve that flags can force, if any is quicker than `best`.
std::pair<double, std::string> best_forced(const Position& position, Options options, double best) {
  std::string flags = "none is quicker";
  const auto attempt = [&](std::string name) {
    if (const double seconds = seconds_to_solve(position, options, best); seconds < best)
      std::tie(best, flags) = std::pair(seconds, std::move(name));
  };
  for (const Method method : {Method::skeleton, Method::parts, Method::blocks}) {
    options.method = method;
    attempt(fmt::format("--method {}", name_of(method)));
  }
  const auto edges = static_cast<unsigned>(position.markable_edges() - position.played().size());
  for (unsigned inner = edges / 3; inner <= 2 * edges / 3; ++inner) {
    options.inner_edges = inner;
    attempt(fmt::format("--inner-edges {}", inner));
  }
  return {best, flags};
}

}  // namespace

int main(int argc, char** argv) {
  const auto count = static_cast<unsigned>(argc > 1 ? std::stoul(argv[1]) : 60);
  const auto first = static_cast<unsigned>(argc > 2 ? std::stoul(argv[2]) : 0);
  if (count == 0) {
    fmt::print("{}",
               convert(bench::seeded_case(bench::kFirstCheckedSeed + first), Target::board).bytes);
    return 0;
  }
  Options options;
  options.winner_only = true;
  options.backend = Backend::cpu;
  unsigned within_two = 0;
  unsigned quick = 0;
  fmt::print(
      "| Case | Board | Moves | Method | Memory | Predicted | Time | Over the best | Best flags "
      "|\n");
  for (unsigned i = first; i < first + count; ++i) {
    const Position position = bench::seeded_case(bench::kFirstCheckedSeed + i);
    const Prediction predicted = forecast(position, options).winner.value();
    const Result result = solve(position, options);
    // The first solve of a case is slower than any later one, as it gets fresh pages.
    const double seconds =
        std::min(result.seconds, seconds_to_solve(position, options, 2 * result.seconds));
    const auto [best, flags] = best_forced(position, options, seconds);
    const double memory = predicted.bytes / static_cast<double>(result.peak_bytes);
    within_two += memory >= 0.5 && memory <= 2 ? 1 : 0;
    quick += seconds <= 1.5 * best ? 1 : 0;
    fmt::print("| {} | {}, {} edges | {} | {} | {} | {:.2f} | {} | {:.2f} | {} |\n", i,
               position.board().name(), position.board().edges().size(), position.played().size(),
               name_of(result.method), format_bytes(result.peak_bytes), memory,
               format_seconds(seconds), seconds / best, flags);
    std::fflush(stdout);
  }
  fmt::print(
      "Of {} cases, {} have their memory predicted within a factor of two, and {} take at most "
      "1.5 times the best forced time.\n",
      count, within_two, quick);
}
