#include "methods/blocks/plan.hpp"

#include <limits>

#include "board/position_json.hpp"
#include "methods/blocks/cost.hpp"
#include "methods/blocks/halves.hpp"
#include "methods/blocks/run.hpp"
#include "runtime/parallel.hpp"

namespace cycles::detail {
namespace {

/// Counting may take this share of the run's time, up to a limit that keeps `info` quick.
constexpr double kShareForCounting = 1.0 / 15;
constexpr double kMostCountingSeconds = 0.5;
/// The first, short counts of the best guesses may take this share, up to this limit.
constexpr double kShareForTurns = 0.25;
constexpr double kMostSecondsForTurns = 0.02;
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

LimitError past_the_limits(std::size_t edges) {
  return LimitError{fmt::format(
      "the blocks method holds at most {} markable edges, with a cut through at most {} vertices "
      "and cells; this board has {} edges",
      kMaxTableEdges, kMaxShared / 2, edges)};
}

struct CutCandidate {
  HalfCandidate half;
  std::array<HalfSize, 2> sizes;  ///< Of that half and of the rest.
  std::array<std::unique_ptr<HalfCount>, 2> counts;
  std::size_t inner = 0;  ///< Which of the two gives the columns.
  Cost cost;
};

/// A plan that is still choosing its cut. The size model gives a first guess at each candidate, and
/// settle() counts the best of them.
class CutSearch final : public BlocksPlan {
 public:
  explicit CutSearch(const Request& request)
      : BlocksPlan(request.question, {}),
        rules_(in_canonical_order(request.rules)),
        options_(*request.options),
        machine_{.threads = 2,
                 .ranks = request.machine.ranks,
                 .memory = request.machine.memory,
                 .has_workdir = request.machine.has_workdir},
        edges_(static_cast<unsigned>(rules_.edges())),
        model_(rules_, question.rules == Rules::no_death) {
    may_settle_far_lower = true;
    retention.all_values = request.all_values;
    for (HalfCandidate& half : find_halves(rules_, all_symmetries(), model_, search())) {
      CutCandidate& candidate = candidates_.emplace_back();
      candidate.half = std::move(half);
      for (const std::size_t side : {0U, 1U})
        candidate.sizes[side] = guess_half(model_, edges_on(candidate, side));
    }
    if (candidates_.empty()) throw past_the_limits(edges_);
    sort_candidates();
  }

  void settle(const Request& /*request*/) override {
    // The model may be far out on the best guess. So a candidate that is not yet counted gets its
    // turn when it comes to the front, for as long as that takes little beside the run.
    for (int halves = 0; !candidates_[0].counts[0] &&
                         halves * kLeastSecondsForAHalf < kShareForTurns * cheapest_counted();
         halves += 2)
      count(1, kLeastSecondsForAHalf);
    double seconds_for_a_half = 0;
    for (const std::size_t kept : kRounds) {
      const double seconds = std::min({kShareForCounting * cost.core_seconds, kMostCountingSeconds,
                                       most_seconds_in(options_.memory)});
      seconds_for_a_half += seconds / static_cast<double>(kRounds.size() * 2 * kept);
      if (seconds_for_a_half < kLeastSecondsForAHalf) continue;
      candidates_.resize(std::min(kept, candidates_.size()));
      count(candidates_.size(), seconds_for_a_half);
    }
    std::erase_if(candidates_, [](const CutCandidate& candidate) { return !candidate.counts[0]; });
    cost = candidates_.front().cost;
    const CutCandidate& best = candidates_.front();
    set_layout({rules_, best.half.group, best.counts[1 - best.inner]->order(),
                best.counts[best.inner]->order(), options_.reductions.merge});
    candidates_.clear();
  }

