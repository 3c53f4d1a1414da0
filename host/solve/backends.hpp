// Picks the back end for a run, and moves the run to the CPU if a GPU lets it down.
#pragma once

#include "cycles/devices.hpp"
#include "methods/placement.hpp"
#include "methods/question.hpp"
#include "runtime/context.hpp"

namespace cycles::detail {

/// Throws LimitError if the back end asked for by name is absent.
void require_backend(Backend backend);

/// Begins to start the GPU on another thread, and under `backend = auto` to check it, as
/// Context::gpu_start. Returns false if there is no card, or if it was started before.
bool start_gpu(Context& context);

/// Whether a run should end sooner on a GPU than on this many threads, start-up and copies
/// included.
bool gpu_would_pay(const Cost& cost, Method method, unsigned threads);

using FindGpu = const GpuStatus& (*)();

/// Where a run of this cost goes. May add a note for the user. Looking for a GPU takes time, so
/// `find_gpu` is called only if one would pay.
Placement place_run(const Cost& cost, Method method, Context& context,
                    FindGpu find_gpu = gpu_status);

/// Calls `run` with its place. If the device is full, or under `backend = auto` if it fails, this
/// adds a note and calls `run` again, for the CPU.
void run_placed(const Cost& cost, Method method, Context& context,
                const std::function<void(Placement)>& run);

/// The bytes that a run may take on the GPU, which must be usable.
u64 gpu_capacity(const Options& options);

}  // namespace cycles::detail
