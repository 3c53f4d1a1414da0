// The solver's front door.
//
//     const cycles::Position start = cycles::load_board("grid:2x3").position;
//     const cycles::Result result = cycles::solve(start, {});
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cycles/options.hpp"
#include "cycles/position.hpp"

namespace cycles {

struct LevelDigest {
  std::uint64_t states = 0;
  std::uint64_t hash = 0;  ///< Of the set of keys, each with its value.
  friend bool operator==(const LevelDigest&, const LevelDigest&) = default;
};

/// One run of the engine. A nimber takes more than one, since the winner comes first.
struct RunReport {
  Method method = Method::blocks;
  Backend backend = Backend::cpu;
  Retrograde retrograde = Retrograde::host;
  Rules rules = Rules::standard;
  unsigned key_bits = 0;
  unsigned symmetries = 1;  ///< Those used, reversal included.
  unsigned inner_edges = 0;
  std::uint64_t value_bytes = 0;  ///< For each state.
  std::uint64_t states = 0;
  double plan_seconds = 0;
  double forward_seconds = 0;
  double backward_seconds = 0;
  double copy_seconds = 0;       ///< Between host and device; counted in the two passes too.
  std::uint64_t moves = 0;       ///< Of all states, where the host made the backward pass.
  std::uint64_t disk_bytes = 0;  ///< The most that it held in the workdir.
  std::uint64_t bytes_written = 0;
  std::uint64_t bytes_read = 0;
  unsigned ranks = 1;
  std::uint64_t bytes_exchanged = 0;  ///< Between ranks, by all together.
  std::uint64_t rank_peak_bytes = 0;  ///< The most host memory that any of several ranks took.
  bool recalled = false;  ///< It was finished before, and its result was read from disk.
  double predicted_seconds = 0;
  double predicted_bytes = 0;
  std::vector<LevelDigest> digests;  ///< If Options::digests is set.
  unsigned bands = 1;                ///< Of columns, in which the blocks method filled its table.
  std::uint64_t bytes_copied = 0;    ///< Between host and device.
  /// Of the blocks method: the part of the forward pass that lays the classes out as a table, and
  /// the part of the backward pass that gives the rows their order and their memory.
  double layout_seconds = 0;
  double schedule_seconds = 0;
  double start_seconds = 0;  ///< Spent waiting for the GPU to start, in the forward pass.
  unsigned planes = 0;       ///< Of the blocks method's table.
  /// Of the gadgets method: the heaps that came off, and the different sections that were solved.
  unsigned heaps = 0;
  unsigned sections = 0;
};

/// The values of positions of one board. It keeps what each run learns of a position and its
/// children, and solves again on a miss. Methods throw LimitError when a run does not fit.
class Solution {
 public:
  explicit Solution(const Options& options);
  Solution(Solution&&) noexcept;
  Solution& operator=(Solution&&) noexcept;
  ~Solution();

  /// Whether the player to move wins.
  bool mover_wins(const Position& position);
  /// Nothing under no-death rules if a cell can be completed, as no play by them gets there.
  std::optional<unsigned> nimber(const Position& position);
  std::vector<Move> winning_moves(const Position& position);
  /// Finds the nimbers after all of a position's moves at once, as far as that fits. Asking for
  /// each is then free, where it would otherwise take a run of its own.
  void look_ahead(const Position& position);

  [[nodiscard]] const Options& options() const;
  [[nodiscard]] const std::vector<RunReport>& runs() const;
  /// The most host memory that states and values took at once, in any one process.
  [[nodiscard]] std::uint64_t peak_bytes() const;
  [[nodiscard]] const std::vector<std::string>& notes() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

struct Result {
  Rules rules = Rules::standard;
  bool mover_wins = false;
  Player winner = Player::first;
  std::optional<unsigned> nimber;
  std::vector<Move> winning_moves;  ///< Sorted as they are written.
  Method method = Method::blocks;
  Backend backend = Backend::cpu;
  double seconds = 0;
  std::uint64_t peak_bytes = 0;
  std::vector<RunReport> runs;
  std::vector<std::string> notes;
};

/// With Method::automatic and no workdir, a nimber that is out of reach is left out, with a note.
Result solve(const Position& position, const Options& options);
/// The same, with what a Solution already knows and with its options. `on_winner` is told
/// the winner and the winning moves before the search for the nimber begins.
Result solve(const Position& position, Solution& solution,
             const std::function<void(const Result&)>& on_winner = {});

}  // namespace cycles
