#include "methods/run_store.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace cycles::detail {
namespace {

/// Unless the user says otherwise, saves take at most a tenth of the time.
constexpr double kIntervalForASave = 10;
/// Tidying reads the whole catalog, so within a stage it waits this many seconds.
constexpr double kTidyInterval = 5;

}  // namespace

void Steps::run(const std::function<void()>& work) {
  try {
    work();
  } catch (const Interrupted& interrupted) {
    if (!store_.can_save()) throw;
    save();
    throw Stopped(
        fmt::format("{}; the work is saved in {}, and the same command goes on from there",
                    interrupted.what(), printable(store_.context.options.workdir)));
  }
}

void Steps::end_step(bool ends_stage) {
  store_.context.has_stepped = true;
  StopReason reason = store_.context.stop_reason();
  if (reason == StopReason::none && is_time_to_save(ends_stage)) reason = StopReason::save;
  reason = static_cast<StopReason>(store_.least(static_cast<u64>(reason)));
  if (reason == StopReason::save) save();
  if (reason < StopReason::save) throw Interrupted(reason);
}

void Steps::save() {
  Context& context = store_.context;
  since_save_.lap();
  context.is_saving = true;
  if (prepare_save_) prepare_save_();
  store_.save();
  context.is_saving = false;
  context.count_save();
  save_seconds_ = since_save_.lap();
}

bool Steps::is_time_to_save(bool ends_stage) {
  if (!store_.can_save()) return false;
  if (ends_stage || since_tidy_.seconds() > kTidyInterval) {
    since_tidy_.lap();
    if (store_.tidy()) return true;
  }
  const double usual = std::max(kUsualSaveInterval, kIntervalForASave * save_seconds_);
  return since_save_.seconds() >= store_.context.options.save_every.value_or(usual);
}

}  // namespace cycles::detail
