#include "analysis/plays.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "board/hanging_trees.hpp"
#include "cycles/errors.hpp"

namespace cycles::detail {
namespace {

PartsLayout plain_layout(const Position& start) {
  const CompiledRules rules = compile_rules(start);
  if (rules.edges() > Plays::kMaxEdges) {
    throw LimitError(fmt::format("this takes at most {} edges left to mark, not {}",
                                 Plays::kMaxEdges, rules.edges()));
  }
  return lay_out_parts(rules, {.normal_form = false, .splitting = Splitting::never}, false, false);
}

/// The symmetries that a reader of a drawing sees, with or without reversing every arrow: a group
/// of at most a few hundred that keep the arrows too, the identity first.
std::vector<Strategy::Symmetry> symmetries_keeping(const Position& position) {
  const std::set<Move> arrows(position.played().begin(), position.played().end());
  std::vector<Strategy::Symmetry> kept;
  for (const std::vector<VertexId>& image : automorphisms(position.board(), 128)) {
    for (const bool reverses : {false, true}) {
      Strategy::Symmetry symmetry{image, reverses};
      if (std::ranges::all_of(arrows, [&](Move move) { return arrows.contains(symmetry(move)); }))
        kept.push_back(std::move(symmetry));
    }
  }
  return kept;
}

}  // namespace

Plays::Plays(const Position& start)
    : start_(start), layout_(plain_layout(start)), game_(layout_), view_(game_.view(OnHost{})) {
  safe_view_.rules.no_death = true;
  for (Dart dart = 0; dart < rules().moves.size(); ++dart)
    darts_[rules().moves[dart]] = Key{1} << dart;
}

Plays::Key Plays::dart_of(Move move) const {
  const auto found = darts_.find(move);
  return found == darts_.end() ? 0 : found->second;
}

Position Plays::position(Key state) const {
  Position position = start_;
  for_each_bit<Key>(state & ~unmarked(state), [&](Key dart) { position.play(move_of(dart)); });
  return position;
}

const std::vector<Strategy::Symmetry>& Plays::symmetries() {
  if (!symmetries_.empty()) return symmetries_;
  symmetries_ = symmetries_keeping(start_);
  std::vector<Permutation> elements;
  for (const Strategy::Symmetry& symmetry : symmetries_) {
    Permutation& element = elements.emplace_back();
    for (const Move move : rules().moves) element.push_back(lowest_index(dart_of(symmetry(move))));
  }
  images_ = SymmetryTables<Key>::each(elements);
  return symmetries_;
}

Plays::Key Plays::least_image(Key state) const {
  const SymmetryView<Key> group = images_.view(OnHost{});
  Key least = state;
  for (u32 element = 1; element < group.order(); ++element)
    least = std::min(least, image_of(group, element, state));
  return least;
}

unsigned Plays::count_images(Key state) const {
  const SymmetryView<Key> group = images_.view(OnHost{});
  unsigned fixing = 1;
  for (u32 element = 1; element < group.order(); ++element)
    fixing += image_of(group, element, state) == state ? 1 : 0;
  return group.order() / fixing;
}

}  // namespace cycles::detail
