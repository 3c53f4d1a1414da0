// Rows of a table as tasks for a rank. Quick rows are solved side by side, one for each thread. For
// any other, that first task says what it needs, and a second solves it with all threads.
#pragma once

#include "survey/table_rows.hpp"

namespace cycles::detail {

/// A row, or else how it is to be solved.
struct RowOutcome {
  Json row;  ///< Null if it is not solved yet.
  bool winner_only = false;
  bool worth_saving = false;
  bool needs_all_ranks = false;
};

struct QuickRow {
  const RowPlan* plan;
  Json found;   ///< By its batch, or null.
  Json labels;  ///< The keys that it gets once it is solved.
};

/// With a `format`, the rows are only to be printed so, and come back abridged.
Json quick_rows_task(std::vector<QuickRow> rows, std::optional<TableFormat> format);
/// The row saves its work in `folder`, and spills there, unless that is empty.
Json long_row_task(const RowPlan& row, bool winner_only, const std::string& folder,
                   std::optional<double> time_limit);

/// Does either kind, as one of so many ranks, and returns a list with an outcome for each row. Or
/// does a batch_task().
Json do_row_task(const Json& task, const TableRequest& request, const LoadOptions& reading,
                 const Options& options, unsigned ranks);
RowOutcome unpack_outcome(Json packed);

}  // namespace cycles::detail
