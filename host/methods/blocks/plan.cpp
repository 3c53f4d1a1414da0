#include "methods/blocks/plan.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "methods/blocks/cost.hpp"
#include "methods/blocks/halves.hpp"
#include "runtime/parallel.hpp"

namespace cycles::detail {
namespace {

/// Counting may take this share of the run's time, up to a limit that keeps `info` quick.
constexpr double kShareForCounting = 1.0 / 15;
constexpr double kMostCountingSeconds = 0.5;
/// The candidates in each round of counting.
constexpr std::array<std::size_t, 3> kRounds{12, 5, 2};
/// Counting for less than this would not get past the pieces that the model knows well.
constexpr double kLeastSecondsForAHalf = 200e-6;

/// A count is cut short to suit the memory. It must not fail, since `info` answers for any budget.
constexpr u64 kNoBudget = std::numeric_limits<u64>::max();

/// The time of all the counting that the memory can hold.
double most_seconds_in(u64 memory) {
  constexpr double kBytesPerGluedOption = 7;
  constexpr double kBytesForFree = 8 << 20;
  return (static_cast<double>(memory) + kBytesForFree) / kBytesPerGluedOption *
         kSecondsPerGluedOption;
}

struct CutCandidate {
  HalfCandidate half;
  std::array<HalfSize, 2> sizes;  ///< Of that half and of the rest.
  std::array<std::unique_ptr<HalfCount>, 2> counts;
  std::size_t inner = 0;  ///< Which of the two gives the columns.
  Cost cost;
};

class TablePlanner {
 public:
  TablePlanner(const CompiledRules& rules, Question question, const Options& options)
      : rules_(in_canonical_order(rules)),
        question_(question),
        options_(options),
        edges_(static_cast<unsigned>(rules.edges())),
        model_(rules_, question.rules == Rules::no_death) {}

  std::optional<TablePlan> plan(const std::optional<Cost>& rival, const Foresee& foresee) {
    for (HalfCandidate& half : find_halves(rules_, symmetries(), model_, search())) {
      CutCandidate& candidate = candidates_.emplace_back();
      candidate.half = std::move(half);
      for (const std::size_t side : {0U, 1U}) {
        candidate.sizes[side] = guess_half(model_, edges_on(candidate, side));
      }
    }
    if (candidates_.empty()) return std::nullopt;
    rank_candidates();
    if (rival && rank(*rival, options_) < rank(candidates_.front().cost, options_)) {
      return std::nullopt;
    }

    if (foresee) foresee(candidates_.front().cost);
    double seconds_for_a_half = 0;
    for (const std::size_t kept : kRounds) {
      candidates_.resize(std::min(kept, candidates_.size()));
      const double seconds = std::min({kShareForCounting * candidates_.front().cost.core_seconds,
                                       kMostCountingSeconds, most_seconds_in(options_.memory)});
      seconds_for_a_half += seconds / static_cast<double>(kRounds.size() * 2 * kept);
      if (seconds_for_a_half >= kLeastSecondsForAHalf) count(seconds_for_a_half);
    }
    candidates_.resize(1);
    count(kLeastSecondsForAHalf);
    const CutCandidate& best = candidates_.front();
    return TablePlan{{rules_, best.half.group, best.counts[1 - best.inner]->order(),
                      best.counts[best.inner]->order(), options_.reductions.merge},
                     best.cost};
  }

 private:
  /// Listing a large group would take longer than solving a small board.
  [[nodiscard]] Group symmetries() const {
    if (!options_.reductions.symmetry) return trivial_group(rules_.moves.size());
    return generate(rules_.moves.size(), find_symmetries(rules_).generators,
                    edges_ < 16 ? 16 : 256);
  }

  /// The care taken grows with the board, as the cost of a poor choice does.
  [[nodiscard]] HalfSearch search() const {
    HalfSearch search{.least_edges = edges_ / 4,
                      .most_edges = std::min(edges_, edges_ / 2 + 1),
                      .beam_width = std::clamp(edges_, 20U, 32U) - 16};
    if (options_.inner_edges) {
      search.least_edges = search.most_edges = std::min(*options_.inner_edges, edges_);
    }
    return search;
  }

  [[nodiscard]] EdgeSet edges_on(const CutCandidate& candidate, std::size_t side) const {
    const EdgeSet all = edges_ == 0 ? 0 : ~EdgeSet{0} >> (kMaxTableEdges - edges_);
    return side == 0 ? candidate.half.edges : all & ~candidate.half.edges;
  }

  void count(double seconds_for_a_half) {
    parallel_tasks(2 * candidates_.size(), [&](u64 task) {
      CutCandidate& candidate = candidates_[task / 2];
      std::unique_ptr<HalfCount>& half = candidate.counts[task % 2];
      if (!half) {
        half = std::make_unique<HalfCount>(rules_, question_.rules, model_,
                                           model_.gluing_order(edges_on(candidate, task % 2)),
                                           memory_);
      }
      half->count_up_to(seconds_for_a_half / kSecondsPerGluedOption);
      candidate.sizes[task % 2] = half->size();
    });
    rank_candidates();
  }

  void rank_candidates() {
    for (CutCandidate& candidate : candidates_) {
      const auto cost_with_inner = [&](std::size_t side) {
        return table_cost(candidate.sizes[1 - side], candidate.sizes[side],
                          candidate.half.group.size(), question_);
      };
      const bool swap = !options_.inner_edges &&
                        rank(cost_with_inner(1), options_) < rank(cost_with_inner(0), options_);
      candidate.inner = swap ? 1 : 0;
      candidate.cost = cost_with_inner(candidate.inner);
    }
    std::ranges::stable_sort(candidates_, {}, [&](const CutCandidate& candidate) {
      Cost weighted = candidate.cost;
      weighted.core_seconds += surcharge(candidate.sizes[0], candidate.sizes[1]);
      return rank(weighted, options_);
    });
  }

  CompiledRules rules_;
  Question question_;
  const Options& options_;
  unsigned edges_;
  SizeModel model_;
  MemoryBudget memory_{kNoBudget};
  std::vector<CutCandidate> candidates_;  ///< The best first.
};

}  // namespace

void refine(TablePlan& plan, Question question, const Options& options) {
  const double seconds_for_a_half = std::min(0.8, most_seconds_in(options.memory)) / 2;
  const TableLayout& layout = plan.layout;
  const SizeModel model(layout.rules, question.rules == Rules::no_death);
  MemoryBudget memory(kNoBudget);
  std::array<HalfSize, 2> sizes;
  parallel_tasks(2, [&](u64 side) {
    HalfCount half(layout.rules, question.rules, model, side == 0 ? layout.outer : layout.inner,
                   memory);
    half.count_up_to(seconds_for_a_half / kSecondsPerGluedOption);
    sizes[side] = half.size();
  });
  plan.cost = table_cost(sizes[0], sizes[1], layout.group.size(), question);
}

std::optional<TablePlan> plan_table(const CompiledRules& rules, Question question,
                                    const Options& options, const std::optional<Cost>& rival,
                                    const Foresee& foresee) {
  if (rules.edges() > kMaxTableEdges) return std::nullopt;
  return TablePlanner(rules, question, options).plan(rival, foresee);
}

}  // namespace cycles::detail
