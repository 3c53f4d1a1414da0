#include "survey/table_rows.hpp"

#include <fmt/ranges.h>

#include "base/message.hpp"
#include "base/text.hpp"
#include "cycles/errors.hpp"
#include "cycles/notation.hpp"

namespace cycles::detail {
namespace {

bool has_chosen_cells(const RowPlan& row) {
  return row.base && row.lengths.empty() && row.base->board().other_embeddings();
}

}  // namespace

Json job_of(const TableRequest& request, const SurveyOptions& options,
            const std::vector<RowPlan>& rows) {
  std::string letters;
  std::size_t board_width = 0;
  std::size_t rogue_width = 0;
  for (const RowPlan& row : rows) {
    for (const auto& [letter, value] : row.letters) {
      if (letters.find(letter) == std::string::npos) letters += letter;
    }
    board_width = std::max(board_width, printable(row.name).size());
    rogue_width = std::max(rogue_width, row.rogue_names().size());
  }
  if (request.grid && (letters.size() != 2 || request.specs.size() != 1 || request.rogues ||
                       options.reading.all_embeddings))
    throw InputError(
        message("`grid` needs one family with just two ranges, and one board for each pair"));
  if ((options.view.periods || options.view.on_heat_map) &&
      (request.specs.size() != 1 || request.rogues || options.reading.all_embeddings))
    throw InputError(message(
        "`periods` and `heat_map` need one family, and one board for each choice of its letters"));
  Json job{{"kind", "table"},
           {"rules", name_of(options.solve.rules)},
           {"winner_only", options.solve.winner_only},
           {"rogue", options.reading.rogue},
           {"folds", options.reading.folds},
           {"outer", options.reading.outer},
           {"grid", request.grid},
           {"letters", letters},
           {"board_width", board_width}};
  if (request.rogues) job["rogue_width"] = rogue_width;
  // Only when they are used, so that a workdir from before they existed is still this job's.
  if (!request.moves.empty()) job["moves"] = request.moves;
  if (request.brainless) job["brainless"] = true;
  if (request.proofs) job["proofs"] = true;
  // Where the program chose the cells, the table says which they are.
  if (options.reading.all_embeddings_of_codes &&
      std::ranges::any_of(rows, [](const RowPlan& row) { return row.base && row.lengths.empty(); }))
    job["cells_column"] = std::ranges::any_of(rows, has_chosen_cells);
  return job;
}

Row labelled_row(const RowPlan& plan, const TableRequest& request, const LoadOptions& reading) {
  Row row;
  row.board = plan.name;
  row.letters = {plan.letters.begin(), plan.letters.end()};
  row.rogue = request.rogues ? plan.rogue_names() : reading.rogue;
  row.spec = plan.spec;
  if (!has_chosen_cells(plan)) return row;
  std::vector<std::string> cells;
  for (const Cell& cell : plan.base->board().cells())
    cells.push_back(format_cell(plan.base->board(), cell));
  row.chosen_cells = cells.empty() ? "none" : fmt::to_string(fmt::join(cells, ", "));
  return row;
}

}  // namespace cycles::detail
