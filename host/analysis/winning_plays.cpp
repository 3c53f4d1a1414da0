#include "analysis/winning_plays.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "analysis/oracle.hpp"

namespace cycles::detail {

// The walk is breadth first, so that each position's lists are filled in the order of its number.
WinningPlays::WinningPlays(const Plays& plays, Context& context) : held_(context.memory) {
  constexpr std::size_t kMostPositions = 20'000'000;
  constexpr std::size_t kBytesOfAPosition = 200;
  if (plays.rules().edges() > kMaxEdges) {
    throw LimitError(fmt::format("a search for rules takes at most {} edges left to mark, not {}",
                                 kMaxEdges, plays.rules().edges()));
  }
  Oracle oracle(plays, context.options, true);
  // Turns and waits are numbered apart. The number of arrows tells which a position is.
  std::unordered_map<Plays::Key, u32, KeyHash> numbers;
  std::vector<Plays::Key> waiting;
  const auto wait_at = [&](Plays::Key state) {
    const auto [place, is_new] = numbers.emplace(state, waiting.size());
    if (is_new) waiting.push_back(state);
    return place->second;
  };
  const auto turn_at = [&](Plays::Key state) {
    const auto [place, is_new] = numbers.emplace(state, turns_.size());
    const u32 number = place->second;
    if (!is_new) return number;
    Turn turn{static_cast<u64>(state & ~unmarked(state)), 0, 0,
              static_cast<u32>(waits_after_.size())};
    for_each_bit(plays.moves(state).legal, [&](Plays::Key dart) {
      if (plays.is_death_move(state, dart)) return;
      turn.safe |= static_cast<u64>(dart);
      if (oracle.value(with_dart(state, dart)) != 0U) return;
      turn.winning |= static_cast<u64>(dart);
      waits_after_.push_back(wait_at(with_dart(state, dart)));
    });
    turns_.push_back(turn);
    return number;
  };

  const Plays::Key root = plays.root();
  mover_wins_ = plays.moves(root).legal != 0 && oracle.value(root) != 0U;
  if (plays.moves(root).wins != 0) return;
  mover_wins_ ? turn_at(root) : wait_at(root);
  for (std::size_t done = 0; done < waiting.size();) {
    const Plays::Key state = waiting[done++];  // The list grows on the way.
    for_each_bit(plays.moves(state).legal, [&](Plays::Key dart) {
      if (!plays.is_death_move(state, dart))
        replies_.push_back({turn_at(with_dart(state, dart)), lowest_index(dart)});
    });
    first_reply_.push_back(static_cast<u32>(replies_.size()));
    if (numbers.size() > kMostPositions)
      throw LimitError("this board has too many positions for a search for rules");
    context.poll();
    held_.grow_to(kBytesOfAPosition * numbers.size());
  }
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
