#include "methods/skeleton/shapes.hpp"

#include <algorithm>
#include <bit>

#include "methods/skeleton/entry.hpp"

namespace cycles::detail::skeleton {
namespace {

/// Joints and threads that belong together.
struct Clump {
  u64 threads = 0;
  u32 joints = 0;
};

void tie(std::vector<Clump>& clumps, Clump added) {
  std::erase_if(clumps, [&](const Clump& other) {
    if ((other.threads & added.threads) == 0 && (other.joints & added.joints) == 0) return false;
    added = {added.threads | other.threads, added.joints | other.joints};
    return true;
  });
  clumps.push_back(added);
}

/// A depth-first search through the shapes. Each of its functions returns false to give up.
struct ShapeSearch {
  const Form& form;
  Rules rules;
  std::size_t most;
  std::set<Shape> seen{};
  std::vector<Shape> found{};

  bool add_pieces_of(const Shape& shape) {
    const Pieces pieces = split(form, shape, rules);
    if (pieces.shapes.size() > kMaxPieces) return false;
    for (const Shape& piece : pieces.shapes) {
      if (!seen.insert(piece).second) continue;
      if (seen.size() > most || slots_of(form, piece).size() > kMaxAxes || !add_pieces_after(piece))
        return false;
      found.push_back(piece);
    }
    return true;
  }

  bool add_pieces_after(const Shape& shape) {
    for (u32 thread = 0; thread < form.threads.size(); ++thread) {
      for (const Mode mode : modes_after(shape.mode(thread))) {
        if (!add_pieces_of(shape.with(thread, mode))) return false;
      }
    }
    return true;
  }
};

}  // namespace

std::vector<Slot> slots_of(const Form& form, const Shape& shape) {
  std::vector<Slot> slots;
  for (u32 thread = 0; thread < form.threads.size(); ++thread) {
    if (shape.mode(thread) != Mode::cut) {
      slots.push_back({thread, 0});
      continue;
    }
    for (const u32 end : {0U, 1U}) {
      if (shape.has_joint(form.threads[thread].ends.at(end))) slots.push_back({thread, end});
    }
  }
  return slots;
}

bool holds_heap(const Form& form, const Shape& shape, Rules rules) {
  return rules == Rules::standard && form.in_cells(shape) != 0;
}

// A nimber is at most the number of edges, and that of a gap between two arrows is at most 1.
u32 count_heaps(const Form& form, const Shape& shape, Rules rules, std::span<const u32> lengths) {
  if (!holds_heap(form, shape, rules)) return 1;
  u32 largest = 0;
  u32 beyond = 0;  // The edges at joints that have fallen off.
  for (u32 i = 0; i < form.threads.size(); ++i) {
    if (shape.mode(i) != Mode::cut) continue;
    const Thread& thread = form.threads[i];
    const auto fell = [&](u32 joint) { return joint != kFreeEnd && !shape.has_joint(joint); };
    if (std::ranges::any_of(thread.ends, fell)) beyond += thread.copies * lengths[i];
    largest = std::max(largest, thread.links_joints() ? 1 : lengths[i]);
  }
  return std::bit_ceil(std::max(largest, beyond) + 1);
}

Pieces split(const Form& form, const Shape& shape, Rules rules) {
  Shape all = form.settled(shape);
  const u64 directed = all.forward | all.backward;
  Pieces pieces{{}, (directed & -directed & all.backward) != 0};
  if (pieces.mirrored) std::swap(all.forward, all.backward);

  std::vector<Clump> clumps;
  for (u32 left = all.joints; left != 0; left &= left - 1) clumps.push_back({0, left & -left});
  for (u64 left = all.threads(); left != 0; left &= left - 1) {
    const auto [first, second] = form.threads[static_cast<u32>(std::countr_zero(left))].ends;
    tie(clumps, {left & -left, ((u32{1} << first) | (u32{1} << second)) & all.joints});
  }
  for (const Round& round : form.rounds) {
    if (all.allows(round)) tie(clumps, {round.threads(), 0});
  }
  if (holds_heap(form, all, rules)) tie(clumps, {form.in_cells(all), 0});
  std::ranges::reverse(clumps);
  for (const auto [threads, joints] : clumps) {
    pieces.shapes.push_back(
        {all.whole & threads, all.forward & threads, all.backward & threads, joints});
  }
  return pieces;
}

std::span<const Mode> modes_after(Mode mode) {
  static constexpr std::array kModes{Mode::forward, Mode::backward, Mode::cut};
  if (mode == Mode::cut) return {};
  return mode == Mode::whole ? std::span(kModes).first(2) : std::span(kModes).last(1);
}

std::optional<std::vector<Shape>> all_shapes(const Form& form, Rules rules, std::size_t most) {
  ShapeSearch search{form, rules, most};
  // A move from the start may mirror the pieces that it does not touch.
  if (!search.add_pieces_of(form.start) || !search.add_pieces_after(form.start))
    return std::nullopt;
  return std::move(search.found);
}

}  // namespace cycles::detail::skeleton
