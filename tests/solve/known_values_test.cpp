// The tables in tests/data come from solvers that share nothing with this one.
#include "support/support.hpp"

namespace cycles::test {
namespace {

const std::map<Rules, std::string> kColumns{
    {Rules::standard, "standard"}, {Rules::no_death, "no_death"}, {Rules::misere, "misere"}};

/// Checks the row's three nimbers, and returns the winning moves.
std::string check_row(const Position& position, const TableRow& row, Options options) {
  EXPECT_EQ(position.board().edges().size(), std::stoul(row.at("edges")));
  EXPECT_EQ(position.markable_edges(), std::stoul(row.at("markable")));
  std::map<Rules, std::string> winning;
  for (const auto& [rules, column] : kColumns) {
    options.rules = rules;
    const Result result = solve(position, options);
    EXPECT_EQ(result.nimber, std::stoul(row.at(column))) << column;
    EXPECT_EQ(result.winner == Player::second, row.at(column) == "0") << column;
    winning[rules] = moves_text(position.board(), result.winning_moves);
  }
  EXPECT_EQ(winning[Rules::standard], winning[Rules::no_death]);
  return winning[Rules::standard];
}

/// The slow solvers stop at some size, and say how many rows that leaves them.
void check_families(const Options& options, std::size_t most_edges, std::size_t expected_rows) {
  std::vector<TableRow> rows = read_table("families.tsv");
  std::erase_if(rows,
                [&](const TableRow& row) { return std::stoul(row.at("markable")) > most_edges; });
  EXPECT_EQ(rows.size(), expected_rows);
  for (const TableRow& row : rows) {
    SCOPED_TRACE(row.at("board"));
    const std::string winning = check_row(position_of(row.at("board")), row, options);
    EXPECT_EQ(std::ranges::count(winning, '>'), std::stol(row.at("winning_move_count")));
  }
}

void check_boards(const Options& options) {
  for (const TableRow& row : read_table("boards.tsv")) {
    SCOPED_TRACE(row.at("name"));
    const std::string winning = check_row(position_of(row.at("name")), row, options);
    EXPECT_EQ(winning.empty() ? "-" : winning, row.at("winning_moves"));
  }
}

class KnownValues : public OnBackend {};
CYCLES_ON_EVERY_BACKEND(KnownValues);

TEST_P(KnownValues, ByBlocks) {
  Options wanted = options();
  wanted.method = Method::blocks;
  check_families(wanted, 64, 78);
  check_boards(wanted);
}

TEST_P(KnownValues, ByParts) {
  Options wanted = options();
  wanted.method = Method::parts;
  const bool slow = GetParam() == Backend::thrust_host;
  check_families(wanted, slow ? 13 : 16, slow ? 69 : 75);
  check_boards(wanted);
}

/// Each row of large.tsv is in one of two sets: the quick boards, or those that take gigabytes.
std::vector<TableRow> large_rows(bool quick) {
  std::vector<TableRow> rows = read_table("large.tsv");
  std::erase_if(rows,
                [&](const TableRow& row) { return (std::stoul(row.at("edges")) <= 22) != quick; });
  return rows;
}

/// Checks the winner, and each nimber that the row gives.
void check_large_row(const TableRow& row, Options options) {
  SCOPED_TRACE(row.at("board"));
  const Position position = position_of(row.at("board"));
  for (const Rules rules : {Rules::standard, Rules::no_death}) {
    const std::string& nimber = row.at(kColumns.at(rules));
    options.rules = rules;
    options.winner_only = nimber == "-";
    const Result result = solve(position, options);
    EXPECT_EQ(name_of(result.winner), row.at("winner"));
    EXPECT_EQ(result.nimber ? std::to_string(*result.nimber) : "-", nimber);
    // The second run would be the first again, unless a nimber above 0 is to be checked.
    if (row.at("no_death") == "-" || row.at("no_death") == "0" || position.board().cells().empty())
      break;
  }
}

TEST_P(KnownValues, OfLargeBoards) {
  for (const TableRow& row : large_rows(true)) check_large_row(row, options());
}

using LongBoards = ::testing::TestWithParam<TableRow>;

TEST_P(LongBoards, HaveTheirKnownValues) {
  if (std::getenv("CYCLES_LONG_TESTS") == nullptr) GTEST_SKIP() << "scripts/test --long runs it";
  check_large_row(GetParam(), {});
}

INSTANTIATE_TEST_SUITE_P(, LongBoards, ::testing::ValuesIn(large_rows(false)), [](const auto& row) {
  std::string name = row.param.at("board");
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
});

TEST(Reference, GivesTheKnownValues) {
  Options options;
  options.method = Method::reference;
  check_families(options, 10, 51);
  check_boards(options);
}

}  // namespace
}  // namespace cycles::test
