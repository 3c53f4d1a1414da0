#include "cli/bench/hardware.hpp"

#include <hwy/highway.h>

#include <atomic>
#include <fstream>
#include <numeric>

#include "base/text.hpp"
#include "cycles/devices.hpp"
#include "runtime/context.hpp"
#include "runtime/parallel.hpp"
#include "runtime/stopwatch.hpp"

namespace cycles::detail {
namespace {

std::string cpu_name() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("model name"))
      return std::string(trimmed(line.substr(line.find(':') + 1)));
  }
  return "an unnamed CPU";
}

double read_bandwidth(Context& context) {
  constexpr u64 kStep = u64{1} << 18;
  HostArray<u64> words(context.memory,
                       std::min(u64{512} << 20, context.memory.limit() / 2) / sizeof(u64));
  parallel_ranges(words.size(), kStep,
                  [&](u64 first, u64 count) { std::fill_n(&words[first], count, 1); });
  double best = 0;
  for (int repeat = 0; repeat < 3; ++repeat) {
    const Stopwatch watch;
    std::atomic<u64> read = 0;
    parallel_ranges(words.size(), kStep, [&](u64 first, u64 count) {
      read += std::reduce(&words[first], &words[first] + count);
    });
    best = std::max(best, static_cast<double>(read * sizeof(u64)) / watch.seconds());
  }
  return best;
}

}  // namespace

Hardware describe_hardware(const Options& options) {
  Context context(options);
  Hardware hardware;
  hardware.cpu = cpu_name();
  hardware.simd = hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
  hardware.threads = context.options.threads;
  with_threads(hardware.threads, [&] { hardware.bytes_per_second = read_bandwidth(context); });
  const GpuStatus& gpu = gpu_status();
  if (gpu.usable) {
    hardware.gpu = gpu.description;
  } else {
    hardware.why_no_gpu = gpu.description;
  }
  return hardware;
}

}  // namespace cycles::detail
