// The skeleton method: dense tables of nimbers, with no key, sort or hash. docs/engine.md explains
// it.
#pragma once

#include "methods/placement.hpp"
#include "methods/question.hpp"
#include "methods/skeleton/shapes.hpp"
#include "methods/skeleton/thread_states.hpp"

namespace cycles::detail::skeleton {

/// The nimbers of some positions of one form, and of the positions one move later.
class Nimbers {
 public:
  /// Solves them all, under the standard or no-death rules. `shapes` is what all_shapes() gives.
  Nimbers(std::span<const Skeleton* const> members, std::span<const Shape> shapes, Rules rules,
          Placement placement, Context& context);

  /// Of a member. Under no-death rules it must have no cell that can be completed.
  [[nodiscard]] u32 of(const Skeleton& member) const;
  /// Each move that the rules allow, with the nimber after it.
  [[nodiscard]] std::vector<std::pair<Dart, u32>> options_of(const Skeleton& member) const;

  [[nodiscard]] const RunReport& report() const { return report_; }

 private:
  /// A shape's table, with its slots in the order of its axes.
  struct Placed {
    u64 layout;
    std::vector<Slot> slots;
  };

  /// How the entries of one shape become a sum of entries of others.
  struct Route {
    Sum sum;
    Pieces pieces;
    std::vector<Slot> slots;
    std::vector<Projection> projections;  ///< For each slot.
  };

  void find_thread_states(std::span<const Skeleton* const> members, Context& context);
  void add_table(const Shape& shape);
  void add_exits(const Shape& shape, const std::vector<Slot>& slots);
  void add_routes_from_start();
  [[nodiscard]] Route route(const Shape& from, std::vector<Slot> slots, const Shape& to) const;
  [[nodiscard]] Projection projection(Slot slot, Mode mode, const Route& route) const;
  void fill(Placement placement, Context& context);

  [[nodiscard]] std::vector<Located> locate(const Skeleton& member) const;
  [[nodiscard]] u32 look_up(const Route& route, std::span<const Located> threads) const;

  Form form_;
  Rules rules_;
  std::vector<u32> lengths_;
  std::vector<ThreadStates> threads_;
  Tables tables_;
  Reservation held_;
  std::map<Shape, Placed> placed_;
  std::map<Shape, Route> routes_;  ///< From the start, and from one move later.
  HostArray<u16> values_;
  RunReport report_;
};

}  // namespace cycles::detail::skeleton
