// Finds a short list of rules by simulated annealing. A list's cost is the number of turns at which
// it allows a losing move. Each round runs a few chains, with fewer rules than the best list so
// far.
#include <algorithm>
#include <cmath>

#include "analysis/pairing.hpp"
#include "analysis/winning_plays.hpp"
#include "base/random.hpp"
#include "cycles/rule_list.hpp"
#include "runtime/parallel.hpp"

namespace cycles {
namespace {

using namespace detail;

/// The pairings that a list may use, the first of them the most natural.
struct Pairings {
  explicit Pairings(const Plays& plays) {
    constexpr std::size_t kMost = 24;
    for_each_pairing(plays, [&](const Pairing& pairing) {
      const Answers table = answers_of<u64>(plays, pairing);
      if (!pairing.pairs.empty() && std::ranges::count(answers, table) == 0) {
        answers.push_back(table);
        listed.push_back(pairing);
      }
      return answers.size() == kMost || ++tried > 20 * kMost;
    });
    answers.resize(std::max<std::size_t>(answers.size(), 1));
    listed.resize(answers.size());
  }

  std::vector<Answers> answers;
  std::vector<Pairing> listed;
  std::size_t tried = 0;
};

class Chain {
 public:
  Chain(const WinningPlays& plays, const Pairings& pairings, u32 edges, u64 seed, Context& context)
      : plays_(plays), pairings_(pairings), edges_(edges), random_(seed), context_(context) {}

  /// A winning list with at most so many rules, if it finds one.
  std::optional<MaskList> anneal(std::size_t most_rules, u64 work) {
    constexpr double kHot = 0.2;
    constexpr double kCold = 0.03;
    // Many faults fall only in small steps, which heat would drown.
    const double coolness = one_in(2) ? 1 : 6;
    MaskList list{{}, any_pairing(), any_opening()};
    if (most_rules > 0 && one_in(2)) list.rules.emplace_back();
    for (u32 faults = count_faults(list, ~u32{0}); faults > 0;) {
      if (scratch.work > work || context_.stop_reason() != StopReason::none) return std::nullopt;
      const double done = static_cast<double>(scratch.work) / static_cast<double>(work);
      const double heat = kHot * std::pow(kCold / kHot, done) / coolness;
      const MaskList next = changed(list, most_rules);
      // The most faults that will be accepted is drawn first, so that a bad list is soon dropped.
      const double luck = -std::log((static_cast<double>(random_.below(1 << 20)) + 1) / (1 << 20));
      const double longer = static_cast<double>(weight(next)) - static_cast<double>(weight(list));
      const auto most =
          static_cast<u32>((faults + 1) * std::exp(heat * (luck - kPriceOfAWord * longer)));
      if (const u32 found = count_faults(next, std::max(most, 1U)); found < std::max(most, 1U)) {
        list = next;
        faults = found;
      }
    }
    return simplified(std::move(list));
  }

  WinningPlays::Scratch scratch;

 private:
  /// This price keeps idle rules from filling the list.
  static constexpr double kPriceOfAWord = 0.25;

  static std::size_t weight(const MaskList& list) {
    std::size_t words = 0;
    for (const MaskRule& rule : list.rules)
      words += 2 + (rule.present != 0 || rule.absent != 0 ? 1U : 0U);
    return words;
  }

  u32 count_faults(const MaskList& list, u32 most) {
    constexpr u64 kWorkOfAChange = 100;
    scratch.work += kWorkOfAChange;
    return plays_.count_faults(list, pairings_.answers[list.pairing], most, scratch);
  }

  /// Drops each rule and each condition that the win does not need.
  MaskList simplified(MaskList list) {
    const auto tried = [&](auto change) {
      MaskList simpler = list;
      change(simpler.rules);
      const bool wins = count_faults(simpler, 1) == 0;
      if (wins) list = std::move(simpler);
      return wins;
    };
    for (std::size_t i = list.rules.size(); i-- > 0;) {
      if (tried(
              [&](auto& rules) { rules.erase(rules.begin() + static_cast<std::ptrdiff_t>(i)); })) {
        i = list.rules.size();
        continue;
      }
      tried([&](auto& rules) { rules[i].present = rules[i].absent = 0; });
      tried([&](auto& rules) { rules[i].after = 0; });
    }
    return list;
  }

  bool one_in(u64 odds) { return random_.below(odds) == 0; }
  u64 any_darts() { return (1 + random_.below(3)) << 2 * random_.below(edges_); }
  std::size_t any_pairing() { return one_in(2) ? 0 : random_.below(pairings_.answers.size()); }
  u64 any_opening() {
    u64 darts = plays_.openings();
    for (u64 skipped = random_.below(count_bits(darts)); skipped > 0; --skipped)
      darts = without_lowest(darts);
    return lowest(darts);
  }

