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

Json quick_rows_task(std::span<const RowPlan* const> rows);
/// The row saves its work in `folder`, and spills there, unless that is empty.
Json long_row_task(const RowPlan& row, bool winner_only, const std::string& folder,
                   std::optional<double> time_limit);

/// Does either kind, as one of so many ranks. Returns a list with an outcome for each row.
Json do_row_task(const Json& task, const TableRequest& request, const LoadOptions& reading,
                 const Options& options, unsigned ranks);
RowOutcome unpack_outcome(Json packed);

}  // namespace cycles::detail
