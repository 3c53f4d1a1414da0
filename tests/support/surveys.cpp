#include "support/surveys.hpp"

namespace cycles::test {

JsonLines json_lines(const std::string& text) {
  JsonLines lines;
  std::istringstream in(text);
  for (std::string line; std::getline(in, line);) lines.push_back(nlohmann::json::parse(line));
  return lines;
}

std::vector<std::string> column(const JsonLines& lines, const std::string& key) {
  std::vector<std::string> cells;
  for (const nlohmann::json& line : lines) cells.push_back(line.at(key));
  return cells;
}

JsonLines table_of(const TableRequest& request, SurveyOptions options) {
  std::string text;
  options.format = TableFormat::json;
  options.write = [&](std::string_view more) { text += more; };
  run_table(request, options);
  return json_lines(text);
}

JsonLines table_of(const std::string& spec, const std::string& condition) {
  TableRequest request;
  request.specs = {spec};
  if (!condition.empty()) request.conditions = {condition};
  return table_of(request);
}

JsonLines census_of(const CensusRequest& request, SurveyOptions options) {
  std::string text;
  options.format = TableFormat::json;
  options.write = [&](std::string_view more) { text += more; };
  run_census(request, options);
  JsonLines lines = json_lines(text);
  std::erase_if(lines, [](const nlohmann::json& line) { return line.contains("survey"); });
  return lines;
}

CensusRequest up_to(unsigned edges, Wanted wanted) {
  CensusRequest request;
  request.edges = {1, edges};
  request.wanted = wanted;
  return request;
}

}  // namespace cycles::test
