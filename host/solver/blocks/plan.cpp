#include "solver/blocks/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/parallel.hpp"
#include "cycles/errors.hpp"
#include "solver/blocks/cuts.hpp"
#include "solver/blocks/estimate.hpp"

namespace cycles::detail {
namespace {

constexpr unsigned kMaxOuterEdges = 64;
constexpr unsigned kMaxInnerEdges = 32;
constexpr std::size_t kMaxSymmetries = 256;

// Seconds on one core of the machine in docs/performance.md. Only their ratios steer a plan.
constexpr double kPerOuterState = 0.8e-6;
constexpr double kPerBlockByte = 0.85e-9;
constexpr double kPerInnerState = 0.7e-6;
constexpr double kPerRow = 0.6e-6;
constexpr double kPerSample = 1e-6;
/// A tile of about this many rows outgrows the second-level cache.
constexpr double kRowsInCache = 32768;

struct Candidate {
  Cut cut;
  std::vector<double> outer_levels;
  double inner_states = 0;  ///< Up to symmetry.
  double rows = 0;
  Cost cost;
};

double sum(const std::vector<double>& levels) {
  return std::accumulate(levels.begin(), levels.end(), 0.0);
}

double build_seconds(const Candidate& candidate) {
  return candidate.inner_states * kPerInnerState + candidate.rows * kPerRow;
}

Cost cost_of(const Candidate& candidate, unsigned planes) {
  const double block_bytes = planes * candidate.rows / 8;
  const double states = sum(candidate.outer_levels);
  double widest = 0;
  for (std::size_t i = 1; i < candidate.outer_levels.size(); ++i) {
    widest = std::max(widest, candidate.outer_levels[i - 1] + candidate.outer_levels[i]);
  }
  constexpr double kHeldAtOnce = 0.7;  // Of two levels, as the lower is freed from its top.
  constexpr double kCompressed = 0.6;
  const double per_byte = kPerBlockByte * (1 + 0.2 * candidate.rows / kRowsInCache);
  return {
      .states = states,
      .core_seconds = states * (kPerOuterState + block_bytes * per_byte) + build_seconds(candidate),
      .bytes = 8 * states + (kHeldAtOnce * widest + 1536) * block_bytes + 100 * candidate.rows,
      .thread_bytes = 64 * candidate.rows + 512 * block_bytes,
      .device_bytes = 1.2 * widest * (block_bytes + 8),
      .disk_bytes = 4 * states + 1.5 * kCompressed * widest * block_bytes,
      .store_bytes = states * (4 + kCompressed * block_bytes),
      .bus_bytes = kKeyCrossings * 8 * states};
}

/// The order of a group, or 1 if some element fixes most darts, and so leaves many states as they
/// are.
std::size_t useful_order(const Group& group) {
  const auto stirs = [](const Permutation& element) {
    std::size_t moved = 0;
    for (Dart dart = 0; dart < element.size(); ++dart) moved += element[dart] != dart ? 1 : 0;
    return 2 * moved > element.size();
  };
  return std::ranges::all_of(std::span(group).subspan(1), stirs) ? group.size() : 1;
}

class Planner {
 public:
  Planner(const CompiledRules& rules, Question question, Context& context,
          std::size_t least_symmetries = 1)
      : rules_(rules),
        least_symmetries_(least_symmetries),
        question_(question),
        context_(context),
        edges_(static_cast<unsigned>(rules.edges())),
        half_{question.rules == Rules::no_death, context.options.reductions.normal_form,
              context.options.reductions.merge} {}

  [[nodiscard]] bool takes_the_board() const {
    const auto [least, most] = sizes();
    return least <= most && edges_ - most <= kMaxOuterEdges;
  }

  std::optional<BlocksPlan> plan(const std::optional<Cost>& rival) {
    std::vector<Candidate> candidates = shortlist();
    if (rival && !candidates.empty() && is_far_worse(candidates[0].cost, *rival))
      return std::nullopt;
    std::optional<BlocksPlan> best;
    // Merging is hard to predict, so the likeliest cuts are built while that costs little.
    double spent = 0;
    double best_build = 0;
    for (Candidate& candidate : candidates) {
      spent += build_seconds(candidate);
      if (best && (spent > std::min(best->cost.core_seconds / 20, 2.0) ||
                   is_far_worse(candidate.cost, best->cost))) {
        break;
      }
      Split split = make_split(rules_, candidate.cut.group, candidate.cut.inner);
      auto tables =
          BlockTables::build(split, half_, question_.rules == Rules::misere, false, context_);
      if (!tables) continue;
      tables->set_planes(question_.cap);
      candidate.rows = tables->rows();
      const Cost cost = cost_of(candidate, question_.cap);
      if (!best || rank(cost) < rank(best->cost)) {
        best_build = build_seconds(candidate);
        best = BlocksPlan{std::move(split), half_, std::move(*tables), cost};
      }
    }
    // The tables are built now, so their cost no longer counts against a rival.
    if (best) best->cost.core_seconds -= best_build;
    if (best && rival && rank(*rival) < rank(best->cost)) return std::nullopt;
    return best;
  }

