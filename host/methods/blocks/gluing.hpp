// Finds the classes of a piece by gluing its edges on one at a time, so that no marking of the
// whole piece is ever listed. pairs.hpp explains one step, and each back end has a Gluer for it.
#pragma once

#include <span>
#include <vector>

#include "methods/blocks/contacts.hpp"

namespace cycles::detail {

/// A step as the host lays it out for a back end.
struct GlueStep {
  /// Throws LimitError if the pairs or their moves are too many to number. A store must find the
  /// class of any marking. So with `every_pair`, each pair is a root, and the new Outline::roots
  /// has the class of old class c and a state of the edge at 3c + state.
  GlueStep(const Outline& old, Join edge_join, bool every_pair = false);

  Join join;
  std::vector<PairLevel> levels;  ///< The first level is the end of the game.
  u32 pairs;
  u64 option_room;
  /// The entry in Draft::class_of of each of the new Outline::roots, or kIllegal.
  std::vector<u32> root_entries;
};

/// The new outline, from the scanned tallies at the start of each level and after the last, and
/// the new numbers of the roots.
Outline outline_from(std::span<const Tally> at_levels, std::vector<ClassId> roots);

/// The classes of a growing piece, wherever a back end keeps them.
class Gluer {
 public:
  virtual ~Gluer() = default;
  [[nodiscard]] virtual const Outline& outline() const = 0;
  virtual void glue(const GlueStep& step) = 0;
  /// Ends the gluing.
  virtual Classes take() = 0;
};

/// The classes of the piece with no edge: one, with no move.
Classes empty_piece(MemoryBudget& memory);

/// One side of the cut, fully glued.
struct GluedHalf {
  Classes classes;
  std::vector<Contact> contacts;  ///< A ContactId is an index into this list.
  std::vector<u32> shared;        ///< The pattern that each bit of a contact stands for.
};

}  // namespace cycles::detail
