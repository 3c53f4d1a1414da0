// A board seen as a few joints, and the threads between them.
//
// A joint is a vertex that is not free and has three or more edges. A thread is a path through
// vertices of degree 2, and each of its ends is a joint or a free vertex. Boards that differ only
// in the lengths of their threads have the same form, and can be solved together.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/portable.hpp"
#include "board/patterns.hpp"

namespace cycles::detail::skeleton {

inline constexpr u32 kMaxJoints = 31;
inline constexpr u32 kMaxThreads = 64;
inline constexpr u32 kMaxCells = 16;
/// No nimber is larger than the number of edges, so this keeps them all clear of kIllegal.
inline constexpr u32 kMaxEdges = (1 << 14) - 1;

/// A thread's free end has this number in place of a joint.
inline constexpr u32 kFreeEnd = kMaxJoints;

struct Thread {
  std::array<u32, 2> ends;  ///< If just one end is a joint, that end is the first.
  u32 copies = 1;           ///< Several like legs at one joint count as one thread.

  [[nodiscard]] bool links_joints() const { return ends[1] != kFreeEnd; }
  friend auto operator<=>(const Thread&, const Thread&) = default;
};

/// One way round a cell: the threads that it takes from their first end, and from their second.
struct Round {
  u64 forward = 0;
  u64 backward = 0;

  [[nodiscard]] u64 threads() const { return forward | backward; }
  friend auto operator<=>(const Round&, const Round&) = default;
};

/// A thread is whole until it gets an arrow. While its arrows all point one way, and help towards a
/// cell, it is forward or backward. After that it is cut: all that is left is a leg at each joint.
enum class Mode : u8 { whole, forward, backward, cut };

/// Some joints, and the modes of their threads, a bit for each.
struct Shape {
  u64 whole = 0;
  u64 forward = 0;
  u64 backward = 0;
  u32 joints = 0;

  /// The threads that are not cut.
  [[nodiscard]] u64 threads() const { return whole | forward | backward; }
  [[nodiscard]] bool has_joint(u32 joint) const { return (joints >> joint) % 2 == 1; }
  [[nodiscard]] bool allows(const Round& round) const {
    return (round.forward & ~(whole | forward)) == 0 && (round.backward & ~(whole | backward)) == 0;
  }
  [[nodiscard]] Mode mode(u32 thread) const;
  [[nodiscard]] Shape with(u32 thread, Mode mode) const;
  friend auto operator<=>(const Shape&, const Shape&) = default;
};

struct Form {
  std::vector<Thread> threads;
  std::vector<Round> rounds;
  Shape start;

  /// The threads of the rounds that can still be completed.
  [[nodiscard]] u64 in_cells(const Shape& shape) const;
  /// Cuts each thread that no longer ties anything together.
  [[nodiscard]] Shape settled(Shape shape) const;
  friend auto operator<=>(const Form&, const Form&) = default;
};

/// The arrows along a thread, where `forward` points away from its first end; copy after copy.
using Marks = std::vector<Arrow>;

/// The mode that these arrows give a thread of a cell.
Mode mode_of(const Marks& marks);

struct Skeleton {
  Form form;
  std::vector<Marks> marks;              ///< The marks of each thread.
  std::vector<std::vector<Dart>> darts;  ///< The board's dart for each forward mark.

  [[nodiscard]] u32 length(u32 thread) const {
    return static_cast<u32>(marks[thread].size()) / form.threads[thread].copies;
  }
  [[nodiscard]] std::size_t edges() const;
};

/// No arrows stand for the empty board. Returns nothing if the board passes a limit above.
std::optional<Skeleton> skeleton_of(const Board& board, std::span<const Arrow> arrows = {});

}  // namespace cycles::detail::skeleton
