// What a table's output and journal record of the request, for the whole and for each row.
#pragma once

#include "survey/table_rows.hpp"

namespace cycles::detail {

/// Throws InputError if the rows cannot be shown in the way that was asked.
Json job_of(const TableRequest& request, const SurveyOptions& options,
            const std::vector<RowPlan>& rows);

/// Adds the keys that say which member of its family a row is.
void label_row(Json& line, const RowPlan& row, const TableRequest& request,
               const LoadOptions& reading);

}  // namespace cycles::detail
