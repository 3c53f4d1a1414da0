#include <fmt/format.h>

#include <algorithm>

#include "cycles/errors.hpp"
#include "methods/parts/estimate.hpp"
#include "methods/parts/plan.hpp"

namespace cycles::detail {
namespace {

PartsRules rules_for(const CompiledRules& compiled, Rules rules, const Reductions& reductions) {
  const bool has_cells =
      std::ranges::count(compiled.patterns, PatternKind::cell, &Pattern::kind) > 0;
  Splitting splitting = Splitting::always;
  if (rules == Rules::misere || !reductions.split || !reductions.normal_form) {
    splitting = Splitting::never;
  } else if (rules == Rules::standard && has_cells) {
    splitting = Splitting::without_cells;
  }
  return {rules == Rules::no_death, rules == Rules::misere, reductions.normal_form, splitting};
}

/// Seconds for one part in both passes, on one core of the machine in docs/performance.md.
/// The numbers are nanoseconds for each step of the work, fitted to timings there.
double seconds_per_part(const PartsLayout& layout, unsigned key_bytes) {
  const std::vector<bool> joints = joints_of(layout);
  const auto patterns = static_cast<double>(
      std::ranges::count_if(layout.compiled.patterns,
                            [&](const Pattern& pattern) { return !is_at_joint(pattern, joints); }));
  const auto shuffles =
      static_cast<double>(layout.symmetries.size()) * (layout.only_generators ? 60 : 1);
  double sorting = 0;
  for (const EdgeRange thread : sorted_threads(layout)) {
    sorting += has_table(layout, thread.edges) ? 4 : 20 + 2 * thread.edges;
  }
  const double scalar = key_bytes == 8 ? 1 : key_bytes / 2;
  return 1e-9 * (15 + scalar * (5 + 0.6 * patterns + 0.5 * shuffles) + 0.6 * shuffles * sorting);
}

Cost cost_of(const PartsLayout& layout, const PartsEstimate& estimate, const Options& options) {
  const unsigned key_bytes = with_key(std::max(2 * layout.edges(), options.key_bits),
                                      [](auto key) -> unsigned { return sizeof(key); });
  constexpr double kMovesPerOpenEdge = 1.7;  // Of its two darts, on average.
  const double parts = estimate.states * kMovesPerOpenEdge * estimate.open_edges * estimate.parts;
  // Fitted to measured peaks: the frontier and the threads' scratch, each of which grows with the
  // parts made until it levels off.
  const double buffers = std::min(std::max(14e6, 6e5 * key_bytes), 0.12 * parts * key_bytes) +
                         std::min(7e5, 0.5 * parts * key_bytes) + 5e4;
  const double in_table =
      key_bytes > 16 ? 2.3 : 1.55;                   // For a key's byte; see cpu/value_table.hpp.
  const double on_disk = 1 + layout.edges() / 12.0;  // Keys pack to a third, and a value is a byte.
  constexpr double kPerLevel = 50e-6;
  return {.states = estimate.states,
          .core_seconds = parts * seconds_per_part(layout, key_bytes) + kPerLevel * layout.edges(),
          .bytes = estimate.states * (in_table * key_bytes + 2) + buffers,
          .thread_bytes = buffers / 3,
          .device_bytes = 1.5 * estimate.states * (key_bytes + 1),
          .disk_bytes = 2 * estimate.states * on_disk,
          .store_bytes = 2 * estimate.states * on_disk,
          .bus_bytes = kKeyCrossings * key_bytes * estimate.states};
}

unsigned first_samples(const PartsPlan& plan) { return 8 * std::max(1U, plan.layout.edges()); }

}  // namespace

PartsPlan plan_parts(const CompiledRules& rules, Question question, const Options& options) {
  if (rules.edges() > kMaxPartsEdges) {
    throw LimitError(fmt::format("the parts method holds at most {} markable edges, not {}",
                                 kMaxPartsEdges, rules.edges()));
  }
  const Reductions& on = options.reductions;
  PartsPlan plan{lay_out_parts(rules, rules_for(rules, question.rules, on), on.symmetry, on.gaps),
                 {}};
  plan.cost = cost_of(plan.layout, estimate_parts(plan.layout, first_samples(plan)), options);
  return plan;
}

void refine(PartsPlan& plan, const Options& options) {
  constexpr double kPerSample = 0.5e-6;
  for (unsigned samples = 4 * first_samples(plan);
       samples < 40'000 && samples * kPerSample < plan.cost.core_seconds / 30; samples *= 4) {
    plan.cost = cost_of(plan.layout, estimate_parts(plan.layout, samples), options);
  }
}

}  // namespace cycles::detail
