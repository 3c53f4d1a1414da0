// Play reaches a marking just when it has no sink and no source, and all its complete cells share
// an edge, which can be the last one marked. So positions are listed and counted edge by edge, with
// no search of the game.
#include "analysis/plays.hpp"

#include "analysis/oracle.hpp"
#include "base/message.hpp"
#include "cycles/analysis.hpp"
#include "cycles/errors.hpp"
#include "runtime/context.hpp"

namespace cycles {
namespace detail {
namespace {

using Key = Plays::Key;

struct Closing {
  Key darts;
  bool cell;
};

/// The patterns by their last edge.
std::vector<std::vector<Closing>> closings_of(const CompiledRules& rules) {
  std::vector<std::vector<Closing>> closings(rules.edges());
  for (const Pattern& pattern : rules.patterns) {
    Key darts = 0;
    for (const Dart dart : pattern.darts) darts |= Key{1} << dart;
    closings[highest_index(darts) / 2].push_back({darts, pattern.kind == PatternKind::cell});
  }
  return closings;
}

/// Narrows the darts that all complete cells share. That leaves none if the marks cannot be
/// reached.
Key shared_after(const std::vector<Closing>& closing, Key marks, Key shared) {
  for (const Closing& pattern : closing) {
    if (is_subset(pattern.darts, marks)) shared &= pattern.cell ? pattern.darts : 0;
  }
  return shared;
}

constexpr Key kNoCell = ~Key{0};

}  // namespace

void for_each_state(const Plays& plays, unsigned least, unsigned most,
                    const std::function<void(Key, bool)>& visit) {
  const auto closings = closings_of(plays.rules());
  const auto edges = static_cast<unsigned>(closings.size());
  const auto extend = [&](const auto& self, unsigned edge, Key marks, Key shared) -> void {
    const unsigned level = count_bits(marks);
    if (shared == 0 || level > most || level + edges - edge < least) return;
    if (edge == edges) return visit(plays.root() & ~reversed(marks), shared != kNoCell);
    self(self, edge + 1, marks, shared);
    for (const Key more : {marks | (Key{1} << (2 * edge)), marks | (Key{2} << (2 * edge))}) {
      self(self, edge + 1, more, shared_after(closings[edge], more, shared));
    }
  };
  extend(extend, 0, 0, kNoCell);
}

}  // namespace detail

using namespace detail;

std::vector<LevelCount> count_positions(const Position& position, const Options& options) {
  const auto played = static_cast<unsigned>(position.played().size());
  if (position.finished()) return {{played, 1, {}}};
  const CompiledRules rules = compile_rules(position);
  if (rules.edges() > Plays::kMaxEdges) return {};
  const auto closings = closings_of(rules);
  const Context context(options);
  const u64 most_kinds = std::min<u64>(context.options.memory / 4096, 300'000);
  // Markings are alike if they agree on the marks of the patterns that may still fill.
  std::map<std::pair<Key, Key>, std::vector<u128>> kinds{{{0, kNoCell}, {1}}};
  for (unsigned edge = 0; edge < rules.edges(); ++edge) {
    const Key done = all_darts<Key>(edge + 1);
    for (const auto& [kind, counts] : std::exchange(kinds, {})) {
      context.poll();
      for (const Key dart : {Key{0}, Key{1} << (2 * edge), Key{2} << (2 * edge)}) {
        const Key shared = shared_after(closings[edge], kind.first | dart, kind.second);
        if (shared == 0) continue;
        Key kept = 0;
        for (const std::vector<Closing>& later : std::span(closings).subspan(edge + 1)) {
          for (const Closing& pattern : later)
            kept |=
                is_subset<Key>(pattern.darts & done, kind.first | dart) ? pattern.darts & done : 0;
        }
        std::vector<u128>& sums = kinds[{kept, shared}];
        sums.resize(edge + 2);
        for (std::size_t level = 0; level < counts.size(); ++level)
          sums[level + (dart != 0 ? 1 : 0)] += counts[level];
      }
    }
    if (kinds.size() > most_kinds) return {};
  }
  std::vector<LevelCount> levels;
  u128 total = 0;
  for (unsigned level = 0; level <= rules.edges(); ++level) {
    u128 count = 0;
    for (const auto& [kind, counts] : kinds) count += counts[level];
    if (count > 0) levels.push_back({played + level, static_cast<u64>(count), {}});
    total += count;
  }
  return total >> 64 == 0 ? levels : std::vector<LevelCount>();
}

void for_each_position(const Position& start, const PositionFilter& filter, const Options& options,
                       const std::function<void(const FoundPosition&)>& visit) {
  if (filter.value > 0 && options.winner_only)
    throw InputError(message("`winner_only` finds no nimber to filter by, but 0"));
  const auto played = static_cast<unsigned>(start.played().size());
  const unsigned end_value = options.rules == Rules::misere ? 1 : 0;
  FoundPosition found{start.played(), {}, false, true, start.unmarkable_edges(), 1};
  const auto offer = [&](std::optional<unsigned> value) {
    found.mover_wins = value != 0U;
    if (!options.winner_only) found.nimber = value;
    if (!filter.value || value == filter.value) visit(found);
  };
  if (played > filter.most_level) return;
  if (start.finished()) {
    if (played >= filter.least_level) offer(end_value);
    return;
  }
  Plays plays(start);
  if (filter.up_to_symmetry) plays.symmetries();
  std::optional<double> questions;
  for (const LevelCount& level : count_positions(start, options)) {
    if (level.level >= filter.least_level && level.level <= filter.most_level)
      questions = questions.value_or(0) + static_cast<double>(level.positions);
  }
  Oracle oracle(plays, options, options.winner_only, questions.value_or(HUGE_VAL));
  const Context context(options);
  const std::size_t unmarkable_at_start = found.unmarkable.size();
  for_each_state(
      plays, filter.least_level - std::min(filter.least_level, played), filter.most_level - played,
      [&](Plays::Key state, bool complete) {
        context.poll();
        if (filter.up_to_symmetry && plays.least_image(state) != state) return;
        const Plays::Key legal = plays.moves(state).legal;
        found.finished = complete || legal == 0;
        if (filter.finished && !found.finished) return;
        found.arrows.resize(played);
        for_each_bit<Plays::Key>(state & ~unmarked(state), [&](Plays::Key dart) {
          found.arrows.push_back(plays.move_of(dart));
        });
        found.unmarkable.resize(unmarkable_at_start);
        for_each_bit<Plays::Key>(
            unmarked(state) & ~both_ways(legal) & forward_darts<Plays::Key>(),
            [&](Plays::Key dart) {
              found.unmarkable.push_back(edge_of(start.patterns().dart_of(plays.move_of(dart))));
            });
        if (filter.up_to_symmetry) found.copies = plays.count_images(state);
        offer(found.finished ? end_value : oracle.value(state));
      });
}

}  // namespace cycles
