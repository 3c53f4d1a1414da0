#include "survey/census_counts.hpp"

#include "cycles/proof.hpp"
#include "survey/filters.hpp"

namespace cycles::detail {

std::set<Counted> counts_of(const CensusRequest& request) {
  std::set<Counted> counts(request.counted.begin(), request.counted.end());
  if (request.wanted == Wanted::mirror) counts.insert(Counted::mirror);
  if (request.wanted == Wanted::pairing) counts.insert(Counted::pairing);
  return counts;
}

std::vector<std::string> names_of(Counted counted) {
  if (counted != Counted::shapes) return {std::string(name_of(counted))};
  std::vector<std::string> names;
  for (const std::string_view shape : kGraphShapes)
    names.push_back("brainless_" + std::string(shape));
  return names;
}

void look_further(const Board& graph, CensusGame& game, const std::set<Counted>& counts,
                  const Options& options) {
  const Position start(graph.with_cells(game.cells));
  if (counts.contains(Counted::mirror)) game.further["mirror"] = find_proof(start).has_value();
  if (counts.contains(Counted::pairing))
    game.further["pairing"] = find_pairing(start, options).has_value();
  if (counts.contains(Counted::shapes)) game.further["shape"] = shape_of_graph(graph);
}

std::vector<std::string> counted_under(const CensusGame& game) {
  std::vector<std::string> names;
  for (const auto& [key, value] : game.further.items()) {
    if (value == true) names.push_back(key);
    if (value.is_string() && game.brainless)
      names.push_back("brainless_" + value.get<std::string>());
  }
  return names;
}

}  // namespace cycles::detail
