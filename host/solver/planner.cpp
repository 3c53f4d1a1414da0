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
double blocks_set_up_seconds(std::size_t edges) {
  return 1e-4 * std::pow(1.25, static_cast<double>(std::min<std::size_t>(edges, 36)));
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
  if (cost_of(plan).disk_bytes < kLargestServer) {
    found.push_back(
        fmt::format("--workdir with {} of disk", format_bytes(cost_of(plan).disk_bytes)));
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
  return std::holds_alternative<BlocksPlan>(plan) ? Method::blocks : Method::parts;
}

const Cost& cost_of(const Plan& plan) {
  return std::visit([](const auto& chosen) -> const Cost& { return chosen.cost; }, plan);
}

Plan make_plan(const CompiledRules& rules, Question question, Method method, Context& context) {
  if (method == Method::blocks) return plan_blocks(rules, question, context);
  PartsPlan parts = plan_parts(rules, question, context.options);
  const Options& budget = context.options;
  const auto scaled = [&](double factor) {
    return Cost{.core_seconds = factor * parts.cost.core_seconds,
                .bytes = factor * parts.cost.bytes};
  };
  std::optional<BlocksPlan> blocks;
  if (method == Method::automatic &&
      rank(parts.cost, budget) > std::pair(false, blocks_set_up_seconds(rules.edges()))) {
    constexpr double kRoughness = 3;
    blocks = plan_blocks_to_beat(scaled(kRoughness), rules, question, context);
    if (blocks && rank(blocks->cost, budget) < rank(scaled(1 / kRoughness), budget))
      return std::move(*blocks);
  }
  refine(parts, context.options);
  if (blocks && rank(blocks->cost, budget) < rank(parts.cost, budget)) return std::move(*blocks);
  return parts;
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