 private:
  /// Listing a large group would take longer than solving a small board.
  [[nodiscard]] Group all_symmetries() const {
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

  [[nodiscard]] double cheapest_counted() const {
    const auto counted = std::ranges::find_if(
        candidates_, [](const CutCandidate& each) { return each.counts[0] != nullptr; });
    return counted == candidates_.end()
               ? HUGE_VAL
               : std::min(counted->cost.core_seconds, kMostSecondsForTurns);
  }

  void count(std::size_t first_few, double seconds_for_a_half) {
    parallel_tasks(2 * first_few, [&](u64 task) {
      CutCandidate& candidate = candidates_[task / 2];
      std::unique_ptr<HalfCount>& half = candidate.counts[task % 2];
      if (!half) {
        half = std::make_unique<HalfCount>(rules_, question.rules, model_,
                                           model_.gluing_order(edges_on(candidate, task % 2)),
                                           memory_);
      }
      half->count_up_to(seconds_for_a_half / kSecondsPerGluedOption);
      candidate.sizes[task % 2] = half->size();
    });
    sort_candidates();
  }

  void sort_candidates() {
    const auto order = [&](const Cost& of) {
      return table_price(of, retention.all_values, machine_, Backend::cpu).order(machine_);
    };
    for (CutCandidate& candidate : candidates_) {
      const auto cost_with_inner = [&](std::size_t side) {
        return table_cost(candidate.sizes[1 - side], candidate.sizes[side],
                          candidate.half.group.size(), question);
      };
      const bool swap =
          !options_.inner_edges && order(cost_with_inner(1)) < order(cost_with_inner(0));
      candidate.inner = swap ? 1 : 0;
      candidate.cost = cost_with_inner(candidate.inner);
    }
    std::ranges::stable_sort(candidates_, {}, [&](const CutCandidate& candidate) {
      Cost weighted = candidate.cost;
      weighted.core_seconds += surcharge(candidate.sizes[0], candidate.sizes[1]);
      return order(weighted);
    });
    cost = candidates_.front().cost;
  }

  CompiledRules rules_;
  const Options& options_;  ///< Only settle() uses them.
  Machine machine_;
  unsigned edges_;
  SizeModel model_;
  MemoryBudget memory_{kNoBudget};
  std::vector<CutCandidate> candidates_;  ///< The best first.
};

/// A table that is glued already is kept, if it fits with the further planes.
std::unique_ptr<Plan> offer_refill(const Request& request) {
  const auto* const glued = dynamic_cast<const GluedTable*>(request.leftover);
  if (glued == nullptr || request.all_values) return nullptr;
  // A saved run names its darts by the vertex numbers of the file that began it, and the same board
  // may come back with its lines in another order.
  const CompiledRules present = in_canonical_order(request.rules);
  if (glued->layout.rules.moves != present.moves ||
      !std::ranges::is_permutation(glued->layout.rules.patterns, present.patterns))
    return nullptr;
  auto plan = std::make_unique<BlocksPlan>(request.question, glued->layout);
  plan->cost = refill_cost(glued->layout, glued->table, request.question);
  return plan->cost.bytes <= request.machine.memory ? std::move(plan) : nullptr;
}

std::unique_ptr<Plan> offer_table(const Request& request) {
  const std::size_t edges = request.rules.edges();
  if (edges > kMaxTableEdges) throw past_the_limits(edges);
  // Play without death moves never starts from a cell that can be completed.
  if (request.question.rules == Rules::no_death && request.all_values &&
      request.position->can_complete_cell())
    return nullptr;
  if (std::unique_ptr<Plan> refill = offer_refill(request)) return refill;
  const double seconds_to_plan =
      1e-4 * std::pow(1.25, std::min<double>(static_cast<double>(edges), 20));
  if (request.seconds_to_beat < seconds_to_plan * request.runs_with_a_cap()) return nullptr;
  return std::make_unique<CutSearch>(request);
}

/// Form 1 listed every marking of the outer half. Form 2 has classes on both sides, and form 3 also
/// sets the classes with a threat apart in their level.
std::unique_ptr<Plan> restore_table(const Json& record, Question question, const Board& board) {
  const unsigned form = record.at("canonical_form");
  if (form == 1) return nullptr;
  const Json& json = record.at("layout");
  return std::make_unique<BlocksPlan>(
      question, TableLayout{compiled_rules_from(json, board), json.at("symmetries"),
                            json.at("outer"), json.at("inner"), json.at("merge"), form == 3});
}

}  // namespace

MethodEntry blocks_method() { return {offer_table, restore_table}; }

BlocksPlan::BlocksPlan(Question asked, TableLayout cut) : Plan(Method::blocks, asked) {
  uses_storage = has_cap = true;
  retention.piece_states = kLineBits;
  cost.cores_in_a_card = kTableCoresInACard;
  set_layout(std::move(cut));
}

void BlocksPlan::set_layout(TableLayout cut) {
  layout_ = std::move(cut);
  darts = layout_.rules.moves;
  inner_edges = static_cast<unsigned>(layout_.inner.size());
  symmetries = static_cast<unsigned>(layout_.group.size());
}

void BlocksPlan::refine(const Request& request) {
  const double seconds_for_a_half = std::min(0.8, most_seconds_in(request.options->memory)) / 2;
  const SizeModel model(layout_.rules, question.rules == Rules::no_death);
  MemoryBudget memory(kNoBudget);
  std::array<HalfSize, 2> sizes;
  parallel_tasks(2, [&](u64 side) {
    HalfCount half(layout_.rules, question.rules, model, side == 0 ? layout_.outer : layout_.inner,
                   memory);
    half.count_up_to(seconds_for_a_half / kSecondsPerGluedOption);
    sizes[side] = half.size();
  });
  cost = table_cost(sizes[0], sizes[1], symmetries, question);
}

Price BlocksPlan::price(const Machine& machine, Backend backend) const {
  return table_price(cost, retention.all_values, machine, backend);
}

std::unique_ptr<Run> BlocksPlan::start(const RunSetting& setting) const {
  return std::make_unique<BlocksRun>(layout_, question, retention, setting);
}

void BlocksPlan::write(Json& record, const Board& board) const {
  record["canonical_form"] = layout_.groups_threats ? 3 : 2;
  record["layout"].update({{"outer", layout_.outer},
                           {"inner", layout_.inner},
                           {"merge", layout_.merge},
                           {"symmetries", layout_.group}});
  record["layout"].update(compiled_rules_json(layout_.rules, board));
}

}  // namespace cycles::detail
