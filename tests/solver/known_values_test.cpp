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

void check_families(const Options& options, std::size_t most_edges) {
  for (const TableRow& row : read_table("families.tsv")) {
    SCOPED_TRACE(row.at("board"));
    if (std::stoul(row.at("markable")) > most_edges) continue;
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
  check_families(wanted, 64);
  check_boards(wanted);
}

TEST_P(KnownValues, ByParts) {
  Options wanted = options();
  wanted.method = Method::parts;
  check_families(wanted, GetParam() == Backend::thrust_host ? 13 : 16);
  check_boards(wanted);
}

TEST_P(KnownValues, WinnersOfLargeBoards) {
  Options wanted = options();
  wanted.winner_only = true;
  for (const TableRow& row : read_table("large.tsv")) {
    if (std::stoul(row.at("edges")) > 21) continue;
    EXPECT_EQ(name_of(solve(position_of(row.at("board")), wanted).winner), row.at("winner"))
        << row.at("board");
  }
}

TEST(Reference, GivesTheKnownValues) {
  Options options;
  options.method = Method::reference;
  check_families(options, 10);
  check_boards(options);
}

}  // namespace
}  // namespace cycles::test
