// Splits a family into cases by the parity of each letter, and a case that resists into its least
// length and the rest. Each case goes to the searches in turn, the cheapest first.
#include <fmt/ranges.h>

#include "base/message.hpp"
#include "theorems/provers.hpp"
#include "theorems/run_search.hpp"

namespace cycles::detail {
namespace runs {
namespace {

using Sizes = std::vector<Size>;

constexpr int kLeastOpenRun = 3;

struct Attempt {
  Level level;
  double effort;  ///< The positions that it may look at for one case.
};

constexpr std::array kAttempts{Attempt{{3, 2, 4, false}, 5e6}, Attempt{{3, 2, 4, true}, 4e7},
                               Attempt{{6, 4, 9, true}, 1e7}};

struct Verdict {
  Sizes sizes;
  std::optional<Player> winner{};
  std::size_t search = 0;
  std::optional<std::size_t> leg{};  ///< If it is set, that leg's nimbers prove the case instead.
  State start{};  ///< The state that was proved, which may have more boards than the case.
};

struct Leg {
  Sizes sizes;  ///< The one that is open is the leg's.
  NimberProof proof;
};

class CaseProver {
 public:
  CaseProver(const Frame& frame, const ProofRequest& request, Options options)
      : frame_(frame),
        request_(request),
        context_(watched(std::move(options))),
        shortest_(frame, context_) {
    for (const Attempt& attempt : kAttempts)
      searches_.emplace_back(frame, attempt.level, shortest_, context_);
    context_.begin_phase(Phase::forward, 1, 0);
  }

  WinnerProof prove() {
    constexpr double kEffortForSplits = 5e7;
    WinnerProof proof;
    std::vector<Verdict> cases;
    for (Sizes& sizes : first_cases()) cases.push_back({std::move(sizes)});
    try {
      progress_.cases = cases.size();
      for (Verdict& verdict : cases) attempt(verdict, starts_high(verdict.sizes));
      // Each round splits every open case once, so that none takes the effort of the others.
      // A family that is dear to begin with gets as much again.
      const double most_work = 2 * work() + kEffortForSplits * request_.effort;
      for (std::size_t i = 0; i < cases.size() && work() < most_work; ++i) {
        const std::optional<std::array<Verdict, 2>> halves = split(cases[i]);
        if (!halves) continue;
        progress_.cases += 2;
        splits_[i] = cases.size();
        cases.insert(cases.end(), halves->begin(), halves->end());
        for (Verdict& half : std::span(cases).last(2)) attempt(half, false);
      }
    } catch (const Interrupted& stop) {
      proof.obstacle = std::string("the search was ") + stop.what();
      proof.stopped = true;
    } catch (const OverBudget& error) {
      proof.obstacle = error.what();
      proof.over_limit = true;
    }
    proof.keys = keys_for(cases);
    return proof;
  }

 private:
  Options watched(Options options) {
    options.on_progress = [this](const Progress&) {
      if (request_.on_progress) request_.on_progress(progress_);
    };
    return options;
  }

  [[nodiscard]] double work() const {
    u64 sum = shortest_.work();
    for (const Search& search : searches_) sum += search.work();
    return static_cast<double>(sum) + leg_work_;
  }

  [[nodiscard]] bool has_boards(const Sizes& sizes) const {
    Letters values = frame_.least;
    for (std::size_t i = 0; i < sizes.size(); ++i) values[i].second = sizes[i].least;
    return frame_.member(values).has_value();
  }

  /// Each letter takes its short values one by one, and then the even and the odd ones.
  [[nodiscard]] std::vector<Sizes> first_cases() const {
    std::vector<Sizes> cases{{}};
    for (const auto& [letter, least] : frame_.least) {
      std::int64_t first_open = least;
      for (const FrameThread& thread : frame_.threads) {
        if (thread.letter == std::string{letter})
          first_open = std::max<std::int64_t>(first_open, kLeastOpenRun - thread.plus);
      }
      for (const Sizes& shorter : std::exchange(cases, {})) {
        const int step = frame_.by_twos.find(letter) == std::string::npos ? 1 : 2;
        for (std::int64_t value = least; value < first_open + 2; value += step)
          cases.emplace_back(shorter).push_back({static_cast<u8>(value), value >= first_open});
      }
    }
    std::erase_if(cases, [&](const Sizes& sizes) { return !has_boards(sizes); });
    return cases;
  }

