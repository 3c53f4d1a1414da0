// One run in a workdir, from wherever it stands to its answer.
#pragma once

#include <string>
#include <vector>

#include "store/workdir.hpp"

namespace cycles::detail {

/// As answer() in solver/methods.hpp. With `keep`, the run becomes the workdir's store.
Answer stored_answer(const Workdir& workdir, const Position& position, Question question, bool keep,
                     Context& context, std::vector<std::string>& notes);

/// The same run with no workdir, for several ranks to share.
Answer unsaved_answer(const Position& position, Question question, Context& context,
                      std::vector<std::string>& notes);

}  // namespace cycles::detail
