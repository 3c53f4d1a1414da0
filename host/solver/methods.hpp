// From a question about a position to a planned and finished run.
#pragma once

#include <string>
#include <vector>

#include "solver/context.hpp"
#include "solver/question.hpp"

namespace cycles::detail {

/// The position must have a legal move, and under no-death rules no cell to complete. Throws
/// LimitError, before or during the run, if it does not fit.
Answer answer(const Position& position, Question question, Context& context,
              std::vector<std::string>& notes);

}  // namespace cycles::detail
