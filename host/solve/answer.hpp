// Answers one question about one position, by one run: plans it, checks that it fits, places it on
// a back end, and runs it in memory, in a workdir or across ranks.
#pragma once

#include "methods/blocks/method.hpp"
#include "saving/workdir.hpp"

namespace cycles::detail {

/// The position must not be finished, and must be legal under the question's rules.
/// `glued` is empty, or holds the table that the last run left there for the same position and
/// rules.
Answer answer(const Position& position, Question question, std::optional<GluedTable>& glued,
              Context& context);

/// The same in a workdir, from wherever the run stands. With `keep`, it becomes the workdir's
/// store.
Answer answer_in(const Workdir& workdir, const Position& position, Question question, bool keep,
                 std::optional<GluedTable>& glued, Context& context);

}  // namespace cycles::detail
