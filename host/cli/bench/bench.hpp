// Times the methods and back ends against each other, and checks that they agree.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cycles/solve.hpp"

namespace cycles {

struct BenchOptions {
  Options solve;  ///< Its method, back end and retrograde placement are not used.
  std::vector<Method> methods;
  std::vector<Backend> backends;  ///< Empty for all that are present.
  unsigned repeats = 3;
  double max_seconds = 5;  ///< A solve predicted to take longer is left out.
  bool scaling = true;     ///< Time the `cpu` back end on 1, 2, 4 ... threads too.
  std::function<void(const std::string&)> on_start;
};

struct Hardware {
  std::string cpu;
  std::string simd;
  unsigned threads = 0;
  double bytes_per_second = 0;  ///< Of reading memory on all threads, as measured.
  std::optional<std::string> gpu;
  std::string why_no_gpu;
};

/// The solve of median time among the repeats.
struct Timing {
  double seconds = 0;
  double plan_seconds = 0;
  double forward_seconds = 0;
  double backward_seconds = 0;
  double copy_seconds = 0;
  std::uint64_t peak_bytes = 0;
  double predicted_bytes = 0;
  std::uint64_t states = 0;
  Method chosen_method = Method::blocks;  ///< Of its last run.
  std::optional<double> floor_seconds;  ///< The bytes that it reads and writes, at full bandwidth.
};

struct BenchRow {
  std::string board;
  std::size_t markable_edges = 0;
  Method method = Method::automatic;
  Backend backend = Backend::cpu;
  Retrograde retrograde = Retrograde::host;
  unsigned threads = 0;
  std::optional<Timing> timing;
  std::string skipped;             ///< Why there is no timing.
  std::optional<double> speed_up;  ///< Over the same method on `cpu` with all threads.
  std::optional<double> scaling;   ///< Over the same on one thread.
};

struct BenchReport {
  Hardware hardware;
  Rules rules = Rules::standard;
  bool winner_only = false;
  unsigned repeats = 0;
  std::vector<BenchRow> rows;
};

/// Boards of each shape, from small to large.
std::vector<Position> bench_suite();

/// Throws std::runtime_error if two solves of a board disagree.
BenchReport run_bench(const std::vector<Position>& positions, const BenchOptions& options);

std::string bench_text(const BenchReport& report);
std::string bench_csv(const BenchReport& report);
std::string bench_json(const BenchReport& report);
std::string bench_svg(const BenchReport& report);

}  // namespace cycles
