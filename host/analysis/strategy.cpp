// Builds a strategy move by move. Of the winning replies, it greedily takes those that lead many
// positions into one, and into one that leaves the opponent few moves.
#include "cycles/strategy.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

#include "analysis/oracle.hpp"
#include "analysis/plays.hpp"
#include "base/random.hpp"
#include "cycles/errors.hpp"
#include "runtime/context.hpp"

namespace cycles {
namespace {

using namespace detail;
using Key = Plays::Key;
using Table = std::vector<std::pair<Key, Key>>;  ///< States and their replies.

class Builder {
 public:
  Builder(Plays& plays, const Options& options)
      : plays_(plays),
        oracle_(plays, options, true),
        misere_(options.rules == Rules::misere),
        context_(options),
        reserved_(context_.memory) {}

  bool mover_wins() { return oracle_.value(plays_.root()) != 0U; }

  /// The first attempt is plain. The others shake the choices, while that is cheap.
  Table best() {
    constexpr std::size_t kEffort = 300'000;
    Table best = attempt(0);
    for (std::size_t spent = best.size(), round = 1;
         spent < kEffort && round < 3000 && best.size() > 1; ++round) {
      Table table = attempt(round % 2 == 0 ? 0.3 : 1.5);
      spent += table.size();
      if (table.size() < best.size()) best = std::move(table);
    }
    return best;
  }

 private:
  /// A position with the opponent to move.
  struct Meeting {
    std::vector<std::pair<std::size_t, Key>> ways;  ///< An index into the level, and a dart.
    double cost = 0;
  };

  /// Where the opponent's moves lead that need a reply, up to symmetry.
  [[nodiscard]] std::vector<Key> questions_after(Key state) const {
    context_.poll();
    std::vector<Key> questions;
    const auto [legal, wins] = plays_.moves(state);
    for_each_bit<Key>(legal & ~wins, [&](Key dart) {
      const Key child = with_dart(state, dart);
      const Plays::Moves moves = plays_.moves(child);
      if (moves.legal != 0 && (misere_ || moves.wins == 0))
        questions.push_back(plays_.least_image(child));
    });
    return distinct(std::move(questions));
  }

  static std::vector<Key> distinct(std::vector<Key> keys) {
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    return keys;
  }

  Key winning_darts(Key state) {
    const auto [known, is_new] = winning_.emplace(state, 0);
    if (is_new) {
      context_.poll();
      const auto [legal, wins] = plays_.moves(state);
      for_each_bit<Key>(legal & ~wins, [&, &darts = known->second](Key dart) {
        darts |= oracle_.value(with_dart(state, dart)) == 0U ? dart : 0;
      });
      reserved_.grow_to(winning_.size() * 1000);
    }
    return known->second;
  }

  Table attempt(double shake) {
    Table table;
    std::vector<Key> level =
        mover_wins() ? std::vector{plays_.root()} : questions_after(plays_.root());
    while (!level.empty()) {
      std::map<Key, Meeting> meetings;
      for (std::size_t i = 0; i < level.size(); ++i) {
        for_each_bit(winning_darts(level[i]), [&](Key dart) {
          auto& ways = meetings[plays_.least_image(with_dart(level[i], dart))].ways;
          if (ways.empty() || ways.back().first != i) ways.emplace_back(i, dart);
        });
      }
      for (auto& [state, meeting] : meetings) {
        const double luck = 1 + shake * static_cast<double>(random_.below(1000)) / 1000;
        meeting.cost = (0.1 + static_cast<double>(questions_after(state).size())) * luck;
      }
      level = cover(level, meetings, table);
    }
    return table;
  }

  /// Gives every position of the level a reply, and returns the next level.
  std::vector<Key> cover(const std::vector<Key>& level, const std::map<Key, Meeting>& meetings,
                         Table& table) const {
    std::vector<bool> answered(level.size());
    std::set<Key> next;
    const auto merit = [&](const Meeting& meeting) {
      return static_cast<double>(std::ranges::count_if(
                 meeting.ways, [&](const auto& way) { return !answered[way.first]; })) /
             meeting.cost;
    };
    std::priority_queue<std::pair<double, Key>> queue;
    for (const auto& [state, meeting] : meetings) queue.emplace(merit(meeting), state);
    while (!queue.empty()) {
      const auto [promised, state] = queue.top();
      queue.pop();
      const Meeting& meeting = meetings.at(state);
      if (const double left = merit(meeting); left < promised) {
        if (left > 0) queue.emplace(left, state);
        continue;
      }
      for (const auto& [index, dart] : meeting.ways) {
        if (!answered[index]) table.emplace_back(level[index], dart);
        answered[index] = true;
      }
      for (const Key question : questions_after(state)) next.insert(question);
    }
    return {next.begin(), next.end()};
  }

  Plays& plays_;
  Oracle oracle_;
  bool misere_;
  Context context_;
  Reservation reserved_;
  std::map<Key, Key> winning_;
  Random random_;
};

}  // namespace

Strategy find_strategy(const Position& position, const Options& options) {
  if (position.finished()) throw InputError("the game is over, so there is nothing to play for");
  Strategy strategy{position, options.rules == Rules::misere, position.to_move(), {}, {}};
  if (!strategy.misere && position.can_complete_cell()) return strategy;
  Plays plays(position);
  for (const BoardSymmetry& symmetry : std::span(plays.symmetries()).subspan(1))
    strategy.symmetries.push_back({symmetry.image, symmetry.reverses});
  Builder builder(plays, options);
  strategy.player = builder.mover_wins() == (position.to_move() == Player::first) ? Player::first
                                                                                  : Player::second;
  for (const auto& [state, dart] : builder.best())
    strategy.replies.push_back({plays.position(state).arrows(), plays.move_of(dart)});
  std::ranges::stable_sort(strategy.replies, std::greater{}, [](const Reply& reply) {
    return std::ranges::count(reply.arrows, Arrow::none);
  });
  return strategy;
}

std::optional<Move> move_in(const Strategy& strategy, const Position& position) {
  const std::vector<Move> legal = position.legal_moves();
  for (const Move move : legal) {
    if (!strategy.misere && position.after(move).cell_completed()) return move;
  }
  const auto reply_under = [&](const auto& image_of) -> std::optional<Move> {
    std::vector<Arrow> arrows(position.arrows().size());
    for (const Move move : position.played()) {
      const Move image = image_of(move);
      const std::optional<EdgeId> edge = position.board().find_edge(image.from, image.to);
      if (!edge) return std::nullopt;
      const bool forward = position.board().edges()[*edge].u == image.from;
      arrows[*edge] = forward ? Arrow::forward : Arrow::backward;
    }
    const auto reply = std::ranges::find(strategy.replies, arrows, &Reply::arrows);
    if (reply == strategy.replies.end()) return std::nullopt;
    const auto move = std::ranges::find(legal, reply->move, image_of);
    return move == legal.end() ? std::nullopt : std::optional(*move);
  };
  std::optional<Move> found = reply_under(std::identity{});
  for (const Strategy::Symmetry& symmetry : strategy.symmetries) {
    if (found) break;
    found = reply_under([&](Move move) {
      if (symmetry.reverses) std::swap(move.from, move.to);
      return Move{symmetry.image.at(move.from), symmetry.image.at(move.to)};
    });
  }
  return found;
}

}  // namespace cycles
