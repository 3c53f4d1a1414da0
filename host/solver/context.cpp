#include "solver/context.hpp"

#include "base/machine.hpp"
#include "cycles/options.hpp"

namespace cycles::detail {
namespace {

Options with_defaults(Options options) {
  if (options.threads == 0) options.threads = default_threads();
  if (options.memory == 0) options.memory = default_memory_budget();
  return options;
}

}  // namespace

Context::Context(const Options& given)
    : options_(std::make_unique<Options>(with_defaults(given))),
      options(*options_),
      memory(options.memory) {}

Context::~Context() = default;

u64 Context::batch(u64 wanted) const {
  return std::max<u64>(1, options.batch == 0 ? wanted : std::min(wanted, options.batch));
}

u64 Context::gpu_memory() const { return options.gpu_memory; }

void Context::note(const std::string& text) const {
  if (options.on_note) options.on_note(text);
}

void Context::begin_phase(Phase phase, unsigned levels, u64 total) {
  progress_ = {.phase = phase,
               .level = 0,
               .levels = levels,
               .done = 0,
               .total = total,
               .bytes = 0,
               .disk_bytes = 0,
               .saves = 0};
}

void Context::begin_level(unsigned level) {
  const std::scoped_lock lock(mutex_);
  progress_.level = level;
}

void Context::advance(u64 states) {
  if (!options.on_progress) return;
  const std::scoped_lock lock(mutex_);
  if (progress_.levels == 0) return;
  progress_.done += states * progress_weight;
  progress_.total = std::max(progress_.total, progress_.done);
  progress_.bytes = memory.used();
  progress_.disk_bytes = disk_bytes;
  progress_.saves = saves_;
  options.on_progress(progress_);
}

}  // namespace cycles::detail