  /// A case that starts high is often part of one that starts low, which is far quicker to prove.
  static bool starts_high(const Sizes& sizes) {
    constexpr u8 kHigh = 7;
    return std::ranges::any_of(sizes, [](Size size) { return size.open && size.least >= kHigh; });
  }

  void attempt(Verdict& verdict, bool widens) {
    progress_.working_on = fmt::to_string(fmt::join(texts_of(verdict.sizes), ","));
    try_leg(verdict, false);
    const State start = searches_[0].game().start(verdict.sizes);
    const auto try_with = [&](std::size_t search, const State& state) {
      if (verdict.winner) return;
      const auto effort = static_cast<u64>(kAttempts.at(search).effort * request_.effort);
      verdict = {verdict.sizes, searches_[search].prove(state, effort), search, {}, state};
    };
    for (std::size_t i = 0; i < searches_.size() && widens; ++i) {
      if (const State wider = searches_[i].game().widened(start); hash_of(wider) != hash_of(start))
        try_with(i, wider);
    }
    for (std::size_t i = 0; i < searches_.size(); ++i) try_with(i, start);
    try_leg(verdict, true);
    ++progress_.cases_done;
    context_.advance(0);
  }

  /// Where one leg alone is open, its nimbers may settle the case. They are found only if
  /// `may_start`.
  void try_leg(Verdict& verdict, bool may_start) {
    constexpr double kEffortForALeg = 0.02;
    constexpr double kWorkForAClass = 2'000;
    for (std::size_t i = 0; i < verdict.sizes.size() && !verdict.winner; ++i) {
      Sizes others = verdict.sizes;
      const Size own = std::exchange(others[i], {0, true});
      const std::optional<Frame> frame =
          std::ranges::count(others, true, &Size::open) == 1 ? with_one_leg(others) : std::nullopt;
      if (!frame) continue;
      auto leg = std::ranges::find(legs_, others, &Leg::sizes);
      if (leg == legs_.end() && !(may_start && own.open)) continue;
      if (leg == legs_.end()) {
        Options options = context_.options;
        options.time_limit.reset();
        leg = legs_.insert(
            leg, {others, prove_nimbers(*frame, kEffortForALeg * request_.effort, options)});
        leg_work_ += kWorkForAClass * (leg->proof.theorem.proved
                                           ? static_cast<double>(leg->proof.theorem.states)
                                           : kWorkForAClass);
      }
      const std::optional<NimberPeriod>& law = leg->proof.theorem.nimbers;
      if (!law) continue;
      std::set<Player> winners;
      for (u64 n = own.least; n <= own.least + (own.open ? law->from + 4 * law->period : 0); n += 2)
        winners.insert(law->at(n) == 0 ? Player::second : Player::first);
      if (winners.size() == 1)
        verdict = {verdict.sizes, *winners.begin(), 0,
                   static_cast<std::size_t>(leg - legs_.begin())};
    }
  }

  /// The frame with a number for each letter that is not open, if the other is the length of a leg.
  [[nodiscard]] std::optional<Frame> with_one_leg(const Sizes& sizes) const {
    constexpr int kMostBodyEdges = 24;
    Frame frame = frame_;
    frame.least.clear();
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      if (sizes[i].open) frame.least.push_back(frame_.least[i]);
      for (FrameThread& thread : frame.threads) {
        if (!sizes[i].open && thread.letter == std::string{frame_.least[i].first})
          thread = {thread.ends, {}, thread.plus + sizes[i].least};
      }
    }
    int edges = 0;
    for (const FrameThread& thread : frame.threads)
      edges += !thread.letter.empty() ? 0 : thread.plus == 0 ? kMostBodyEdges + 1 : thread.plus;
    return edges <= kMostBodyEdges && only_leg(frame) ? std::optional(frame) : std::nullopt;
  }

  static std::optional<std::array<Verdict, 2>> split(const Verdict& verdict) {
    constexpr u8 kLongestSingle = 30;
    const auto shortest = std::ranges::min_element(
        verdict.sizes, {}, [](Size size) { return size.open ? size.least : kLongestSingle + 1; });
    if (verdict.winner || !shortest->open || shortest->least > kLongestSingle) return std::nullopt;
    const auto letter = static_cast<std::size_t>(shortest - verdict.sizes.begin());
    std::array<Verdict, 2> halves{Verdict{verdict.sizes}, Verdict{verdict.sizes}};
    halves[0].sizes[letter].open = false;
    halves[1].sizes[letter].least += 2;
    return halves;
  }

