#include "methods/skeleton/method.hpp"

#include "base/hash.hpp"

#include <numeric>

namespace cycles::detail::skeleton {
namespace {

/// Which of a pool's two versions serves a thread in this mode.
u32 side_of(Mode mode, bool mirrored) { return (mode == Mode::backward) != mirrored ? 1 : 0; }

bool keeps(const Pieces& pieces, u32 thread) {
  return std::ranges::any_of(pieces.shapes,
                             [&](const Shape& piece) { return piece.mode(thread) != Mode::cut; });
}

}  // namespace

Nimbers::Nimbers(std::span<const Skeleton* const> members, std::span<const Shape> shapes,
                 Rules rules, Placement placement, Context& context)
    : form_(members[0]->form), rules_(rules), held_(context.memory) {
  const Stopwatch watch;
  find_thread_states(members, context);
  report_.states = 1;
  for (const Shape& shape : shapes) add_table(shape);
  add_routes_from_start();
  held_.grow_to(std::span(tables_.images).size_bytes() + std::span(tables_.exits).size_bytes() +
                std::span(tables_.projections).size_bytes());
  report_.forward_seconds = watch.seconds();
  fill(placement, context);
  report_.backward_seconds = watch.seconds() - report_.forward_seconds;
  report_.value_bytes = sizeof(u16);
}

void Nimbers::find_thread_states(std::span<const Skeleton* const> members, Context& context) {
  std::vector<std::set<Marks>> starts(form_.threads.size());
  lengths_.resize(starts.size());
  u32 longest = 0;
  for (const Skeleton* member : members) {
    for (u32 thread = 0; thread < starts.size(); ++thread) {
      starts[thread].insert(member->marks[thread]);
      lengths_[thread] = std::max(lengths_[thread], member->length(thread));
      longest = std::max(longest, lengths_[thread]);
    }
  }
  const GapNimbers gaps(longest, context);
  Middles middles(gaps);
  for (u32 thread = 0; thread < starts.size(); ++thread)
    threads_.push_back(find_states(form_, thread, starts[thread], middles, gaps, tables_, context));
}

void Nimbers::add_table(const Shape& shape) {
  const auto pool_of = [&](Slot slot) -> const Pool& {
    return threads_[slot.thread].pool(shape.mode(slot.thread), slot.end);
  };
  std::vector<Slot> slots = slots_of(form_, shape);
  const u32 heaps = count_heaps(form_, shape, rules_, lengths_);
  // Short rows leave many for the threads to share, but a row should fill a few cache lines.
  constexpr u64 kLongRow = 64;
  std::ranges::stable_sort(slots, {}, [&](Slot slot) { return pool_of(slot).size; });
  std::iter_swap(slots.begin(), std::find_if(slots.begin(), slots.end() - 1, [&](Slot slot) {
                   return u64{pool_of(slot).size} * heaps >= kLongRow;
                 }));

  Layout layout{};
  layout.first = report_.states;
  layout.size = layout.heaps = heaps;
  layout.holds_heap = holds_heap(form_, shape, rules_);
  layout.first_axis = tables_.axes.size();
  layout.axes = static_cast<u32>(slots.size());
  for (const Slot slot : slots) {
    const Pool& pool = pool_of(slot);
    const Mode mode = shape.mode(slot.thread);
    const auto ends = form_.threads[slot.thread].ends;
    Axis axis{pool.size,
              layout.size,
              pool.stays,
              pool.contacts.at(side_of(mode, false)),
              pool.heights,
              {ends.at(slot.end), mode == Mode::cut ? kFreeEnd : ends[1]},
              0};
    for (u32 i = 0; i < form_.rounds.size(); ++i) {
      const Round& round = form_.rounds[i];
      if (shape.allows(round) && (round.threads() >> slot.thread) % 2 == 1) axis.rounds |= 1U << i;
    }
    layout.rounds |= axis.rounds;
    constexpr u64 kMostEntries = u64{1} << 48;
    if (layout.size > kMostEntries / pool.size)
      throw LimitError("a table of the skeleton method would be too large for any memory");
    layout.size *= pool.size;
    tables_.axes.push_back(axis);
  }
  for (u32 joint = 0; joint < kMaxJoints; ++joint)
    layout.joints |= shape.has_joint(joint) ? u64{kEitherWay} << 2 * joint : 0;
  layout.first_exit = tables_.exits.size();
  add_exits(shape, slots);
  layout.exits = static_cast<u32>(tables_.exits.size() - layout.first_exit);

  report_.states += layout.size;
  placed_[shape] = {tables_.layouts.size(), std::move(slots)};
  tables_.layouts.push_back(layout);
}

void Nimbers::add_exits(const Shape& shape, const std::vector<Slot>& slots) {
  for (u32 axis = 0; axis < slots.size(); ++axis) {
    const u32 thread = slots[axis].thread;
    const Mode mode = shape.mode(thread);
    const Pool& pool = threads_[thread].pool(mode, 0);
    for (const Mode next : modes_after(mode)) {
      const Route found = route(shape, slots, shape.with(thread, next));
      const u32 side = side_of(mode == Mode::whole ? next : mode, found.pieces.mirrored);
      const u64 moves = keeps(found.pieces, thread) ? pool.directs : pool.cuts.at(side);
      tables_.exits.push_back({axis, moves, tables_.projections.size(), found.sum});
      std::ranges::copy(found.projections, std::back_inserter(tables_.projections));
    }
  }
}

void Nimbers::add_routes_from_start() {
  const auto add = [&](const Shape& shape) {
    if (!routes_.contains(shape))
      routes_.emplace(shape, route(shape, slots_of(form_, shape), shape));
  };
  add(form_.start);
  for (u32 thread = 0; thread < threads_.size(); ++thread) {
    for (const auto& [marks, opening] : threads_[thread].openings) {
      for (const auto& [move, after] : opening.options) add(form_.start.with(thread, after.mode));
    }
  }
}

Nimbers::Route Nimbers::route(const Shape& from, std::vector<Slot> slots, const Shape& to) const {
  Route found{{}, split(form_, to, rules_), std::move(slots), {}};
  for (const Shape& piece : found.pieces.shapes) {
    const Layout& layout = tables_.layouts[placed_.at(piece).layout];
    found.sum.places[found.sum.pieces++] = layout.first;
    found.sum.holds_heap |= layout.holds_heap;
  }
  for (const Slot slot : found.slots)
    found.projections.push_back(projection(slot, from.mode(slot.thread), found));
  return found;
}

Projection Nimbers::projection(Slot slot, Mode mode, const Route& route) const {
  const bool kept = keeps(route.pieces, slot.thread);
  const Pool& pool = threads_[slot.thread].pool(mode, slot.end);
  const auto& images = kept || mode == Mode::cut ? pool.same : pool.when_cut;
  const u32 none = route.sum.pieces;
  Projection found{images.at(side_of(mode, route.pieces.mirrored)), {none, none}, {0, 0}};
  for (u32 piece = 0; piece < none; ++piece) {
    const auto& [layout, slots] = placed_.at(route.pieces.shapes[piece]);
    for (u32 axis = 0; axis < slots.size(); ++axis) {
      if (mode == Mode::cut ? slots[axis] != slot : slots[axis].thread != slot.thread) continue;
      found.pieces[slots[axis].end] = piece;
      found.strides[slots[axis].end] =
          tables_.axes[tables_.layouts[layout].first_axis + axis].stride;
    }
  }
  return found;
}

void Nimbers::fill(Placement placement, Context& context) {
  values_ = HostArray<u16>(context.memory, report_.states);
  values_[0] = 0;
  context.begin_phase(Phase::backward, static_cast<unsigned>(tables_.layouts.size()),
                      static_cast<double>(report_.states));
  CYCLES_ON(placement.backward(), fill_skeleton(tables_, values_, context));
  report_.backend = placement.backend;
  report_.retrograde = placement.retrograde;
  if (!context.options.digests) return;
  for (const Layout& layout : tables_.layouts) {
    const std::span table(&values_[layout.first], layout.size);
    report_.digests.push_back({layout.size, hash_bytes(std::as_bytes(table), 0)});
  }
}

std::vector<Located> Nimbers::locate(const Skeleton& member) const {
  std::vector<Located> located;
  for (u32 thread = 0; thread < threads_.size(); ++thread)
    located.push_back(threads_[thread].openings.at(member.marks[thread]).own);
  return located;
}

u32 Nimbers::look_up(const Route& route, std::span<const Located> threads) const {
  Terms terms(route.sum, 0);
  for (const Located& thread : threads) terms.heap ^= thread.image.heap;
  for (std::size_t i = 0; i < route.slots.size(); ++i) {
    const auto [thread, end] = route.slots[i];
    const Projection& projection = route.projections[i];
    terms.add(projection, tables_.images[projection.images + threads[thread].image.states[end]]);
  }
  u32 heap = terms.heap;
  for (u32 piece = route.sum.holds_heap ? 1 : 0; piece < route.sum.pieces; ++piece)
    heap = add_nimbers(heap, values_[terms.places[piece]]);
  return route.sum.holds_heap && heap < kIllegal ? values_[terms.places[0] + heap] : heap;
}

u32 Nimbers::of(const Skeleton& member) const {
  const u32 nimber = look_up(routes_.at(form_.start), locate(member));
  if (nimber >= kIllegal) throw std::logic_error("the rules played do not reach this position");
  return nimber;
}

std::vector<std::pair<Dart, u32>> Nimbers::options_of(const Skeleton& member) const {
  std::vector<std::pair<Dart, u32>> found;
  std::vector<Located> located = locate(member);
  for (u32 thread = 0; thread < threads_.size(); ++thread) {
    const Opening& opening = threads_[thread].openings.at(member.marks[thread]);
    for (const auto& [move, after] : opening.options) {
      located[thread] = after;
      const u32 nimber = look_up(routes_.at(form_.start.with(thread, after.mode)), located);
      if (nimber < kIllegal) found.emplace_back(member.darts[thread][move / 2] ^ move % 2, nimber);
    }
    located[thread] = opening.own;
  }
  return found;
}

RowLevels::RowLevels(const Tables& tables, const Layout& layout, MemoryBudget& memory) {
  const std::span<const Axis> axes(&tables.axes[layout.first_axis], layout.axes);
  const u64 count = layout.size / layout.heaps / axes[0].size;
  if (count > ~u32{0}) throw LimitError("a table of the skeleton method has too many rows");
  rows = HostArray<u32>(memory, count);

  HostArray<u32> levels(memory, count);
  levels[0] = 0;
  u64 known = 1;
  for (const Axis& axis : axes.subspan(1)) {
    for (u64 state = axis.size; state-- > 0;) {
      for (u64 i = 0; i < known; ++i)
        levels[state * known + i] = levels[i] + tables.heights[axis.heights + state];
    }
    known *= axis.size;
  }

  starts.resize(levels[count - 1] + u64{2});
  for (const u32 level : levels) ++starts[level];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (auto row = static_cast<u32>(count); row-- > 0;) rows[--starts[levels[row]]] = row;
}

}  // namespace cycles::detail::skeleton
