#include "solve/planner.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/message.hpp"
#include "cycles/errors.hpp"
#include "cycles/units.hpp"
#include "methods/blocks/classes.hpp"

namespace cycles::detail {
namespace {

/// About what it takes to plan a table, before any state is solved.
double blocks_set_up_seconds(std::size_t edges) {
  constexpr std::size_t kLevelsOffAt = 20;
  constexpr double kWithNoEdge = 1e-4;
  constexpr double kForEachEdge = 1.25;
  return kWithNoEdge * std::pow(kForEachEdge, static_cast<double>(std::min(edges, kLevelsOffAt)));
}

bool would_fit(const CompiledRules& rules, Question question, Method method,
               const Options& options) {
  try {
    return cost_of(make_plan(rules, question, method, options)).bytes <=
           static_cast<double>(options.memory);
  } catch (const LimitError&) {
    return false;
  }
}

/// A budget that the solve will not outgrow. With more memory the planner may choose a larger and
/// quicker plan, so this asks for the one that it likes best.
double ample_memory(const CompiledRules& rules, Question question, Options options) {
  constexpr double kMargin = 2;  // For the error of the prediction.
  // With a workdir, plans are ranked by time, and the counting stays within the given memory.
  options.workdir = ".";
  Plan plan = make_plan(rules, question, options.method, options);
  if (auto* const table = std::get_if<TablePlan>(&plan)) refine(*table, question, options);
  return kMargin * cost_of(plan).bytes_on(options.threads, 1);
}

std::vector<std::string> remedies(const Plan& plan, const CompiledRules& rules, Question question,
                                  const Options& options) {
  constexpr double kLargestServer = 0x1p45;
  const Method method = options.method;
  const double bytes = cost_of(plan).bytes;
  std::vector<std::string> found;
  if (method != Method::automatic && would_fit(rules, question, Method::automatic, options)) {
    found.emplace_back(message("`method = auto`"));
  }
  if (question.rules != Rules::no_death &&
      would_fit(rules, {Rules::no_death, question.cap}, method, options)) {
    found.emplace_back(message("`rules = no-death`"));
  }
  if (const double disk = cost_of(plan).disk_bytes; disk < kLargestServer) {
    found.push_back(message("`workdir` with {} of disk", format_bytes(disk)));
  }
  if (bytes < kLargestServer) {
    const double ample = ample_memory(rules, question, options);
    const double unit = ample < 0x1p32 ? 0x1p20 : 0x1p30;
    found.push_back(
        message("`memory = {}{}`", std::ceil(ample / unit), unit == 0x1p20 ? 'M' : 'G'));
  } else {
    found.emplace_back("a smaller board, or a position later in play");
  }
  return found;
}

}  // namespace

Method method_of(const Plan& plan) {
  return std::holds_alternative<PartsPlan>(plan) ? Method::parts : Method::blocks;
}

const Cost& cost_of(const Plan& plan) {
  return std::visit([](const auto& chosen) -> const Cost& { return chosen.cost; }, plan);
}

Plan make_plan(const CompiledRules& rules, Question question, Method method, const Options& options,
               const Foresee& foresee) {
  if (method == Method::blocks) {
    if (std::optional<TablePlan> plan = plan_table(rules, question, options, {}, foresee))
      return std::move(*plan);
    throw LimitError(
        fmt::format("the blocks method holds at most {} markable edges, with a cut through at most "
                    "{} vertices and cells; this board has {} edges",
                    kMaxTableEdges, kMaxShared / 2, rules.edges()));
  }
  PartsPlan parts = plan_parts(rules, question, options);
  // Parts finds a nimber in the run that finds the winner, where blocks takes a run for each
  // further plane. Without cells the rules are the same, so that run is the only one.
  constexpr double kRunsForANimber = 8;
  const bool one_run = !options.winner_only && question.cap == 1 &&
                       std::ranges::count(rules.patterns, PatternKind::cell, &Pattern::kind) == 0;
  const auto scaled = [&](double factor) {
    return Cost{.core_seconds = factor * parts.cost.core_seconds / (one_run ? kRunsForANimber : 1),
                .bytes = factor * parts.cost.bytes};
  };
  const auto beats = [&](const std::optional<TablePlan>& blocks, const Cost& rival) {
    return blocks && rank(blocks->cost, options) < rank(rival, options);
  };
  std::optional<TablePlan> blocks;
  if (method == Method::automatic &&
      rank(scaled(1), options) > std::pair(false, blocks_set_up_seconds(rules.edges()))) {
    constexpr double kRoughness = 3;
    blocks = plan_table(rules, question, options, scaled(kRoughness), foresee);
    if (beats(blocks, scaled(1 / kRoughness))) return std::move(*blocks);
  }
  refine(parts, options);
  if (beats(blocks, scaled(1))) return std::move(*blocks);
  return parts;
}

Options pooled(Options resolved, unsigned ranks) {
  if (ranks == 1) return resolved;
  resolved.memory = std::min(resolved.memory, ~u64{0} / ranks) * ranks;
  resolved.workdir.clear();
  return resolved;
}

Question winner_question(const Options& options) {
  const bool skip_deaths = options.rules == Rules::standard && options.reductions.death_moves;
  return {skip_deaths ? Rules::no_death : options.rules, 1};
}

Question store_question(const Position& position, const Options& options) {
  // Few nimbers reach this, and a store works those out from their moves.
  constexpr unsigned kStoredPlanes = 8;
  // Play without death moves never starts from a cell that can be completed.
  const bool threat = position.can_complete_cell() && options.rules != Rules::misere;
  if (options.winner_only) return threat ? Question{Rules::standard, 1} : winner_question(options);
  if (threat && options.rules == Rules::no_death) return {Rules::standard, 1};
  return {options.rules, kStoredPlanes};
}

void require_fit(const Plan& plan, const CompiledRules& rules, Question question,
                 const Options& options) {
  const double bytes = cost_of(plan).bytes;
  if (options.force || bytes <= kDoubt * static_cast<double>(options.memory)) return;
  throw LimitError(
      message("this needs about {} of memory, and the budget is {}; what would fit: {}; `force` "
              "tries anyway",
              format_bytes(bytes), format_bytes(options.memory),
              fmt::to_string(fmt::join(remedies(plan, rules, question, options), ", or "))));
}

}  // namespace cycles::detail
