#include "solve/backends.hpp"

#include <unistd.h>

#include <cstdlib>
#include <set>

#include "base/message.hpp"
#include "runtime/machine.hpp"

namespace cycles {

std::string_view version() { return CYCLES_VERSION; }

namespace {

[[maybe_unused]] unsigned chosen_gpu = 0;

std::atomic<bool> gpu_was_sought = false;
std::atomic<bool> gpu_was_found = false;

/// An empty CUDA_VISIBLE_DEVICES hides the cards on purpose.
bool has_card_in_sight() {
  const char* const visible = std::getenv("CUDA_VISIBLE_DEVICES");
  return (visible == nullptr || *visible != '\0') && detail::has_nvidia_card();
}

GpuStatus no_gpu(const std::string& reason) {
  const bool wasted = has_card_in_sight();
  return {false, wasted ? "the machine has a card, but " + reason : reason, wasted};
}

}  // namespace

void choose_gpu(unsigned index) { chosen_gpu = index; }

const GpuStatus& gpu_status() {
  gpu_was_sought = true;
  static const pid_t first_process = getpid();
  static const GpuStatus status = []() -> GpuStatus {
#ifdef CYCLES_WITH_CUDA
    try {
      std::string name = detail::cuda::probe(chosen_gpu);
      gpu_was_found = true;
      return {true, std::move(name)};
    } catch (const LimitError& error) {
      return no_gpu(error.what());
    }
#else
    return no_gpu("this build was made without CUDA");
#endif
  }();
  if (!status.usable || getpid() == first_process) return status;
  static const GpuStatus forked = no_gpu("CUDA does not work in a process forked after it started");
  return forked;
}

namespace detail {
namespace {

/// Said at once, as a result may be days away, and only once, as a table makes many runs.
void tell_of_wasted(const GpuStatus& gpu, Context& context) {
  static std::atomic<bool> told = false;
  const std::string note = "the CPU is used where a GPU should be quicker: " + gpu.description;
  if (!context.options.on_note) {
    context.notes.push_back(note);
  } else if (!told.exchange(true)) {
    context.note(note);
  }
}

/// What this process has learnt of its GPU.
class Verdicts {
 public:
  /// Why `backend = auto` does not trust the GPU with a method. Each method is checked once.
  std::optional<std::string> fault_in(Method method) {
    const std::scoped_lock lock(mutex_);
    if (!fault_ && checked_.insert(method).second) {
      if (const std::optional<std::string> found = find_fault(Backend::cuda, method))
        fault_ = "the GPU failed its check: " + *found;
    }
    return fault_;
  }

  /// An error may have spoilt CUDA's context, which lasts as long as the process.
  void distrust(const std::string& fault) {
    const std::scoped_lock lock(mutex_);
    fault_ = fault;
  }

 private:
  std::mutex mutex_;
  std::set<Method> checked_;
  std::optional<std::string> fault_;
};

Verdicts verdicts;

void note_move_to_cpu(const std::string& reason, Context& context) {
  context.notes.push_back("the CPU is used instead of the GPU: " + reason);
}

bool gpu_is_sound(const GpuStatus& gpu, Method method, Context& context) {
  if (gpu.wasted) tell_of_wasted(gpu, context);
  if (!gpu.usable) return false;
  const std::optional<std::string> fault = verdicts.fault_in(method);
  if (fault) note_move_to_cpu(*fault, context);
  return !fault;
}

/// The blocks method glues on the CPU until the GPU has started. A run that is there to be compared
/// with another does all its work where it was told to.
bool may_begin_without_gpu(Method method, const Options& options) {
  return method == Method::blocks && !options.digests && options.retrograde != Retrograde::host &&
         options.ranks == nullptr;
}

}  // namespace

void require_backend(Backend backend) {
#ifdef CYCLES_CORE_ONLY
  if (backend == Backend::thrust_host)
    throw LimitError("the core library has only the cpu back end");
#endif
  if (backend == Backend::cuda && !gpu_status().usable) {
    throw LimitError(detail::message("the cuda back end is not there: {}; use `backend = cpu`",
                                     gpu_status().description));
  }
}

void require_solvable(const Options& options, bool checks_backend) {
  if (checks_backend) require_backend(options.backend);
  if (options.workdir.empty() && (options.keep || options.save_every || options.time_limit))
    throw InputError(
        message("`keep`, `save_every` and `time_limit` need `workdir`, where the work is saved"));
  if (options.method == Method::reference && !options.workdir.empty())
    throw InputError(message("`method = reference` saves nothing, so it takes no `workdir`"));
}

Machine machine_of(const Options& options) {
  const double to_a_stop = options.time_limit.value_or(HUGE_VAL);
  return {.threads = options.threads,
          .ranks = count_ranks(options),
          .memory = static_cast<double>(options.memory),
          .has_workdir = !options.workdir.empty(),
          .seconds_to_a_save = std::min(to_a_stop, options.save_every.value_or(kUsualSaveInterval)),
          .seconds_to_a_stop = to_a_stop + kSecondsForAFirstStep,
          // To start CUDA, check the card and end CUDA; or else only the launches of a run.
          .gpu_start_seconds = gpu_was_found ? 0.05 : 0.35};
}

bool may_have_gpu() {
  static const bool is_there = cuda::kBuilt && has_card_in_sight();
  return is_there;
}

bool start_gpu(Method method, Context& context) {
  if (!may_have_gpu() || gpu_was_sought.exchange(true)) return false;
  context.gpu_start = std::async(std::launch::async, [method, asked = context.options.backend] {
    if (asked == Backend::cuda) return require_backend(asked);
    if (!gpu_status().usable) throw DeviceFailed(gpu_status().description);
    if (const auto fault = verdicts.fault_in(method)) throw DeviceFailed(*fault);
  });
  return true;
}

double gpu_memory_for(const Cost& cost, Method method, Context& context) {
  if constexpr (cuda::kBuilt) {
    if (context.gpu_start.valid()) context.gpu_start.wait();
    if (place_run(cost, method, context).backward() == Backend::cuda)
      return static_cast<double>(context.gpu_memory() != 0 ? context.gpu_memory()
                                                           : cuda::default_capacity());
  }
  return 0;
}

Placement place_run(const Cost& cost, Method method, Context& context, FindGpu find_gpu) {
  const Options& options = context.options;
  const bool waits = !context.gpu_is_starting() || !may_begin_without_gpu(method, options);
  Backend backend = options.backend;
  if (backend == Backend::automatic) {
    const bool takes_gpu = gpu_would_pay(cost, machine_of(options)) &&
                           (!waits || gpu_is_sound(find_gpu(), method, context));
    backend = takes_gpu ? Backend::cuda : Backend::cpu;
  }
  if (backend == Backend::cuda && waits) context.await_gpu();
  if (backend == Backend::cpu && options.retrograde == Retrograde::device) {
    context.notes.emplace_back(
        "the cpu back end has no device, so the retrograde pass runs on the host");
  }
  const bool on_host = backend == Backend::cpu || options.retrograde == Retrograde::host;
  return {backend, on_host ? Retrograde::host : Retrograde::device};
}

void run_placed(const Cost& cost, Method method, Context& context,
                const std::function<void(Placement)>& run) {
  try {
    return run(place_run(cost, method, context));
  } catch (const DeviceFull& error) {
    note_move_to_cpu(error.what(), context);
  } catch (const DeviceFailed& error) {
    if (context.options.backend != Backend::automatic) throw;
    verdicts.distrust(error.what());
    note_move_to_cpu(error.what(), context);
  }
  run({.is_second_try = true});
}

}  // namespace detail
}  // namespace cycles