  MaskRule any_rule() {
    MaskRule rule{one_in(8) ? MaskRule::kAnswer : any_darts(), one_in(2) ? any_darts() : 0};
    if (one_in(4)) (one_in(2) ? rule.present : rule.absent) = any_darts();
    return rule;
  }

  MaskList changed(MaskList list, std::size_t most_rules) {
    std::vector<MaskRule>& rules = list.rules;
    const auto any_place = [&](std::size_t places) {
      return rules.begin() + static_cast<std::ptrdiff_t>(random_.below(places));
    };
    const u64 kind = random_.below(20);
    if (kind == 0 || most_rules == 0) {
      one_in(2) ? list.opening = any_opening() : list.pairing = any_pairing();
    } else if (rules.empty() || (kind < 7 && rules.size() < most_rules)) {
      // Drawn first, since the order of two arguments is the compiler's choice.
      const MaskRule added = any_rule();
      rules.insert(any_place(rules.size() + 1), added);
    } else if (const auto place = any_place(rules.size()); kind < 12) {
      // A rule moves, gives way to a new one elsewhere, or goes.
      const MaskRule rule = kind < 9 ? any_rule() : *place;
      rules.erase(place);
      if (kind < 11) rules.insert(any_place(rules.size() + 1), rule);
    } else if (const MaskRule fresh = any_rule(); kind < 15) {
      place->play = fresh.play;
    } else if (kind < 18) {
      place->after = fresh.after;
    } else {
      *place = {place->play, place->after, fresh.present, fresh.absent};
    }
    return list;
  }

  const WinningPlays& plays_;
  const Pairings& pairings_;
  u32 edges_;
  Random random_;
  Context& context_;
};

RuleList written_out(const MaskList& found, const Plays& plays, const Pairings& pairings,
                     bool mover_wins) {
  const auto darts = [&](u64 mask) {
    return Darts{plays.move_of(lowest(mask)), count_bits(mask) == 2};
  };
  RuleList list{plays.start(), {}, {}};
  for (const MaskRule& mask : found.rules) {
    Rule& rule = list.rules.emplace_back();
    if (mask.play == MaskRule::kAnswer) {
      rule.action = Rule::Action::answer;
      list.pairing.pairs = pairings.listed[found.pairing].pairs;
    } else {
      rule.darts = darts(mask.play);
    }
    if (mask.after != 0) rule.after = darts(mask.after);
    if (mask.present != 0) rule.present = {darts(mask.present)};
    if (mask.absent != 0) rule.absent = {darts(mask.absent)};
  }
  if (found.opening != 0) list.pairing.opening = plays.move_of(found.opening);
  list.pairing.player = winner_at(plays.start(), mover_wins);
  return list;
}

}  // namespace

std::optional<RuleList> find_rules(const Position& position, const RuleSearch& search,
                                   const Options& options) {
  // About half a minute of one core.
  constexpr double kWorkOfAnEffort = 1e10;
  constexpr u64 kChains = 8;
  constexpr double kFirstChain = 1.5e6;
  constexpr double kGrowth = 1.25;  // After a round that finds nothing, the chains get longer.
  require_normal_play(position, options);
  Context context(options);
  const Plays plays(position);
  const WinningPlays winning(plays, context);
  const Pairings pairings(plays);
  const auto edges = static_cast<u32>(plays.rules().edges());

  std::optional<MaskList> best;
  const double budget = search.effort * kWorkOfAnEffort;
  double spent = 0;
  double length = kFirstChain;
  Random seeds(search.seed);
  while (spent < budget && (!best || best->rules.size() > search.enough) &&
         context.stop_reason() == StopReason::none) {
    std::vector<Chain> chains;
    while (chains.size() < kChains)
      chains.emplace_back(winning, pairings, edges, seeds.next(), context);
    std::vector<std::optional<MaskList>> found(kChains);
    const std::size_t most = best ? best->rules.size() - 1 : search.most_rules;
    const auto work = static_cast<u64>(std::min(length, (budget - spent) / kChains));
    with_threads(context.options.threads, [&] {
      parallel_tasks(kChains, [&](u64 i) { found[i] = chains[i].anneal(most, work); });
    });
    if (std::ranges::none_of(found, [](const auto& list) { return list.has_value(); }))
      length *= kGrowth;
    for (u64 i = 0; i < kChains; ++i) {
      spent += static_cast<double>(chains[i].scratch.work);
      if (found[i] && (!best || found[i]->rules.size() < best->rules.size())) best = found[i];
    }
    if (search.on_progress) {
      search.on_progress(
          {std::min(1.0, spent / budget), best ? std::optional(best->rules.size()) : std::nullopt});
    }
  }
  if (!best) context.poll();
  return best ? std::optional(written_out(*best, plays, pairings, winning.mover_wins()))
              : std::nullopt;
}

}  // namespace cycles
