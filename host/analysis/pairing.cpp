#include "analysis/pairing.hpp"

#include <algorithm>
#include <unordered_map>

#include "cycles/errors.hpp"
#include "runtime/context.hpp"

namespace cycles {
namespace {

using namespace detail;
using Key = Plays::Key;

class Trial {
 public:
  Trial(const Plays& plays, const Pairing& pairing, bool any_spare, Context& context)
      : plays_(plays),
        answers_(answers_of<Key>(plays, pairing)),
        any_spare_(any_spare),
        context_(context),
        reserved_(context.memory) {
    const bool spares_are_odd = count_bits(spare(plays.root())) % 4 != 0;
    player_ = pairing.player.value_or(winner_at(plays.start(), spares_are_odd || pairing.opening));
    if (pairing.opening) opening_ = plays.dart_of(*pairing.opening);
  }

  PairingVerdict verdict() {
    PairingVerdict verdict;
    verdict.player = player_;
    verdict.wins = wins();
    if (verdict.wins) {
      known_.clear();
      any_spare_ = true;
      verdict.needs_care = !wins();
    } else {
      refute(verdict);
    }
    return verdict;
  }

  bool wins() {
    return player_ == plays_.start().to_move() ? wins_to_move(plays_.root(), 0)
                                               : wins_waiting(plays_.root());
  }

 private:
  [[nodiscard]] Key spare(Key state) const {
    Key darts = 0;
    for_each_bit(unmarked(state), [&](Key dart) {
      darts |= (answers_[lowest_index(dart)] & unmarked(state)) == 0 ? dart : 0;
    });
    return darts;
  }

  [[nodiscard]] Key without_death_moves(Key state, Key darts) const {
    Key safe = 0;
    for_each_bit(darts, [&](Key dart) { safe |= plays_.is_death_move(state, dart) ? 0 : dart; });
    return safe;
  }

  /// What the strategy may play after `last`, which is 0 at the start, if no cell can be completed.
  [[nodiscard]] Key choices(Key state, Key last) const {
    const Key legal = plays_.moves(state).legal;
    if (last == 0 && opening_) return *opening_ & legal;
    const Key answer = last == 0 ? 0 : answers_[lowest_index(last)] & legal;
    if (answer != 0 && !plays_.is_death_move(state, answer)) return answer;
    return without_death_moves(state, spare(state) & legal);
  }

  bool wins_to_move(Key state, Key last) {
    if (plays_.moves(state).wins != 0) return true;
    const Key darts = choices(state, last);
    for (Key rest = darts; rest != 0; rest = without_lowest(rest)) {
      if (wins_waiting(with_dart(state, lowest(rest))) != any_spare_) return !any_spare_;
    }
    return any_spare_ && darts != 0;
  }

  /// The opponent's move that beats the strategy, or 0.
  Key beating_move(Key state) {
    const auto [legal, wins] = plays_.moves(state);
    if (wins != 0) return lowest(wins);
    for (Key rest = legal; rest != 0; rest = without_lowest(rest)) {
      if (!wins_to_move(with_dart(state, lowest(rest)), lowest(rest))) return lowest(rest);
    }
    return 0;
  }

  bool wins_waiting(Key state) {
    constexpr std::size_t kMostPositions = 20'000'000;
    if (const auto known = known_.find(state); known != known_.end()) return known->second;
    if (known_.size() > kMostPositions)
      throw LimitError("the pairing allows too many plays to test them all");
    context_.poll();
    reserved_.grow_to(64 * known_.size());
    const bool wins = beating_move(state) == 0;
    return known_[state] = wins;
  }

  void refute(PairingVerdict& verdict) {
    Key state = plays_.root();
    Key last = 0;
    for (bool own = player_ == plays_.start().to_move();; own = !own) {
      const auto [legal, wins] = plays_.moves(state);
      last = own ? lowest(choices(state, last)) : beating_move(state);
      if (last == 0) {
        const Key safe = without_death_moves(state, legal);
        verdict.ending = legal == 0  ? "has no legal move left"
                         : safe == 0 ? "has only death moves left"
                                     : "gets no move from the strategy";
        return;
      }
      verdict.refutation.push_back(plays_.move_of(last));
      if ((last & wins) != 0) {
        verdict.ending = "has lost to a completed cell";
        return;
      }
      state = with_dart(state, last);
    }
  }

  const Plays& plays_;
  std::array<Key, kKeyBits<Key>> answers_;
  Player player_ = Player::first;
  std::optional<Key> opening_;
  bool any_spare_;  ///< Whether the strategy must win with every choice of spare moves.
  std::unordered_map<Key, bool, KeyHash> known_;
  Context& context_;
  Reservation reserved_;
};

/// Cuts the markable edges into walks, by choosing at each vertex which edges run on into each
/// other.
class Sections {
 public:
  Sections(const Plays& plays, std::function<bool(const Pairing&)> accept)
      : moves_(plays.rules().moves), onward_(moves_.size(), kEnd), accept_(std::move(accept)) {
    for (Dart dart = 0; dart < moves_.size(); ++dart) leaving_[moves_[dart].from].push_back(dart);
    for (const auto& [vertex, darts] : leaving_)
      order_.insert(order_.end(), darts.begin(), darts.end());
  }

