// What a list of rules means, and the referee's check of one. Both go by PlainRules, and take
// nothing from the solver or from the search for rules.
#include <algorithm>

#include "analysis/plain_rules.hpp"
#include "cycles/errors.hpp"
#include "cycles/rule_list.hpp"
#include "runtime/context.hpp"

namespace cycles {
namespace {

using detail::PlainRules;

Move turned(Move move) { return {move.to, move.from}; }

bool is_among(Move move, const Darts& darts) {
  return move == darts.move || (darts.either_way && turned(move) == darts.move);
}

class Follower {
 public:
  using Marks = PlainRules::Marks;

  explicit Follower(const RuleList& list) : rules(list.start.board()), list_(list) {
    const std::vector<Move> legal = rules.legal_moves(Marks(list.start.arrows().size()));
    const std::set<Move> markable(legal.begin(), legal.end());
    for (const auto& [one, other] : list.pairing.pairs) {
      if (!markable.contains(one) || !markable.contains(other)) continue;
      answers_.insert(
          {{one, other}, {other, one}, {turned(one), turned(other)}, {turned(other), turned(one)}});
    }
  }

  /// `last` is absent at the start.
  [[nodiscard]] Advice advise(const Marks& marks, std::optional<Move> last) const {
    if (std::vector<Move> wins = rules.completing_moves(marks); !wins.empty())
      return {std::move(wins), "it completes a cell"};
    std::vector<Move> safe = rules.legal_moves(marks);
    std::erase_if(
        safe, [&](Move move) { return !rules.completing_moves(rules.after(marks, move)).empty(); });
    if (const std::optional<Move> opening = list_.pairing.opening; opening && !last) {
      std::erase_if(safe, [&](Move move) { return move != *opening; });
      return {std::move(safe), "the opening"};
    }
    for (std::size_t i = 0; i < list_.rules.size(); ++i) {
      const Rule& rule = list_.rules[i];
      if (!applies(rule, marks, last)) continue;
      std::vector<Move> allowed = safe;
      std::erase_if(allowed, [&](Move move) { return !allows(rule, move, marks, last); });
      if (!allowed.empty()) return {std::move(allowed), "rule " + std::to_string(i + 1)};
    }
    return {std::move(safe), "any move will do"};
  }

  [[nodiscard]] bool is_spare(Move move, const Marks& marks) const {
    const auto answer = answers_.find(move);
    return answer == answers_.end() || marks[rules.step(answer->second).edge] != Arrow::none;
  }

  PlainRules rules;

 private:
  [[nodiscard]] bool applies(const Rule& rule, const Marks& marks, std::optional<Move> last) const {
    const auto is_present = [&](const Darts& darts) {
      const auto [edge, way] = rules.step(darts.move);
      return darts.either_way ? marks[edge] != Arrow::none : marks[edge] == way;
    };
    return (!rule.after || (last && is_among(*last, *rule.after))) &&
           std::ranges::all_of(rule.present, is_present) &&
           std::ranges::none_of(rule.absent, is_present);
  }

  [[nodiscard]] bool allows(const Rule& rule, Move move, const Marks& marks,
                            std::optional<Move> last) const {
    if (rule.action == Rule::Action::play) return is_among(move, rule.darts);
    if (rule.action == Rule::Action::spare) return is_spare(move, marks);
    return last && answers_.contains(*last) && answers_.at(*last) == move;
  }

  const RuleList& list_;
  std::map<Move, Move> answers_;
};

class RulesReferee {
 public:
  using Marks = PlainRules::Marks;

  RulesReferee(const RuleList& list, const Options& options)
      : list_(list), follower_(list), context_(options), reserved_(context_.memory) {}

  RulesVerdict check() {
    const Marks& start = list_.start.arrows();
    verdict_.wins = list_.start.to_move() == list_.player() ? wins_to_move(start, std::nullopt)
                                                            : wins_waiting(start);
    verdict_.positions = met_.size();
    return verdict_;
  }

 private:
  bool loses(std::string ending) {
    verdict_.ending = std::move(ending);
    return false;
  }

  /// The line that is being played stays in the verdict if it is lost.
  template <class WinsAfter>
  bool wins_after_each(const Marks& marks, const std::vector<Move>& moves, WinsAfter wins_after) {
    return std::ranges::all_of(moves, [&](Move move) {
      verdict_.refutation.push_back(move);
      if (!wins_after(follower_.rules.after(marks, move), move)) return false;
      verdict_.refutation.pop_back();
      return true;
    });
  }

  bool wins_to_move(const Marks& marks, std::optional<Move> last) {
    if (follower_.rules.has_cycle_cell(marks)) return loses("has lost to a completed cell");
    const Advice advice = follower_.advise(marks, last);
    if (advice.moves.empty()) {
      if (follower_.rules.legal_moves(marks).empty()) return loses("has no legal move left");
      return loses(!last && list_.pairing.opening ? "has an opening that is illegal or a death move"
                                                  : "has only death moves left");
    }
    return wins_after_each(marks, advice.moves,
                           [&](const Marks& after, Move) { return wins_waiting(after); });
  }

  bool wins_waiting(const Marks& marks) {
    constexpr std::size_t kMostPositions = 20'000'000;
    constexpr std::size_t kMostMoves = 2000;  // Each takes a few frames of the stack.
    constexpr std::size_t kBytesOfANode = 100;
    if (!met_.insert(marks).second) return true;
    if (met_.size() > kMostPositions || verdict_.refutation.size() > kMostMoves)
      throw LimitError("the rules allow too many plays to check them all");
    context_.poll();
    reserved_.grow_to(met_.size() * (kBytesOfANode + marks.size()));
    return wins_after_each(
        marks, follower_.rules.legal_moves(marks),
        [&](const Marks& after, Move move) { return wins_to_move(after, move); });
  }

  const RuleList& list_;
  Follower follower_;
  detail::Context context_;
  detail::Reservation reserved_;
  std::set<Marks> met_;
  RulesVerdict verdict_;
};

}  // namespace

Player RuleList::player() const {
  if (pairing.player) return *pairing.player;
  const Follower follower(*this);
  std::set<EdgeId> spares;
  for (const Move move : follower.rules.legal_moves(start.arrows())) {
    if (follower.is_spare(move, start.arrows())) spares.insert(follower.rules.step(move).edge);
  }
  const bool moves_first = pairing.opening || spares.size() % 2 == 1;
  return moves_first == (start.to_move() == Player::first) ? Player::first : Player::second;
}

Advice advice_of(const RuleList& list, const Position& position) {
  const bool has_begun = position.played().size() > list.start.played().size();
  return Follower(list).advise(position.arrows(),
                               has_begun ? std::optional(position.played().back()) : std::nullopt);
}

RulesVerdict verify_rules(const RuleList& list, const Options& options) {
  if (options.rules == Rules::misere)
    throw InputError("lists of rules are for normal play, not for misere rules");
  return RulesReferee(list, options).check();
}

}  // namespace cycles
