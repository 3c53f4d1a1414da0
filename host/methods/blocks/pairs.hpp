// One step of gluing, as host and device both do it. A marking of a piece with one more edge is a
// pair: a class of the old piece, and a state of the edge. Level by level, from the end of the
// game,
//
//   1. the back end writes each pair's signature: its contact, and the classes that it can move to;
//   2. a pair that has only pointless moves more than some class joins that class;
//   3. the back end finds the other pairs with equal signatures. The first of them is the class.
//
// Then the classes that play can reach are numbered in order, and are the new piece. Which pair
// comes first does not depend on the back end, so every back end gives the same numbers.
#pragma once

#include "methods/blocks/classes.hpp"

namespace cycles::detail {

enum EdgeState : u8 { kForward, kBackward, kUnmarked };
inline constexpr u32 kEdgeStates = 3;

/// Pairs are numbered level by level. Until the step ends, a class goes by its first pair's number.
using PairId = u32;

/// What misère play must know of a contact, to be sure that a move is left.
struct Exposure {
  u16 full_vertices;  ///< Counts the open vertex patterns with no slack. No move lowers the count.
  bool threat;
};

struct JoinView {
  Span<const ContactId> contacts;
  Span<const Exposure> exposures;
  bool misere;
  bool merge;
};

/// A level of pairs: the old classes from `low` up to `middle` with the edge unmarked, then those
/// of the next old level, up to `high`, with the edge marked either way.
struct PairLevel {
  ClassId low;
  ClassId middle;
  ClassId high;

  [[nodiscard]] CYCLES_INLINE PairId first() const { return low + 2 * middle; }
  [[nodiscard]] CYCLES_INLINE u32 size() const { return middle + 2 * high - first(); }
};

struct Signature {
  ContactId contact;
  u32 start;  ///< The place of the pair's first option in Draft::options.
  u32 size;
};

/// Counts classes in its low half and their options in its high half, so one scan sums both.
using Tally = u64;

/// The arrays of one step.
struct Draft {
  Span<const ContactId> old_contacts;
  ListsView old_options;
  JoinView join;

  Span<Signature> signatures;  ///< The signature of each pair.
  Span<PairId> options;        ///< Each pair has room for all the moves that it could have.
  Span<PairId> class_of;       ///< Entry 3c + state is for that pair with old class c, or kIllegal.

  [[nodiscard]] CYCLES_INLINE Span<const PairId> options_of(PairId pair) const {
    return {options.data + signatures[pair].start, signatures[pair].size};
  }
};

/// The size of Draft::options: each old move in three pairs, and two moves on the unmarked edge.
constexpr u64 draft_options(u64 old_classes, u64 old_options) {
  return kEdgeStates * old_options + 2 * old_classes;
}

struct Pair {
  ClassId old;
  EdgeState state;