  bool search(std::size_t index = 0) {
    while (index < order_.size() && onward_[order_[index]] != kEnd) ++index;
    if (tried_ > kMostTried) return false;
    if (index == order_.size()) return try_walks();
    const Dart dart = order_[index];
    const std::vector<Dart>& around = leaving_[moves_[dart].from];
    const auto join_any = [&] {
      return std::ranges::any_of(around, [&](Dart other) {
        if (other <= dart || onward_[other] != kEnd) return false;
        onward_[onward_[other] = dart] = other;
        const bool found = search(index + 1);
        onward_[dart] = onward_[other] = kEnd;
        return found;
      });
    };
    // Threads stay whole as long as anything else is left to try.
    return join_any() || ((around.size() != 2 || cuts_threads) && search(index + 1));
  }

  static constexpr std::size_t kMostTried = 100'000;
  bool cuts_threads = false;

 private:
  static constexpr Dart kEnd = ~Dart{0};

  bool try_walks() {
    ++tried_;
    Pairing pairing;
    std::size_t covered = 0;
    std::vector<bool> taken(moves_.size() / 2);
    for (Dart start = 0; start < moves_.size(); ++start) {
      if (onward_[start] != kEnd || taken[edge_of(start)]) continue;
      std::vector<VertexId> walk{moves_[start].from};
      for (Dart dart = start; dart != kEnd; dart = onward_[reverse(dart)], ++covered) {
        taken[edge_of(dart)] = true;
        walk.push_back(moves_[dart].to);
      }
      add_mirror(pairing, walk);
    }
    // A closed walk has no ends to mirror about. It comes again with a cut in it.
    return covered == taken.size() && accept_(pairing);
  }

  const std::vector<Move>& moves_;
  std::map<VertexId, std::vector<Dart>> leaving_;
  std::vector<Dart> order_;
  std::vector<Dart> onward_;  ///< The other dart of the same walk that leaves each dart's tail.
  std::function<bool(const Pairing&)> accept_;
  std::size_t tried_ = 0;
};

}  // namespace

void detail::require_normal_play(const Position& position, const Options& options) {
  if (options.rules == Rules::misere)
    throw InputError(
        "pairing strategies and lists of rules are for normal play, not for misere rules");
  if (position.cell_completed()) throw InputError("the game is over: a cell is complete");
}

void detail::for_each_pairing(const Plays& plays,
                              const std::function<bool(const Pairing&)>& visit) {
  for (Involution& involution : find_involutions(plays.start().board())) {
    std::erase_if(involution.mirror.pairs, [&](const auto& pair) {
      return plays.dart_of(pair.first) == 0 || plays.dart_of(pair.second) == 0;
    });
    if (visit({std::move(involution.mirror.pairs), {}, {}})) return;
  }
  for (const bool cuts_threads : {false, true}) {
    Sections sections(plays, visit);
    sections.cuts_threads = cuts_threads;
    if (sections.search()) return;
  }
}

std::vector<EdgeId> spare_edges(const Position& position, const Pairing& pairing) {
  const auto edge = [&](Move move) {
    return position.board().find_edge(move.from, move.to).value();
  };
  std::set<EdgeId> spares;
  for (const Move move : position.legal_moves()) spares.insert(edge(move));
  for (const auto& [one, other] : pairing.pairs) {
    if (!spares.contains(edge(one)) || !spares.contains(edge(other))) continue;
    spares.erase(edge(one));
    spares.erase(edge(other));
  }
  if (pairing.opening) spares.erase(edge(*pairing.opening));
  return {spares.begin(), spares.end()};
}

PairingVerdict test_pairing(const Position& position, const Pairing& pairing,
                            const Options& options) {
  require_normal_play(position, options);
  Context context(options);
  const Plays plays(position);
  return Trial(plays, pairing, false, context).verdict();
}

std::optional<Pairing> find_pairing(const Position& position, const Options& options,
                                    const OnSearch& on_progress) {
  require_normal_play(position, options);
  Context context(options);
  const Plays plays(position);
  const bool mover_wins = Solution(options).mover_wins(position);
  // With many spare edges, "some choice of spare moves wins" would only say who wins.
  const std::size_t edges = plays.rules().edges();
  std::size_t most_spares = edges / 3;
  std::optional<Pairing> found;
  const auto wins = [&](Pairing& pairing, bool any_spare) {
    if (!mover_wins) return Trial(plays, pairing, any_spare, context).wins();
    return std::ranges::any_of(position.legal_moves(), [&](Move move) {
      pairing.opening = move;
      return Trial(plays, pairing, any_spare, context).wins();
    });
  };
  double tried = 0;
  const auto accept = [&](Pairing pairing) {
    if (on_progress) on_progress({std::min(1.0, ++tried / (2 * Sections::kMostTried)), {}});
    pairing.player = winner_at(position, mover_wins);
    const std::size_t spares = edges - 2 * pairing.pairs.size();
    const bool sure = wins(pairing, true);
    if (sure || (spares <= most_spares && wins(pairing, false))) {
      found = std::move(pairing);
      most_spares = std::max<std::size_t>(spares, 1) - 1;
    }
    return sure;
  };
  try {
    for_each_pairing(plays, accept);
  } catch (const Stopped&) {
    if (!found) throw;
  }
  return found;
}

}  // namespace cycles
