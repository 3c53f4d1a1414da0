#include "solver/planner.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "cycles/errors.hpp"
#include "cycles/units.hpp"

namespace cycles::detail {
namespace {

/// About what it takes to plan the blocks and build their tables, before any state is solved.
double blocks_set_up_seconds(std::size_t edges, bool merged) {
  const std::size_t levels_off_at = merged ? 20 : 36;
  return 1e-4 * std::pow(1.25, static_cast<double>(std::min(edges, levels_off_at)));
}

/// Gluing cannot use symmetry, so a table keeps to cuts with a narrow boundary. Listed rows can
/// take a wide cut that far more symmetries keep, such as a prism's inner ring, and may then hold
/// less.
std::optional<Plan> table_or_listed(const CompiledRules& rules, Question question, Context& context,
                                    const std::optional<Cost>& rival) {
  constexpr double kSecondsWorthALook = 0.01;
  constexpr std::size_t kMoreSymmetries = 4;
  constexpr double kSlowerIfSmaller = 2.5;
  std::optional<TablePlan> table = plan_table(rules, question, context.options, rival);
  if (!table || table->cost.core_seconds < kSecondsWorthALook) return table;
  Cost slower = table->cost;
  slower.core_seconds *= kSlowerIfSmaller;
  std::optional<BlocksPlan> listed =
      plan_blocks_to_beat(slower, rules, question, context, kMoreSymmetries * table->group.size());
  if (listed && listed->cost.bytes < table->cost.bytes) return listed;
  return table;
}

/// The blocks method's plan, or nothing if it is no better than the rival.
std::optional<Plan> blocks_to_beat(const Cost& rival, const CompiledRules& rules, Question question,
                                   bool merged, Context& context) {
  if (merged) return table_or_listed(rules, question, context, rival);
  return plan_blocks_to_beat(rival, rules, question, context);
}

Plan blocks_alone(const CompiledRules& rules, Question question, bool merged, Context& context) {
  if (merged && rules.edges() > kMaxTableEdges) {
    throw LimitError(fmt::format("the blocks method holds at most {} markable edges, not {}",
                                 kMaxTableEdges, rules.edges()));
  }
  if (merged) {
    if (auto plan = table_or_listed(rules, question, context, {})) return std::move(*plan);
  }
  return plan_blocks(rules, question, context);
}

bool fits(const Plan& plan, const Context& context) {
  return cost_of(plan).bytes <= static_cast<double>(context.memory.limit());
}

bool would_fit(const CompiledRules& rules, Question question, Method method, Context& context) {
  try {
    return fits(make_plan(rules, question, method, context), context);
  } catch (const LimitError&) {
    return false;
  }
}

std::vector<std::string> remedies(const Plan& plan, const CompiledRules& rules, Question question,
                                  Context& context) {
  constexpr double kLargestServer = 0x1p45;
  const Method method = context.options.method;
  const double bytes = cost_of(plan).bytes;
  std::vector<std::string> found;
  if (method != Method::automatic && would_fit(rules, question, Method::automatic, context)) {
    found.emplace_back("--method auto");
  }
  if (question.rules != Rules::no_death &&
      would_fit(rules, {Rules::no_death, question.cap}, method, context)) {
    found.emplace_back("--rules no-death");
  }
  if (const auto disk = workdir_bytes(rules, question, method, context);
      disk && *disk < kLargestServer) {
    found.push_back(fmt::format("--workdir with {} of disk", format_bytes(*disk)));
  }
  if (bytes < kLargestServer) {
    const double unit = bytes < 0x1p32 ? 0x1p20 : 0x1p30;
    found.push_back(
        fmt::format("--memory {}{}", std::ceil(1.25 * bytes / unit), unit == 0x1p20 ? 'M' : 'G'));
  } else {
    found.emplace_back("a smaller board, or a position later in play (--moves)");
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

Plan make_plan(const CompiledRules& rules, Question question, Method method, Context& context,
               Storage storage) {
  const Options& options = context.options;
  const bool merged =
      storage == Storage::memory && options.reductions.merge && options.reductions.glue;
  if (method == Method::blocks) return blocks_alone(rules, question, merged, context);
  PartsPlan parts = plan_parts(rules, question, options);
  // Parts finds a nimber in the run that finds the winner, where blocks takes a run for each
  // doubling of its planes. Without cells the rules are the same, so that run is the only one.
  constexpr double kRunsForANimber = 8;
  const bool one_run = !options.winner_only && question.cap == 1 &&
                       std::ranges::count(rules.patterns, PatternKind::cell, &Pattern::kind) == 0;
  const auto scaled = [&](double factor) {
    return Cost{.core_seconds = factor * parts.cost.core_seconds / (one_run ? kRunsForANimber : 1),
                .bytes = factor * parts.cost.bytes};
  };
  const auto beats = [&](const std::optional<Plan>& blocks, const Cost& rival) {
    return blocks && rank(cost_of(*blocks), options) < rank(rival, options);
  };
  std::optional<Plan> blocks;
  if (method == Method::automatic &&
      rank(scaled(1), options) > std::pair(false, blocks_set_up_seconds(rules.edges(), merged))) {
    constexpr double kRoughness = 3;
    blocks = blocks_to_beat(scaled(kRoughness), rules, question, merged, context);
    if (beats(blocks, scaled(1 / kRoughness))) return std::move(*blocks);
  }
  refine(parts, options);
  if (beats(blocks, scaled(1))) return std::move(*blocks);
  return parts;
}

std::optional<double> workdir_bytes(const CompiledRules& rules, Question question, Method method,
                                    Context& context) {
  try {
    return cost_of(make_plan(rules, question, method, context, Storage::pieces)).disk_bytes;
  } catch (const LimitError&) {
    return std::nullopt;
  }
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
                 Context& context) {
  const double bytes = cost_of(plan).bytes;
  if (context.options.force || bytes <= kDoubt * static_cast<double>(context.memory.limit()))
    return;
  throw LimitError(
      fmt::format("this needs about {} of memory, and the budget is {}; what would fit: {}; "
                  "--force tries anyway",
                  format_bytes(bytes), format_bytes(context.memory.limit()),
                  fmt::join(remedies(plan, rules, question, context), ", or ")));
}

}  // namespace cycles::detail