  [[nodiscard]] CYCLES_INLINE u32 entry() const { return kEdgeStates * old + state; }
};

CYCLES_INLINE Pair pair_at(PairLevel level, PairId pair) {
  const u32 first_marked = kEdgeStates * level.middle;
  if (pair < first_marked) return {pair - 2 * level.middle, kUnmarked};
  return {level.middle + (pair - first_marked) / 2, EdgeState((pair - first_marked) % 2)};
}

/// Where a pair's options go: after the room of all the pairs before it.
CYCLES_INLINE u32 room_of(const ListsView& old, PairLevel level, Pair pair) {
  const u32 middle = old.starts[level.middle];
  const u32 start = old.starts[pair.old];
  if (pair.state == kUnmarked) return 2 * middle + start + 2 * pair.old;
  return middle + 2 * level.middle + start + old.starts[pair.old + pair.state];
}

CYCLES_INLINE bool holds(Span<const u32> list, u32 item) {
  u32 times = 0;  // Counting, with no early exit, compiles to vector code.
  for (u64 i = 0; i < list.size; ++i) times += list[i] == item ? 1 : 0;
  return times != 0;
}

CYCLES_INLINE bool equal_lists(Span<const u32> a, Span<const u32> b) {
  if (a.size != b.size) return false;
  for (u64 i = 0; i < a.size; ++i) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

/// A signature's hash is a sum of one term for its contact and one for each option, so the order of
/// the options does not matter. The low bits of the sum count the options.
inline constexpr u32 kCountBits = 9;
CYCLES_INLINE u64 contact_term(ContactId contact) { return mix_bits(~u64{contact}) << kCountBits; }
CYCLES_INLINE u64 option_term(u32 option) { return (mix_bits(option) << kCountBits) + 1; }
CYCLES_INLINE u32 hash_from(u64 sum) { return static_cast<u32>(sum >> 32); }

CYCLES_INLINE u32 hash_signature(ContactId contact, Span<const u32> options) {
  u64 sum = contact_term(contact);
  for (u64 i = 0; i < options.size; ++i) sum += option_term(options[i]);
  return hash_from(sum);
}

CYCLES_INLINE u32 hash_signature(const Draft& draft, PairId pair) {
  return hash_signature(draft.signatures[pair].contact, draft.options_of(pair));
}

CYCLES_INLINE bool same_signature(const Draft& draft, PairId a, PairId b) {
  return draft.signatures[a].contact == draft.signatures[b].contact &&
         equal_lists(draft.options_of(a), draft.options_of(b));
}

/// Whether a class has a move whatever is on the rest of the board.
CYCLES_INLINE bool always_has_a_move(const Draft& draft, PairId known) {
  const Exposure own = draft.join.exposures[draft.signatures[known].contact];
  const Span<const PairId> options = draft.options_of(known);
  bool found = own.threat;
  for (u64 i = 0; i < options.size; ++i) {
    const Exposure after = draft.join.exposures[draft.signatures[options[i]].contact];
    found |= after.full_vertices == own.full_vertices;
  }
  return found;
}

/// Whether the options hold all of a class's, and each other one has a move to that class.
CYCLES_INLINE bool adds_only_answered_moves(const Draft& draft, Span<const PairId> options,
                                            PairId known) {
  const Span<const PairId> needed = draft.options_of(known);
  u64 found = 0;
  for (u64 i = 0; i < options.size; ++i) {
    if (found < needed.size && options[i] == needed[found]) {
      ++found;
    } else if (options[i] < known || !holds(draft.options_of(options[i]), known)) {
      return false;
    }
  }
  return found == needed.size;
}

/// The class that a pair joins in step 2, or kIllegal. A move that can be answered by a move to
/// that class does not have the class's value, so it does not change the mex. Under misère rules a
/// position with no move has a value that is no mex, so the class must always have one.
///
/// `may_be(known)` is a back end's quick test. It must pass every class that has the pair's contact
/// and whose options are the pair's first ones.
template <class MayBe>
CYCLES_INLINE PairId simpler_class(const Draft& draft, PairId pair, MayBe may_be) {
  const Span<const PairId> options = draft.options_of(pair);
  if (options.size == 0 || !draft.join.merge) return kIllegal;
  // The class is numbered above its own options and below the answered ones, such as the last.
  const Span<const PairId> answers = draft.options_of(options[options.size - 1]);
  const ContactId contact = draft.signatures[pair].contact;
  for (u64 i = 0; i < answers.size; ++i) {
    if (may_be(answers[i]) && draft.signatures[answers[i]].contact == contact &&
        adds_only_answered_moves(draft, options, answers[i]) &&
        (!draft.join.misere || always_has_a_move(draft, answers[i]))) {
      return answers[i];
    }
  }
  return kIllegal;
}

/// A pair's signature before it has any option. The contact is kIllegal if the pair breaks a rule.
CYCLES_INLINE Signature bare_signature(const Draft& draft, PairLevel level, Pair pair) {
  return {draft.join.contacts[kEdgeStates * draft.old_contacts[pair.old] + pair.state],
          room_of(draft.old_options, level, pair), 0};
}

/// Calls `visit` with the class after each of a pair's moves, or with kIllegal.
template <class Visit>
CYCLES_INLINE void for_each_move(const Draft& draft, Pair pair, Visit visit) {
  const Span<const ClassId> old_options = draft.old_options[pair.old];
  for (u64 i = 0; i < old_options.size; ++i)
    visit(draft.class_of[Pair{old_options[i], pair.state}.entry()]);
  if (pair.state != kUnmarked) return;
  visit(draft.class_of[Pair{pair.old, kForward}.entry()]);
  visit(draft.class_of[Pair{pair.old, kBackward}.entry()]);
}

/// What a class adds to the scan, once play is known to reach it.
CYCLES_INLINE Tally tally_of(const Signature& signature) { return u64{signature.size} << 32 | 1; }
CYCLES_INLINE ClassId classes_in(Tally tally) { return static_cast<u32>(tally); }
CYCLES_INLINE u32 options_in(Tally tally) { return static_cast<u32>(tally >> 32); }

/// Copies a pair to the new piece if it is a class that play reaches. `before` holds the scan of
/// the tallies, and the number after the last pair ends the lists.
CYCLES_INLINE void copy_class(const Draft& draft, Span<Tally> before, PairId pair,
                              Span<ContactId> contacts, Span<u32> starts, Span<ClassId> options) {
  const Tally at = before[pair];
  const bool is_end = pair == draft.signatures.size;
  if (!is_end && before[pair + 1] == at) return;
  starts[classes_in(at)] = options_in(at);
  if (is_end) return;
  contacts[classes_in(at)] = draft.signatures[pair].contact;
  const Span<const PairId> moves = draft.options_of(pair);
  for (u64 i = 0; i < moves.size; ++i) options[options_in(at) + i] = classes_in(before[moves[i]]);
}

}  // namespace cycles::detail
