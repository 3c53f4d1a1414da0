#include "survey/letter_table.hpp"

#include <fmt/format.h>

#include <set>

#include "support/program.hpp"
#include "support/surveys.hpp"

namespace cycles::test {
namespace {

using MapPlaces = std::set<std::pair<int, int>>;

/// The rows and columns that each lattice of an SVG covers, of its squares or else of its marks.
std::set<MapPlaces> places_drawn(const std::string& svg, bool marks) {
  std::set<MapPlaces> all;
  std::istringstream lines(svg);
  for (std::string line; std::getline(lines, line);) {
    // The key's squares have a scale of their own.
    if (!line.starts_with("<path") || line.find("scale(19.2)") != std::string::npos) continue;
    if (marks != (line.find("stroke-width=\"1\"") == std::string::npos)) continue;
    std::istringstream path(line.substr(line.find("M0 0") + 4));
    MapPlaces places;
    double x = 0;
    int row = 0;
    char move = 0;
    char draw = 0;
    for (double dx = 0, dy = 0, length = 0; path >> move >> dx >> dy >> draw >> length;) {
      x += dx;
      row += static_cast<int>(dy);
      for (int i = 0; i < length; ++i) places.emplace(row, static_cast<int>(std::lround(x)) + i);
      x += length;
    }
    all.insert(places);
  }
  return all;
}

TEST(AHeatMap, HasAColourForEachNimberAndAMarkOnEachBreaker) {
  std::string svg;
  SurveyOptions options;
  options.view.on_heat_map = [&](std::string_view picture) { svg = picture; };
  TableRequest request;
  request.specs = {"spokes:2,1..4,b..11"};
  std::map<int, MapPlaces> by_nimber;
  MapPlaces breakers;
  for (const nlohmann::json& row : table_of(request, options)) {
    const std::pair place(row["letters"]["b"].get<int>() - 1, row["letters"]["c"].get<int>() - 1);
    by_nimber[row["nimber"]].insert(place);
    if (row["breaks_parity"] == true) breakers.insert(place);
  }
  std::set<MapPlaces> expected;
  for (const auto& [nimber, places] : by_nimber) expected.insert(places);
  ASSERT_GT(expected.size(), 2);
  EXPECT_EQ(places_drawn(svg, false), expected);
  MapPlaces marked;
  for (MapPlaces places : places_drawn(svg, true)) marked.merge(places);
  ASSERT_FALSE(breakers.empty());
  EXPECT_EQ(marked, breakers);
}

TEST(AHeatMap, OfALargeTableIsSmallAndHasAKeyToAllThatItShows) {
  using detail::Json;
  detail::LetterTable table(detail::Job(
      Json{{"letters", "abc"}, {"rules", "misere"}, {"winner_only", false}, {"moves", "<x>&%"}}));
  constexpr int kSide = 24;
  for (int i = 0; i < kSide * kSide * kSide; ++i) {
    table.add(
        Json{{"board", ""},
             {"letters", {{"a", i / kSide / kSide}, {"b", i / kSide % kSide}, {"c", i % kSide}}},
             {"status", i == 5 ? "too-large" : "solved"},
             {"winner", i == 5 ? Json() : Json("first")},
             {"nimber", i == 6 ? Json() : Json(i % 35)},
             {"breaks_parity", i % 4 == 0}});
  }
  TableView view;
  const std::string svg = detail::heat_map_of(table, view);
  for (const char* words : {">a = 23<", ">7<", ">8 to 10<", ">32 to 34<", ">too large<",
                            ">winner only<", "misere rules, after &#60;x&#62;&#38;%"})
    EXPECT_NE(svg.find(words), std::string::npos) << words;
  EXPECT_LT(svg.size(), 20 * table.size());
  view.picture = Picture::tikz;
  EXPECT_LT(detail::heat_map_of(table, view).size(), 25 * table.size());
}

TEST(AHeatMap, IsTheSameAfterAMerge) {
  const TempFolder folder;
  const std::string at = folder.path().string();
  ASSERT_EQ(
      run_cycles(
          fmt::format("table lock:3..4,0..2,0..2 --winner --workdir {0}/work --heat-map {0}/1.svg",
                      at))
          .code,
      0);
  ASSERT_EQ(run_cycles(fmt::format("merge {0}/work --heat-map {0}/2.svg", at)).code, 0);
  EXPECT_THAT(read_file(at + "/1.svg"), HasSubstr("second player wins"));
  EXPECT_EQ(read_file(at + "/1.svg"), read_file(at + "/2.svg"));
}

}  // namespace
}  // namespace cycles::test
