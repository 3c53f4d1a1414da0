// Rows that are solved together against the same rows solved one by one.
#include "survey/shared_rows.hpp"

#include <nlohmann/json.hpp>

#include "cycles/survey.hpp"
#include "support/support.hpp"

namespace cycles::test {
namespace {

struct Shared {
  std::vector<std::string> values;
  std::size_t by_skeleton = 0;
};

Shared rows_by(Method method, const TableRequest& request, Options options) {
  Shared rows;
  SurveyOptions survey{};
  survey.solve = std::move(options);
  survey.solve.method = method;
  survey.format = TableFormat::json;
  survey.write = [&](std::string_view line) {
    auto row = nlohmann::json::parse(line);
    rows.by_skeleton += row.value("method", "") == "skeleton" ? 1U : 0U;
    for (const char* key : {"method", "backend", "seconds", "peak_bytes"}) row.erase(key);
    rows.values.push_back(row.dump());
  };
  run_table(request, survey);
  return rows;
}

void expect_rows_of_parts(const TableRequest& request, const Options& options) {
  SCOPED_TRACE(request.specs[0]);
  const Shared shared = rows_by(Method::automatic, request, options);
  EXPECT_GT(2 * shared.by_skeleton, shared.values.size());
  Options plain = options;
  plain.backend = Backend::cpu;
  EXPECT_EQ(shared.values, rows_by(Method::parts, request, plain).values);
}

TableRequest request_for(std::string spec, std::string moves = {}) {
  TableRequest request;
  request.specs = {std::move(spec)};
  request.moves = std::move(moves);
  return request;
}

class SharedRows : public OnBackend {};
CYCLES_ON_EVERY_BACKEND(SharedRows);

TEST_P(SharedRows, AreThoseOfBoardsSolvedAlone) {
  for (const char* spec : {"spokes:1..4,a..4,b..5", "lollipop:3..6,0..3", "theta:1..3,2..3,2..4"})
    expect_rows_of_parts(request_for(spec), options());
  expect_rows_of_parts(request_for("lock:4..6,1..2,0..2"), options(Rules::no_death));
  Options winners = options();
  winners.winner_only = true;
  expect_rows_of_parts(request_for("lollipop:3..7,2"), winners);
}

TEST_P(SharedRows, MayStartLaterInPlay) {
  expect_rows_of_parts(request_for("spokes:2..4,2..4,3", "o>a1 b2>b1"), options());
  expect_rows_of_parts(request_for("cycle:3..9", "c1>c2 c2>c3"), options());
}

TEST(ACoverOfRows, KeepsApartRowsThatWouldCostMoreTogether) {
  using detail::Reaches;
  const auto row = [](unsigned a, unsigned b) { return Reaches{{a, a}, {b, b}}; };
  const std::vector rows{row(1, 9), row(9, 1), row(1, 8), row(8, 1), row(50, 50), row(1, 1)};
  const auto seconds = [](const Reaches& reach) {
    const double area = reach[0].longest * reach[1].longest;
    return area > 1000 ? std::nullopt : std::optional(area);
  };
  EXPECT_THAT(detail::cover_rows(rows, {seconds, [](auto, const auto&) { return true; }}),
              ElementsAre(ElementsAre(0, 2, 5), ElementsAre(1, 3)));
}

}  // namespace
}  // namespace cycles::test
