#include "survey/totals.hpp"

namespace cycles {

CensusTotals& CensusTotals::operator+=(const CensusTotals& more) {
  graphs += more.graphs;
  games += more.games;
  first_wins += more.first_wins;
  parity_breakers += more.parity_breakers;
  brainless += more.brainless;
  largest_standard = std::max(largest_standard, more.largest_standard);
  largest_no_death = std::max(largest_no_death, more.largest_no_death);
  for (const auto& [name, count] : more.counted) counted[name] += count;
  return *this;
}

namespace detail {
namespace {

Json totals_line(const Json& edges, const CensusTotals& sum) {
  return {{"edges", edges},
          {"graphs", sum.graphs},
          {"games", sum.games},
          {"first_wins", sum.first_wins},
          {"parity_breakers", sum.parity_breakers},
          {"brainless", sum.brainless},
          {"largest_standard", or_null(sum.largest_standard)},
          {"largest_no_death", or_null(sum.largest_no_death)}};
}

}  // namespace

Json totals_json(const Totals& totals) {
  Json list = Json::array();
  for (const auto& [edges, sum] : totals) {
    list.push_back(totals_line(edges, sum));
    if (!sum.counted.empty()) list.back()["counted"] = sum.counted;
  }
  return list;
}

void add_totals(Totals& totals, const Json& list) {
  for (const Json& line : list) {
    const auto largest = [&](const char* key) {
      return line.at(key).is_null() ? std::nullopt : std::optional(line.at(key).get<unsigned>());
    };
    totals[line.at("edges")] +=
        {line.at("graphs"),           line.at("games"),
         line.at("first_wins"),       line.at("parity_breakers"),
         line.at("brainless"),        largest("largest_standard"),
         largest("largest_no_death"), line.value("counted", decltype(CensusTotals::counted){})};
  }
}

Json totals_lines(const Totals& totals, const Json& job) {
  Json lines = Json::array();
  const auto add = [&](const Json& edges, CensusTotals sum) {
    lines.push_back(totals_line(edges, sum));
    for (const std::string name : job.value("counted", Json::array()))
      lines.back()[name] = sum.counted[name];
  };
  CensusTotals all;
  for (const auto& [edges, sum] : totals) {
    add(edges, sum);
    all += sum;
  }
  if (totals.size() != 1) add(nullptr, all);
  return lines;
}

}  // namespace detail
}  // namespace cycles
