// A sketch stands for positions on infinitely many boards: it gives each row of unmarked edges an
// exact length, or a least length and a parity. docs/certificates.md lists its words and its moves.
#pragma once

#include <boost/container/small_vector.hpp>

#include "referee/referee.hpp"

namespace cycles::detail::referee {

inline constexpr int kLeastOpen = 3;
inline constexpr int kLongestRow = 250;

struct Length {
  int least = 0;
  bool open = false;  ///< It may be longer by any even number.
  friend auto operator<=>(const Length&, const Length&) = default;
};

/// Reads `3` or `3+`. Throws InputError.
Length read_length(std::string_view text);

struct Row {
  char kind;          ///< One of "wsegkoih", as a certificate writes it.
  std::size_t place;  ///< Its vertex for `o` and `i`, and otherwise its path.
  Length length;
  int twin = 0;  ///< Two open rows with one number here, above 0, are equally long.
};

struct Sketch {
  int heap = 0;
  // Sets of vertices with an arrow out and in, and of paths whose arrows all point forward and
  // back.
  u32 out = 0;
  u32 in = 0;
  u32 forward = 0;
  u32 backward = 0;
  boost::container::small_vector<Row, 16> rows;
};

/// Throws InputError.
Sketch read_sketch(std::string_view text, const Boards& boards);
/// Equal for two sketches that differ only in the order of their rows, or in the way of every
/// arrow.
std::string code_of(const Sketch& sketch);

/// The rules of the game without death moves, on sketches.
class SketchRules {
 public:
  SketchRules(const Boards& boards, int threshold) : boards_(boards), threshold_(threshold) {}

  /// A length as a sketch knows it, if it comes of an open row or counts the edges in gaps.
  [[nodiscard]] Length blur(int edges) const;
  /// Lengths of a row that show everything that its other lengths can do.
  [[nodiscard]] std::vector<int> lengths_to_try(Length length) const;

  /// Marks an edge of a row that is not `g` or `k`. `near` and `far` are what is left of the row on
  /// each side, and only their lengths and twins count. The arrow points from near to far, or if
  /// `back` the other way. Returns false if it meets an arrow in the row's path head to head or
  /// tail to tail. Every row keeps its index.
  bool mark(Sketch& sketch, std::size_t row, const Row& near, bool back, const Row& far) const;
  /// Marks an edge in a wide gap against its neighbours.
  void mark_against(Sketch& sketch, std::size_t row) const;
  /// Drops what no rule can see any more. Returns false for a sink, a source or a death move.
  bool finish(Sketch& sketch) const;

 private:
  void give_up(Sketch& sketch, std::size_t path) const;
  bool check_cells(Sketch& sketch) const;
  bool check_vertices(Sketch& sketch) const;

  const Boards& boards_;
  int threshold_;
};

}  // namespace cycles::detail::referee