 private:
  [[nodiscard]] bool is_far_worse(const Cost& cost, const Cost& than) const {
    return rank(cost) > std::pair(rank(than).first, 1.4 * rank(than).second);
  }

  [[nodiscard]] std::pair<bool, double> rank(const Cost& cost) const {
    return detail::rank(cost, context_.options);
  }

  /// The sizes of inner half worth a look. Past 16 edges hardly any fits the rows of a block.
  [[nodiscard]] std::pair<unsigned, unsigned> sizes() const {
    if (const auto asked = context_.options.inner_edges) {
      const unsigned size = std::min({*asked, edges_, kMaxInnerEdges});
      return {size, size};
    }
    const unsigned most = std::min(edges_ / 2 + edges_ / 24, 16U);
    return {edges_ > kMaxOuterEdges ? edges_ - kMaxOuterEdges : 0, most};
  }

  /// Cheapest first. The care taken grows with the board, as the cost of a poor choice does.
  std::vector<Candidate> shortlist() {
    const auto [least, most] = sizes();
    const Group symmetries = context_.options.reductions.symmetry
                                 ? generate(rules_.moves.size(), find_symmetries(rules_).generators,
                                            edges_ < 16 ? 16 : kMaxSymmetries)
                                 : trivial_group(rules_.moves.size());
    if (symmetries.size() < least_symmetries_) return {};
    const unsigned care = std::clamp(edges_, 20U, 30U) - 20;
    const unsigned from = std::max(least, std::min(most - most / 3, 6U));
    std::vector<Cut> cuts = find_cuts(rules_, symmetries, from, most, 1 + care / 3);
    if (cuts.empty()) cuts = find_cuts(rules_, symmetries, least, most, 1);

    std::erase_if(cuts,
                  [&](const Cut& cut) { return useful_order(cut.group) < least_symmetries_; });

    std::vector<Candidate> candidates;
    for (Cut& cut : cuts) candidates.push_back({std::move(cut), {}, 0, 0, {}});
    // Each round drops the worse candidates and looks closer at the rest, while that costs little.
    for (unsigned samples = edges_ < 16 ? 8 : 32; samples <= 8192 && !candidates.empty();
         samples *= 4) {
      parallel_tasks(candidates.size(), [&](u64 i) { estimate(candidates[i], samples); });
      std::ranges::stable_sort(candidates, {}, [&](const Candidate& c) {
        return std::pair(std::max(c.rows, 0.9 * kMaxRows), rank(c.cost));
      });
      const std::size_t kept = std::min(candidates.size(), candidates.size() / 3 + 3);
      if (static_cast<double>(kept * 4 * samples) * kPerSample >
          candidates[0].cost.core_seconds / 40)
        break;
      candidates.resize(kept);
    }
    return candidates;
  }

  void estimate(Candidate& candidate, unsigned samples) const {
    const Cut& cut = candidate.cut;
    const auto order = static_cast<double>(cut.group.size());
    const EdgeSet outer = ((EdgeSet{1} << edges_) - 1) & ~cut.inner;
    candidate.outer_levels = estimate_levels(rules_, outer, half_, samples);
    for (double& states : candidate.outer_levels) states /= order;
    candidate.inner_states = sum(estimate_levels(rules_, cut.inner, half_, samples)) / order;
    // A fit to measured boards: merging gains with the edges that the outer half cannot see, and
    // loses with the patterns that it can.
    const double rate = !context_.options.reductions.merge ? 0 : half_.no_death ? 1.24 : 0.8;
    const double orbits = candidate.inner_states *
                          std::exp(-rate * cut.private_edges / std::max(5U, cut.shared_patterns));
    candidate.rows = order * (orbits + kUnitRows / 2.0);
    candidate.cost = cost_of(candidate, question_.cap);
  }

  const CompiledRules& rules_;
  std::size_t least_symmetries_;
  Question question_;
  Context& context_;
  unsigned edges_;
  HalfRules half_;
};

}  // namespace

BlocksPlan plan_blocks(const CompiledRules& rules, Question question, Context& context) {
  Planner planner(rules, question, context);
  if (!planner.takes_the_board()) {
    throw LimitError(
        fmt::format("the blocks method holds at most {} markable edges beside the inner ones, and "
                    "this has {} in all",
                    kMaxOuterEdges, rules.edges()));
  }
  if (auto plan = planner.plan(std::nullopt)) return std::move(*plan);
  throw LimitError(fmt::format("no block of at most {} rows leaves {} outer edges or fewer{}",
                               kMaxRows, kMaxOuterEdges,
                               context.options.inner_edges ? "; try another --inner-edges" : ""));
}

std::optional<BlocksPlan> plan_blocks_to_beat(const Cost& rival, const CompiledRules& rules,
                                              Question question, Context& context,
                                              std::size_t least_symmetries) {
  Planner planner(rules, question, context, least_symmetries);
  return planner.takes_the_board() ? planner.plan(rival) : std::nullopt;
}

}  // namespace cycles::detail
