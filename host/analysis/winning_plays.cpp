#include "analysis/winning_plays.hpp"

#include <fmt/format.h>

#include <bit>
#include <unordered_map>

#include "analysis/key_hash.hpp"
#include "analysis/oracle.hpp"
#include "cycles/errors.hpp"

namespace cycles::detail {

/// Goes breadth first, so that the lists of each position are filled in the order of its number.
class WinningPlays::Builder {
 public:
  using Key = Plays::Key;

  Builder(WinningPlays& built, const Plays& plays, Context& context)
      : built_(built), plays_(plays), context_(context), oracle_(plays, context.options, true) {}

  void build() {
    const Key root = plays_.root();
    built_.mover_wins_ = plays_.moves(root).legal != 0 && oracle_.value(root) != 0U;
    if (plays_.moves(root).wins != 0) return;
    built_.mover_wins_ ? turn_at(root) : wait_at(root);
    for (std::size_t done = 0; done < waiting_.size();) {
      const Key state = waiting_[done++];  // The list grows on the way.
      for_each_bit(plays_.moves(state).legal, [&](Key dart) {
        if (!plays_.is_death_move(state, dart))
          built_.replies_.push_back({turn_at(with_dart(state, dart)), lowest_index(dart)});
      });
      built_.first_reply_.push_back(static_cast<u32>(built_.replies_.size()));
      check_size();
    }
  }

 private:
  u32 wait_at(Key state) {
    const auto [place, is_new] = numbers_.emplace(state, waiting_.size());
    if (is_new) waiting_.push_back(state);
    return place->second;
  }

  u32 turn_at(Key state) {
    const auto [place, is_new] = numbers_.emplace(state, built_.turns_.size());
    const u32 number = place->second;
    if (!is_new) return number;
    Turn turn{static_cast<u64>(state & ~unmarked(state)), 0, 0,
              static_cast<u32>(built_.waits_after_.size())};
    for_each_bit(plays_.moves(state).legal, [&](Key dart) {
      if (plays_.is_death_move(state, dart)) return;
      turn.safe |= static_cast<u64>(dart);
      if (oracle_.value(with_dart(state, dart)) != 0U) return;
      turn.winning |= static_cast<u64>(dart);
      built_.waits_after_.push_back(wait_at(with_dart(state, dart)));
    });
    built_.turns_.push_back(turn);
    return number;
  }

  void check_size() {
    constexpr std::size_t kMostPositions = 20'000'000;
    constexpr std::size_t kBytesOfAPosition = 200;
    if (numbers_.size() > kMostPositions)
      throw LimitError("this board has too many positions for a search for rules");
    context_.poll();
    built_.held_.grow_to(kBytesOfAPosition * numbers_.size());
  }

  WinningPlays& built_;
  const Plays& plays_;
  Context& context_;
  Oracle oracle_;
  /// Turns and waits are numbered apart. The number of arrows tells which a position is.
  std::unordered_map<Key, u32, KeyHash> numbers_;
  std::vector<Key> waiting_;
};

WinningPlays::WinningPlays(const Plays& plays, Context& context) : held_(context.memory) {
  if (plays.rules().edges() > kMaxEdges) {
    throw LimitError(fmt::format("a search for rules takes at most {} edges left to mark, not {}",
                                 kMaxEdges, plays.rules().edges()));
  }
  Builder(*this, plays, context).build();
}

u32 WinningPlays::count_faults(const MaskList& list, const Answers& answers, u32 most,
                               Scratch& scratch) const {
  scratch.seen.resize(first_reply_.size());
  scratch.todo.clear();
  const u32 stamp = ++scratch.stamp;
  const auto go_on = [&](const Turn& turn, u64 darts) {
    for_each_bit(darts, [&](u64 dart) {
      const u32 wait = waits_after_[turn.first_wait + count_bits(turn.winning & (dart - 1))];
      if (std::exchange(scratch.seen[wait], stamp) != stamp) scratch.todo.push_back(wait);
    });
  };
  if (!mover_wins_) scratch.todo.push_back(0);
  if (list.opening != 0) go_on(turns_[0], list.opening);

  u32 faults = 0;
  for (std::size_t next = 0; next < scratch.todo.size() && faults < most; ++next) {
    const u32 wait = scratch.todo[next];
    scratch.work += (first_reply_[wait + 1] - first_reply_[wait]) * (list.rules.size() + 2);
    for (u32 i = first_reply_[wait]; i < first_reply_[wait + 1]; ++i) {
      const Turn& turn = turns_[replies_[i].turn];
      const u32 last = replies_[i].dart;
      u64 allowed = turn.safe;
      for (const MaskRule& rule : list.rules) {
        const u64 darts = turn.safe & (rule.play == MaskRule::kAnswer ? answers[last] : rule.play);
        if (darts == 0 || (rule.after != 0 && (rule.after >> last) % 2 == 0) ||
            (rule.present != 0 && (rule.present & turn.played) == 0) ||
            (rule.absent & turn.played) != 0)
          continue;
        allowed = darts;
        break;
      }
      const u64 kept = allowed & turn.winning;
      faults += kept != allowed ? 1 : 0;
      go_on(turn, kept != 0 ? kept : lowest(turn.winning));
    }
  }
  return faults;
}

}  // namespace cycles::detail
