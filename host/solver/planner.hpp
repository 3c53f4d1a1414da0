// Chooses the method for a question. Like the choices within a method, it depends on the game and
// the memory budget alone.
#pragma once

#include <string>
#include <variant>

#include "methods/blocks/plan.hpp"
#include "solver/blocks/plan.hpp"
#include "solver/parts/parts.hpp"

namespace cycles::detail {

/// The blocks method has two forms. A TablePlan merges both halves into classes. A BlocksPlan lists
/// the outer states as they are, which is what workdirs, stores and ranks hold.
using Plan = std::variant<TablePlan, BlocksPlan, PartsPlan>;

/// Where a run's levels live: in one process's memory, or in pieces on disk or across ranks.
enum class Storage : u8 { memory, pieces };

Method method_of(const Plan& plan);
const Cost& cost_of(const Plan& plan);

/// The fastest plan that fits the budget, or else the smallest, by the given method or by any.
/// Throws LimitError if the board has too many edges.
Plan make_plan(const CompiledRules& rules, Question question, Method method, Context& context,
               Storage storage = Storage::memory);

/// The cheapest question that settles who wins.
Question winner_question(const Options& options);

/// The question whose run becomes a store.
Question store_question(const Position& position, const Options& options);

/// The disk that the question would take in a workdir, or nothing if no plan takes it there.
std::optional<double> workdir_bytes(const CompiledRules& rules, Question question, Method method,
                                    Context& context);

/// Throws LimitError, with what would fit, if the plan is too far over the budget to try.
void require_fit(const Plan& plan, const CompiledRules& rules, Question question, Context& context);

}  // namespace cycles::detail
