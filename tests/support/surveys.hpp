// Tables and censuses, run in the test's own process.
#pragma once

#include <nlohmann/json.hpp>

#include "cycles/survey.hpp"
#include "support/support.hpp"

namespace cycles::test {

using JsonLines = std::vector<nlohmann::json>;

JsonLines json_lines(const std::string& text);
/// The text under one key of each line.
std::vector<std::string> column(const JsonLines& lines, const std::string& key);

JsonLines table_of(const TableRequest& request, SurveyOptions options = {});
JsonLines table_of(const std::string& spec, const std::string& condition = {});
/// The games that it lists.
JsonLines census_of(const CensusRequest& request, SurveyOptions options = {});
CensusRequest up_to(unsigned edges, Wanted wanted = Wanted::all);

}  // namespace cycles::test
