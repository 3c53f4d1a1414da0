// The game on a frame, in states that each stand for positions of infinitely many boards.
//
// A run is a row of unmarked edges. Its size is exact, or open: 3+ stands for 3, 5, 7 and so on.
// Two open runs may be twins, which are known to be equally long. docs/certificates.md lists the
// kinds of run and their moves.
#pragma once

#include <boost/container/static_vector.hpp>

#include "runtime/memory.hpp"
#include "theorems/frame.hpp"

namespace cycles::detail::runs {

inline constexpr std::size_t kMaxThreads = 12;

struct Size {
  u8 least = 0;
  bool open = false;
  friend auto operator<=>(const Size&, const Size&) = default;
};
constexpr Size exactly(int edges) { return {static_cast<u8>(edges), false}; }
std::string size_text(Size size);

/// `start` and `end` are the runs at the two ends of a thread whose arrows all help towards a cell.
/// `gaps` counts the unmarked edges between those arrows, and `wide_gaps` does so if three of them
/// are in a row. `out` and `in` lead from a joint to an arrow that points that way.
enum class Kind : u8 { whole, start, end, gaps, wide_gaps, out, in, heap };
constexpr bool is_gaps(Kind kind) { return kind == Kind::gaps || kind == Kind::wide_gaps; }

struct Run {
  Kind kind = Kind::whole;
  u8 index = 0;  ///< Its joint for `out` and `in`, 0 for a heap, and otherwise its thread.
  Size size;
  u8 label = 0;  ///< Twins share a label above 0.
};

struct Arrows {
  u32 has_out = 0;  ///< A bit for each vertex with an arrow out of it. A free vertex has both bits.
  u32 has_in = 0;
  std::array<u16, 2> directed{};  ///< The threads that point forward, and those that point back.
  u8 heap = 0;                    ///< The Nim sum of all that has fallen off.
};

struct State : Arrows {
  boost::container::static_vector<Run, 3 * kMaxThreads + 4> runs;
};

/// A state in less memory. Its twins stand side by side, with labels that no move uses.
struct KeptState {
  explicit KeptState(const State& state);
  [[nodiscard]] State state() const { return {arrows, {runs.begin(), runs.end()}}; }
  /// The state as a certificate has it.
  [[nodiscard]] std::string text() const;

  Arrows arrows;
  std::vector<Run> runs;
};

/// The way of the arrow at the far end of a run that has one: 0 if it points away from the joint.
u8 way_beyond(const State& state, const Run& run);

/// Equal for states that differ only in the order of their runs, or by reversing every arrow. The
/// search tells states apart by this alone. If two ever clashed, the referee would refuse the
/// proof.
u64 hash_of(const State& state);

/// A number for each of many states.
class StateTable {
 public:
  explicit StateTable(MemoryBudget& memory) : memory_(memory) {}
  [[nodiscard]] std::optional<u32> find(u64 hash) const;
  void insert(u64 hash, u32 number);

 private:
  struct Slot {
    u64 hash;  ///< It is 0 in an empty slot, and odd in every other.
    u32 number;
  };
  [[nodiscard]] u64 slot_of(u64 hash) const;

  MemoryBudget& memory_;
  HostArray<Slot> slots_;
  u64 size_ = 0;
};

/// A move that the prover can make in every position of a state.
struct Reply {
  /// `ask` is no move: it treats an open run's least size apart from its others.
  enum Verb : u8 { near, far, middle, along, against, lower, ask } verb = near;
  u8 run = 0;
  u8 number = 0;  ///< The edges left at the near or far end of the run, or the new heap.
  u8 way = 0;     ///< 0 points away from the run's near end.
};
Json reply_json(Reply reply);

using States = boost::container::static_vector<State, 8>;

class Game {
 public:
  /// A part of an open run is known exactly if it is below the threshold.
  Game(const Frame& frame, int threshold);

  /// The empty board, with a size for each letter.
  [[nodiscard]] State start(std::span<const Size> sizes) const;

  /// The state with each open run known no better than the parts of one are. It has more positions.
  [[nodiscard]] State widened(State state) const;

  /// Calls `visit(after, copies)` for every kind of move in every position of the state, until it
  /// returns false. With `copying`, `copies` has the states after the replies that copy the move.
  bool for_each_move(const State& state, bool copying,
                     const std::function<bool(const State&, const States&)>& visit) const;

  /// Lists the moves that may be sure, up to `reach` edges from the ends of an open run.
  [[nodiscard]] static std::vector<Reply> replies(const State& state, int reach);
  /// All that a reply may lead to. The list is empty if the move is not always legal.
  [[nodiscard]] States outcomes(const State& state, Reply reply) const;

 private:
  /// The runs that a move leaves at the near and the far end of its run. On a whole thread, the
  /// mirror image of the move would leave `between` edges in the longer one.
  struct Split {
    Size near;
    Size far;
    int longer = 0;  ///< -1 for near, 1 for far, and 0 if they are equal or it does not matter.
    Size between;
    friend auto operator<=>(const Split&, const Split&) = default;
  };
  struct Round {
    std::array<u16, 2> threads{};  ///< Those that it takes forward, and backward.
  };

  [[nodiscard]] Size blurred(int edges) const;
  [[nodiscard]] Size part_of(Size whole, int edges) const;
  [[nodiscard]] std::vector<int> samples(Size size) const;
  const std::vector<Split>& splits(Size size, bool mirrored) const;

  bool mark(State& state, std::size_t run, Size near, u8 way, Size far, u8 near_label = 0,
            u8 far_label = 0) const;
  void add_gap(State& state, u8 thread, Size gap) const;
  void cut(State& state, u8 thread) const;
  bool settle(State& state) const;
  bool release_threads(State& state) const;

  [[nodiscard]] States copies_of(const State& state, std::size_t run, const Split& split,
                                 u8 way) const;
  [[nodiscard]] States after_gap_moves(const State& state, std::size_t run) const;

  const Frame& frame_;
  int threshold_;
  std::vector<Round> rounds_;
  mutable std::map<std::pair<Size, bool>, std::vector<Split>> splits_;
};

}  // namespace cycles::detail::runs
