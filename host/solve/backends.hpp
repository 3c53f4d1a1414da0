// Picks the back end for a run, and moves the run to the CPU if a GPU lets it down.
#pragma once

#include <optional>
#include <string>

#include "cycles/devices.hpp"
#include "cycles/options.hpp"
#include "methods/cost.hpp"
#include "methods/placement.hpp"
#include "runtime/context.hpp"

namespace cycles::detail {

/// Throws LimitError if the back end asked for by name is absent.
void require_backend(Backend backend);

/// Throws InputError if the options contradict each other, and with `checks_backend`, as above.
void require_solvable(const Options& options, bool checks_backend = true);

/// The machine that the options describe, whose defaults must be filled in.
Machine machine_of(const Options& options);

/// Whether there is a card to try. Asking does not start it.
bool may_have_gpu();
/// Whether a run should end sooner on a GPU than on the CPU, start-up and copies included.
inline bool gpu_would_pay(const Cost& cost, const Machine& machine) {
  return price_in_memory(cost, machine, Backend::cuda).seconds <
         price_in_memory(cost, machine, Backend::cpu).seconds;
}
/// Begins to start the GPU on another thread, as Context::gpu_start. Under `backend = auto` that
/// also checks it for a method. Returns false if there is no card, or if it was started before.
bool start_gpu(Method method, Context& context);

using FindGpu = const GpuStatus& (*)();

/// Where a run of this cost goes. May add a note for the user. Looking for a GPU takes time, so
/// `find_gpu` is called only if one would pay.
Placement place_run(const Cost& cost, Method method, Context& context,
                    FindGpu find_gpu = gpu_status);

/// Calls `run` with its place. If the device is full, or under `backend = auto` if it fails, this
/// adds a note and calls `run` again, for the CPU.
void run_placed(const Cost& cost, Method method, Context& context,
                const std::function<void(Placement)>& run);

/// The memory of the GPU that will make a run's backward pass, or 0 if none will.
double gpu_memory_for(const Cost& cost, Method method, Context& context);

/// The trial before `--backend auto` trusts a back end with a method. It solves small boards, and
/// says what went wrong if they differ from the CPU's, or if some work was left to the CPU.
std::optional<std::string> find_fault(Backend backend, Method method);

}  // namespace cycles::detail
