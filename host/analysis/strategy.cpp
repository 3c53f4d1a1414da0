// Builds a strategy move by move. Of the winning replies, it greedily takes those that lead many
// positions into one, and into one that leaves the opponent few moves.
#include "cycles/strategy.hpp"

#include <algorithm>
#include <queue>

#include "analysis/oracle.hpp"
#include "analysis/plays.hpp"
#include "base/random.hpp"
#include "base/sort.hpp"
#include "cycles/errors.hpp"
#include "runtime/parallel.hpp"

namespace cycles {
namespace {

using namespace detail;
using Key = Plays::Key;
using Replies = std::vector<std::pair<Key, Key>>;  ///< States and their replies.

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
  Replies best() {
    constexpr std::size_t kEffort = 300'000;
    Replies best = attempt(0);
    for (std::size_t spent = best.size(), round = 1;
         spent + best.size() <= kEffort && round < 3000 && best.size() > 1; ++round) {
      Replies table = attempt(round % 2 == 0 ? 0.3 : 1.5);
      spent += table.size();
      if (table.size() < best.size()) best = std::move(table);
    }
    return best;
  }

 private:
  /// A winning move from a position of the level, to a position that other such moves may share.
  struct Way {
    Key meeting;
    u32 from;
    u32 dart;
    friend auto operator<=>(const Way&, const Way&) = default;
  };
  /// The ways to one position, in which the opponent is to move.
  struct Meeting {
    std::span<const Way> ways;
    double cost;
  };
  static constexpr u64 kItemsATask = 4096;

  /// The moves that do not lose or win at once, and so have to be thought about.
  [[nodiscard]] Key open_moves(Key state) const {
    if (!misere_) return plays_.safe_moves(state);
    const auto [legal, wins] = plays_.moves(state);
    return legal & ~wins;
  }

  /// Appends the positions that need a reply after the opponent's move, up to symmetry.
  void add_questions(Key state, std::vector<Key>& questions) const {
    for_each_bit(open_moves(state), [&](Key dart) {
      const Key child = with_dart(state, dart);
      if (!misere_ || plays_.moves(child).legal != 0)
        questions.push_back(plays_.least_image(child));
    });
  }

  Replies attempt(double shake) {
    Replies replies;
    std::vector<Key> level;
    mover_wins() ? level.push_back(plays_.root()) : add_questions(plays_.root(), level);
    while (!level.empty()) {
      level.resize(sort_unique(std::span(level)).size());
      const std::vector<Way> ways = winning_ways(level);
      constexpr u64 kBytesAWay =
          sizeof(Way) + sizeof(Meeting) + sizeof(std::pair<double, std::size_t>);
      constexpr u64 kBytesAReply = 150;
      reserved_.grow_to(ways.size() * kBytesAWay + (replies.size() + level.size()) * kBytesAReply);
      level = cover(level, meetings_of(ways, shake), replies);
    }
    return replies;
  }

  std::vector<Way> winning_ways(const std::vector<Key>& level) {
    std::vector<Way> ways;
    for (u32 from = 0; from < level.size(); ++from) {
      context_.poll();
      for_each_bit(open_moves(level[from]), [&](Key dart) {
        const Key child = with_dart(level[from], dart);
        if (oracle_.value(child) == 0U)
          ways.push_back({plays_.least_image(child), from, lowest_index(dart)});
      });
    }
    std::ranges::sort(ways);
    ways.erase(std::ranges::unique(ways, {},
                                   [](const Way& way) { return std::pair(way.meeting, way.from); })
                   .begin(),
               ways.end());
    return ways;
  }

  /// A meeting costs as much as the questions that the opponent can ask there.
  std::vector<Meeting> meetings_of(std::span<const Way> ways, double shake) {
    std::vector<Meeting> meetings;
    for (; !ways.empty(); ways = ways.subspan(meetings.back().ways.size())) {
      const auto end = std::ranges::find_if(
          ways, [&](const Way& way) { return way.meeting != ways[0].meeting; });
      meetings.push_back(
          {{ways.begin(), end}, 1 + shake * static_cast<double>(random_.below(1000)) / 1000});
    }
    parallel_ranges(meetings.size(), kItemsATask, [&](u64 first, u64 count) {
      std::vector<Key> questions;
      for (Meeting& meeting : std::span(meetings).subspan(first, count)) {
        questions.clear();
        add_questions(meeting.ways[0].meeting, questions);
        std::ranges::sort(questions);
        meeting.cost *=
            0.1 + static_cast<double>(std::ranges::unique(questions).begin() - questions.begin());
      }
    });
    return meetings;
  }

  /// Gives every position of the level a reply, and returns the next level.
  std::vector<Key> cover(const std::vector<Key>& level, const std::vector<Meeting>& meetings,
                         Replies& replies) const {
    std::vector<bool> answered(level.size());
    std::vector<Key> next;
    const auto merit = [&](const Meeting& meeting) {
      return static_cast<double>(std::ranges::count_if(
                 meeting.ways, [&](const Way& way) { return !answered[way.from]; })) /
             meeting.cost;
    };
    std::priority_queue<std::pair<double, std::size_t>> queue;
    for (std::size_t i = 0; i < meetings.size(); ++i) queue.emplace(merit(meetings[i]), i);
    for (const std::size_t all = replies.size() + level.size();
         replies.size() < all && !queue.empty();) {
      const auto [promised, i] = queue.top();
      queue.pop();
      if (const double left = merit(meetings[i]); left < promised) {
        if (left > 0) queue.emplace(left, i);
        continue;
      }
      for (const Way& way : meetings[i].ways) {
        if (!answered[way.from]) replies.emplace_back(level[way.from], Key{1} << way.dart);
        answered[way.from] = true;
      }
      add_questions(meetings[i].ways[0].meeting, next);
    }
    return next;
  }

  Plays& plays_;
  Oracle oracle_;
  bool misere_;
  Context context_;
  Reservation reserved_;
  Random random_;
};

}  // namespace

Strategy find_strategy(const Position& position, const Options& options) {
  if (position.finished()) throw InputError("the game is over, so there is nothing to play for");
  Strategy strategy{position, options.rules == Rules::misere, position.to_move(), {}, {}};
  if (!strategy.misere && position.can_complete_cell()) return strategy;
  Plays plays(position);
  strategy.symmetries.assign(plays.symmetries().begin() + 1, plays.symmetries().end());
  Builder builder(plays, options);
  strategy.player = builder.mover_wins() == (position.to_move() == Player::first) ? Player::first
                                                                                  : Player::second;
  // The replies come level by level, so the emptiest positions are first.
  with_threads(with_defaults(options).threads, [&] {
    for (const auto& [state, dart] : builder.best()) {
      Reply& reply = strategy.replies.emplace_back(Reply{position.arrows(), plays.move_of(dart)});
      for_each_bit<Key>(state & ~unmarked(state), [&](Key own) {
        const Dart on_board = position.patterns().dart_of(plays.move_of(own));
        reply.arrows[edge_of(on_board)] = arrow_of(on_board);
      });
    }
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
    if (!found) found = reply_under(symmetry);
  }
  return found;
}

}  // namespace cycles
