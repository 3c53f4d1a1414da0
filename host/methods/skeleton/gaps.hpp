// Runs of unmarked edges inside a thread, which touch no joint.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "base/portable.hpp"
#include "cycles/position.hpp"
#include "runtime/context.hpp"

namespace cycles::detail::skeleton {

constexpr Arrow opposite(Arrow arrow) {
  if (arrow == Arrow::none) return arrow;
  return arrow == Arrow::forward ? Arrow::backward : Arrow::forward;
}

/// The nimbers of gaps that no cell needs.
class GapNimbers {
 public:
  GapNimbers(u32 longest, const Context& context);

  /// The nimber of a gap between two arrows, where `none` stands for a free end. Returns nothing if
  /// the arrows meet in a sink or a source.
  [[nodiscard]] std::optional<u32> of(Arrow before, u32 length, Arrow after) const;

 private:
  struct Nimbers {
    u32 alike;
    u32 opposed;
    u32 one_free;
    u32 both_free;
  };
  std::vector<Nimbers> by_length_;
};

/// The gaps between the first and last arrows of a thread that helps towards a cell. Sets of gaps
/// that play alike are one class, and class 0 has no gap.
class Middles {
 public:
  struct Class {
    u32 unmarked = 0;          ///< The unmarked edges, counted up to 2.
    u32 nimber = 0;            ///< The nimber of the gaps, once the cell is spoilt.
    std::vector<u32> spoilt;   ///< The nimber after each move that points the other way.
    std::vector<u32> options;  ///< The classes after the other moves.
    u32 height = 0;  ///< The most moves that the class allows. A gap adds at most its length.
    friend auto operator<=>(const Class&, const Class&) = default;
  };

  explicit Middles(const GapNimbers& gaps);

  u32 with_gap(u32 middle, u32 length);
  [[nodiscard]] const Class& operator[](u32 middle) const { return classes_[middle]; }

 private:
  [[nodiscard]] std::optional<u32> simpler(const Class& found) const;
  u32 number(Class found);

  const GapNimbers& gaps_;
  std::vector<Class> classes_;
  std::map<Class, u32> numbers_;
  std::map<std::pair<u32, u32>, u32> sums_;
};

}  // namespace cycles::detail::skeleton
