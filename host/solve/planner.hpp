// Chooses the method for a question. Like the choices within a method, it depends on the game and
// the memory budget alone.
#pragma once

#include <variant>

#include "methods/blocks/plan.hpp"
#include "methods/parts/plan.hpp"

namespace cycles::detail {

using Plan = std::variant<TablePlan, PartsPlan>;

Method method_of(const Plan& plan);
const Cost& cost_of(const Plan& plan);

/// The fastest plan that fits the budget, or else the smallest, by the given method or by any.
/// Throws LimitError if the board has too many edges.
Plan make_plan(const CompiledRules& rules, Question question, Method method, const Options& options,
               const Foresee& foresee = {});

/// The cheapest question that settles who wins.
Question winner_question(const Options& options);

/// The question whose run becomes a store.
Question store_question(const Position& position, const Options& options);

/// Throws LimitError, with what would fit, if the plan is too far over the budget to try.
void require_fit(const Plan& plan, const CompiledRules& rules, Question question,
                 const Options& options);

/// What to plan for on several ranks: all their memory, and no disk. Where nothing fits that, the
/// smallest plan is nearly always a table, which can use a workdir.
Options pooled(Options resolved, unsigned ranks);

}  // namespace cycles::detail
