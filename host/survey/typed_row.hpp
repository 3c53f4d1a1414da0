// A row as the library hands it out, from the JSON in which rows are saved and merged.
#pragma once

#include "base/json.hpp"
#include "cycles/survey.hpp"

namespace cycles::detail {

RowStatus status_of(const Json& row);
SurveyRow typed_row(const Json& row);

}  // namespace cycles::detail
