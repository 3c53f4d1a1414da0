// A position is brainless when the lengths of all its plays have one parity. Random plays nearly
// always show when they do not. Otherwise the parities of every part are worked out.
#include <unordered_map>

#include "base/keys.hpp"
#include "base/random.hpp"
#include "cycles/analysis.hpp"
#include "cycles/errors.hpp"
#include "methods/parts/game.hpp"
#include "runtime/context.hpp"

namespace cycles {
namespace {

using namespace detail;

/// Bit 0: some play has even length. Bit 1: some has odd.
using Parities = unsigned;
constexpr Parities kEven = 1;
constexpr Parities kBoth = 3;

Parities sum_of(Parities a, Parities b) {
  return a == kBoth || b == kBoth ? kBoth : a == b ? kEven : 2;
}

/// Plays on at random, and files the play under its winner.
void finish(const Position& start, Position position, Random& random, Brainless& found) {
  for (std::vector<Move> moves; !(moves = position.legal_moves()).empty();)
    position.play(moves[random.below(moves.size())]);
  const auto played = std::span(position.played()).subspan(start.played().size());
  found.plays.at(position.to_move() == Player::first ? 1 : 0).assign(played.begin(), played.end());
}

bool has_both(const Brainless& found) { return !found.plays[0].empty() && !found.plays[1].empty(); }

template <class Key>
class Search {
 public:
  Search(const PartsLayout& layout, Context& context)
      : game_(layout), view_(game_.view(OnHost{})), context_(context), reserved_(context.memory) {
    // On a wide key, finding the least image is nearly all of the work.
    if (sizeof(Key) > sizeof(u128))
      cost_ *= std::max<u64>(1, layout.symmetries.size() * sizeof(Key) / 128);
  }

  Brainless run(const Position& start) {
    Brainless found;
    found.holds = of(start) != kBoth;
    Random random;
    // Somewhere along a line of positions with both parities, the moves part ways.
    for (Position at = start; !found.holds && !has_both(found);) {
      for (const Move move : at.legal_moves()) {
        const Position child = at.after(move);
        finish(start, child, random, found);
        if (of(child) != kBoth) continue;
        at = child;
        break;
      }
    }
    return found;
  }

 private:
  Parities of(const Position& position) {
    return position.cell_completed()
               ? kEven
               : of_sum(key_of<Key>(marking_of(position, game_.layout().compiled.moves)));
  }

  Parities of_sum(const Key& position) {
    Parities sum = kEven;
    for_each_part(view_, position, [&](const Key& part) {
      sum = sum == kBoth ? sum : sum_of(sum, of_part(view_.canonical(part)));
    });
    return sum;
  }

  Parities of_part(const Key& part) {
    constexpr u64 kMostWork = 400'000'000;
    work_ += cost_;
    if (work_ > kMostWork) throw LimitError("too many parts");
    if (const auto known = known_.find(part); known != known_.end()) return known->second;
    context_.poll();
    Parities found = 0;
    view_.for_each_move(
        part, [&](const Key& rest) { found |= found == kBoth ? 0 : sum_of(2, of_sum(rest)); });
    reserved_.grow_to(known_.size() * (sizeof(Key) + 48));
    return known_[part] = found;
  }

  CyclesParts<Key> game_;
  PartsView<Key> view_;
  std::unordered_map<Key, Parities, KeyHash> known_;
  const Context& context_;
  Reservation reserved_;
  u64 cost_ = sizeof(Key);  ///< Of one part.
  u64 work_ = 0;
};

}  // namespace

std::optional<Brainless> find_brainless(const Position& position, const Options& options) {
  Brainless found;
  found.holds = position.finished();
  Random random;
  // A play takes time as the square of the edges.
  const std::size_t edges = position.board().edges().size() + 1;
  const std::size_t plays = std::min<std::size_t>(40, 10'000'000 / edges / edges);
  for (std::size_t play = 0; play < plays && !found.holds && !has_both(found); ++play)
    finish(position, position, random, found);
  if (found.holds || has_both(found)) return found;
  const CompiledRules rules = compile_rules(position);
  if (rules.edges() > kMaxPartsEdges) return std::nullopt;
  Context context(options);
  const PartsLayout layout =
      lay_out_parts(rules, {.splitting = Splitting::without_cells}, true, true);
  try {
    return with_key(2 * layout.edges(),
                    [&]<class Key>(Key) { return Search<Key>(layout, context).run(position); });
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

}  // namespace cycles
