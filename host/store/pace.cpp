#include "store/pace.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "cycles/errors.hpp"
#include "ranks/crew.hpp"

namespace cycles::detail {
namespace {

struct Interrupted : std::exception {
  explicit Interrupted(const char* why) : reason(why) {}
  const char* reason;
};

}  // namespace

void Pace::run(const std::function<void()>& work, std::function<void()> flush) {
  flush_ = std::move(flush);
  try {
    work();
  } catch (const Interrupted& interrupted) {
    save();
    throw Stopped(
        fmt::format("stopped {}; the work is saved in {}, and the same command goes on from there",
                    interrupted.reason, printable(context_.options.workdir)));
  }
}

bool Pace::on_any_rank(bool here) const {
  return context_.crew != nullptr ? context_.crew->any(here) : here;
}

void Pace::poll() const {
  const Options& options = context_.options;
  if (on_any_rank(options.stop != nullptr && *options.stop)) throw Interrupted("on request");
  // However short the limit, each start gets a step further.
  if (on_any_rank(stepped_ && options.time_limit &&
                  context_.since_start.seconds() >= *options.time_limit))
    throw Interrupted("at the time limit");
}

void Pace::step() {
  constexpr double kUsualInterval = 600;
  if (folder_.path().empty()) return;
  stepped_ = true;
  context_.disk_bytes = folder_.packs.bytes_held();
  poll();
  if (on_any_rank(since_save_.seconds() >= context_.options.save_every.value_or(
                                               std::max(kUsualInterval, 10 * save_seconds_))))
    save();
}

void Pace::tidy_step() {
  if (folder_.tidy()) save();
  step();
}

void Pace::save() {
  since_save_.lap();
  flush_();
  folder_.save();
  context_.count_save();
  save_seconds_ = since_save_.lap();
}

}  // namespace cycles::detail
