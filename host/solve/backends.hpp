// Picks the back end for a run.
#pragma once

#include "cycles/devices.hpp"
#include "engine/context.hpp"
#include "engine/placement.hpp"
#include "methods/question.hpp"

namespace cycles::detail {

/// Throws LimitError if the back end asked for by name is absent.
void require_backend(Backend backend);

/// Whether a run should end sooner on a GPU than on this many threads, start-up and copies
/// included.
bool gpu_would_pay(const Cost& cost, unsigned threads);

/// Where a run of this cost goes. May add a note for the user. Looking for a GPU takes time, so
/// `find_gpu` is called only if one would pay.
Placement place_run(const Cost& cost, Context& context,
                    const GpuStatus& (*find_gpu)() = gpu_status);

/// The bytes that a run may take on the GPU, which must be usable.
u64 gpu_capacity(const Options& options);

}  // namespace cycles::detail
