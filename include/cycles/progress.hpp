// How far a run has come, as Options::on_progress is told.
#pragma once

#include <cstdint>

namespace cycles {

enum class Phase : std::uint8_t { forward, backward };

struct Progress {
  Phase phase = Phase::forward;
  unsigned level = 0;
  unsigned levels = 0;
  std::uint64_t done = 0;   ///< States so far in this phase.
  std::uint64_t total = 0;  ///< States in this phase; an estimate on the way forward.
  std::uint64_t bytes = 0;  ///< Host memory in use.
  std::uint64_t disk_bytes = 0;
  unsigned saves = 0;  ///< To the workdir, so far.
};

}  // namespace cycles
