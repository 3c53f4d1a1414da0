// What to solve for, and with what. No option but `rules` changes a value.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "cycles/choices.hpp"
#include "cycles/progress.hpp"

namespace cycles {

class Ranks;

/// Ways to shrink the game that leave every value as it is. docs/engine.md explains each.
struct Reductions {
  bool symmetry = true;
  bool normal_form = true;
  bool death_moves = true;  ///< Leave death moves out when only the standard winner is wanted.
  bool merge = true;        ///< Let a class take in markings whose further moves can be answered.
  bool split = true;        ///< Solve independent parts one by one.
  bool gaps = true;         ///< Forget the order of the gaps along a thread.
  bool gadgets = true;      ///< Take off the pieces that play as Nim heaps.
};

struct Options {
  Rules rules = Rules::standard;
  bool winner_only = false;
  Method method = Method::automatic;
  Backend backend = Backend::automatic;
  Retrograde retrograde = Retrograde::automatic;

  unsigned threads = 0;          ///< 0: every core that the process may use.
  std::uint64_t memory = 0;      ///< Bytes. 0: most of what the machine or its cgroup has free.
  std::uint64_t gpu_memory = 0;  ///< Bytes. 0: most of what the device has free.
  bool force = false;            ///< Start a run that is predicted not to fit.

  std::string workdir;  ///< Where work is saved, and where levels go that outgrow the memory.
  bool keep = false;    ///< Leave a store of every position's value in the workdir.
  /// Seconds. If absent, 600, or ten times what the last save took if that is more.
  std::optional<double> save_every;
  /// Seconds, after which a solve saves its work in the workdir and throws Stopped.
  std::optional<double> time_limit;
  /// Setting it makes a solve throw Stopped, after a save if there is a workdir.
  const std::atomic<bool>* stop = nullptr;
  std::string store;  ///< A store to answer from, where it can.

  /// The processes that share each run; see cycles/ranks.hpp. The sizes above are for each.
  Ranks* ranks = nullptr;

  Reductions reductions;
  std::optional<unsigned> inner_edges;  ///< Of the blocks method's cut; planned if absent.
  unsigned key_bits = 0;                ///< The least key width; 0 for the narrowest that fits.
  std::uint64_t batch = 0;              ///< The most states in a batch; 0 to let memory decide.
  bool digests = false;                 ///< Hash every level, to compare runs.

  /// Called often, from any thread, but never from two at once.
  std::function<void(const Progress&)> on_progress;
  /// For news that cannot wait for the result, such as a damaged piece.
  std::function<void(const std::string&)> on_note;

  /// The least bands of columns that the blocks method cuts its table into. It takes as many more
  /// as the memory and the ranks call for.
  unsigned bands = 1;
};

}  // namespace cycles
