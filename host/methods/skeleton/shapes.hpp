// How a skeleton falls apart in play. Each shape that can be left standing gets a table, with an
// axis for each thread that is not cut, and for each leg at one of its joints.
#pragma once

#include "cycles/choices.hpp"
#include "methods/skeleton/skeleton.hpp"

namespace cycles::detail::skeleton {

/// An axis of a table: a thread or, if that is cut, the leg at one of its ends.
struct Slot {
  u32 thread = 0;
  u32 end = 0;
  friend bool operator==(const Slot&, const Slot&) = default;
};

std::vector<Slot> slots_of(const Form& form, const Shape& shape);

/// Under the standard rules a completed cell ends the whole game, so nimbers do not add beside it.
/// Such a table has one more axis, for a Nim heap that stands for all that has fallen off.
bool holds_heap(const Form& form, const Shape& shape, Rules rules);

/// A power of two above any such heap, or else 1. `lengths` has the longest of each thread.
u32 count_heaps(const Form& form, const Shape& shape, Rules rules, std::span<const u32> lengths);

struct Pieces {
  std::vector<Shape> shapes;  ///< A shape that holds a heap comes first.
  bool mirrored = false;      ///< Every arrow was reversed, so that mirror images share a table.
};

/// The independent games of a shape. All cells stay together under the standard rules.
Pieces split(const Form& form, const Shape& shape, Rules rules);

/// The modes that a move can give a thread, apart from the one that it has.
std::span<const Mode> modes_after(Mode mode);

/// Lists every shape that play reaches, each after those that it leads to. Returns nothing if there
/// are more than `most`, or if one is too intricate for a table.
std::optional<std::vector<Shape>> all_shapes(const Form& form, Rules rules, std::size_t most);

}  // namespace cycles::detail::skeleton