  static std::vector<std::string> texts_of(const Sizes& sizes) {
    std::vector<std::string> texts;
    for (const Size size : sizes) texts.push_back(size_text(size));
    return texts;
  }

  [[nodiscard]] Json letters_of(const Sizes& sizes) const {
    Json letters = Json::object();
    for (std::size_t i = 0; i < sizes.size(); ++i)
      letters[std::string{frame_.least[i].first}] = size_text(sizes[i]);
    return letters;
  }

  /// The cases that one is reported as. A split is undone if it proved nothing but single boards.
  [[nodiscard]] std::vector<Verdict> leaves_of(const std::vector<Verdict>& cases,
                                               std::size_t i) const {
    const auto halves = splits_.find(i);
    if (halves == splits_.end()) return {cases[i]};
    std::vector<Verdict> leaves = leaves_of(cases, halves->second);
    std::ranges::move(leaves_of(cases, halves->second + 1), std::back_inserter(leaves));
    const auto is_theorem = [](const Verdict& leaf) {
      return leaf.winner && std::ranges::any_of(leaf.sizes, &Size::open);
    };
    return std::ranges::any_of(leaves, is_theorem) ? leaves : std::vector{cases[i]};
  }

  Json keys_for(const std::vector<Verdict>& cases) {
    std::vector<Verdict> leaves;
    for (std::size_t i = 0; i < cases.size() - 2 * splits_.size(); ++i)
      std::ranges::move(leaves_of(cases, i), std::back_inserter(leaves));
    std::ranges::sort(leaves, {}, &Verdict::sizes);
    Json keys;
    for (const char* const key : {"cases", "unproved", "legs", "strategies"})
      keys[key] = Json::array();
    std::map<std::size_t, std::size_t> legs_used;
    for (const Verdict& leaf : leaves) {
      Json& entry = keys[leaf.winner ? "cases" : "unproved"].emplace_back(
          Json{{"letters", letters_of(leaf.sizes)}});
      if (leaf.winner) entry["winner"] = *leaf.winner;
      if (leaf.winner && !leaf.leg) entry["strategy"] = leaf.search;
      if (!leaf.leg) continue;
      const auto [used, is_new] = legs_used.emplace(*leaf.leg, legs_used.size());
      entry["leg"] = used->second;
      if (!is_new) continue;
      Json fixed = letters_of(legs_[*leaf.leg].sizes);
      fixed.erase(legs_[*leaf.leg].proof.theorem.least.begin()->first);
      keys["legs"]
          .emplace_back(Json{{"fixed", std::move(fixed)}})
          .update(legs_[*leaf.leg].proof.keys);
    }
    for (std::size_t i = 0; i < searches_.size(); ++i) {
      std::vector<std::pair<State, Player>> own;
      for (const Verdict& leaf : leaves) {
        if (leaf.winner && !leaf.leg && leaf.search == i)
          own.emplace_back(leaf.start, *leaf.winner);
      }
      keys["strategies"].push_back(searches_[i].strategy(own));
    }
    return keys;
  }

  const Frame& frame_;
  const ProofRequest& request_;
  ProofProgress progress_;
  Context context_;
  ShortestGames shortest_;
  std::deque<Search> searches_;
  std::vector<Leg> legs_;
  double leg_work_ = 0;
  std::map<std::size_t, std::size_t> splits_;  ///< A case, and the first of its two halves.
};

}  // namespace
}  // namespace runs

WinnerProof prove_winners(const Frame& frame, const ProofRequest& request, const Options& options) {
  if (frame.threads.size() > runs::kMaxThreads)
    throw LimitError(
        fmt::format("a proof of the winner takes at most {} paths between joints, not {}",
                    runs::kMaxThreads, frame.threads.size()));
  const auto is_long = [&](const FrameThread& thread) {
    return thread.length(frame.least) > kMaxFixedLength;
  };
  if (std::ranges::any_of(frame.threads, is_long))
    throw LimitError(message(
        "the shortest board has a path of over {} edges; give a smaller `from`", kMaxFixedLength));
  return runs::CaseProver(frame, request, options).prove();
}

}  // namespace cycles::detail
