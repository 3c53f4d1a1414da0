#include "cycles/proof.hpp"

#include "cycles/analysis.hpp"
#include "support/program.hpp"
#include "support/surveys.hpp"

namespace cycles::test {
namespace {

std::string like_legs(unsigned count, char length) {
  std::string spec = "spokes:";
  for (unsigned leg = 0; leg < count; ++leg) spec += {length, ','};
  spec.pop_back();
  return spec;
}

TEST(AProof, AgreesWithTheSolverOnEveryGameToEightEdges) {
  SurveyOptions survey;
  unsigned proofs = 0;
  survey.on_row = [&](const SurveyRow& row) {
    SCOPED_TRACE(row.board);
    const Board& board = row.position.value().board();
    const std::optional<Proof> proof = find_proof(*row.position);
    const std::vector<Involution> all = find_involutions(board);
    ASSERT_EQ(proof.has_value(), !all.empty() && all[0].winner.has_value());
    for (const Involution& involution : all) {
      const std::string fault =
          error_of<std::runtime_error>([&] { verify_proof(board, involution.partner); });
      EXPECT_EQ(fault == "no error", involution.winner.has_value()) << fault;
    }
    if (!proof) return;
    ++proofs;
    EXPECT_EQ(proof->winner, row.winner);
    EXPECT_EQ(verify_proof(board, proof->partner), row.winner);
  };
  run_census(up_to(8), survey);
  EXPECT_GT(proofs, 50U);
}

TEST(AProof, IsFoundOnLargeBoardsAndInHugeGroups) {
  for (const std::string& board : {std::string("grid:6x6"), std::string("wheel:40"),
                                   std::string("cycle:600"), like_legs(40, '2')}) {
    const Position position = position_of(board);
    const std::optional<Proof> proof = find_proof(position);
    ASSERT_TRUE(proof) << board;
    EXPECT_EQ(verify_proof(position.board(), proof->partner), Player::second) << board;
  }
  EXPECT_EQ(find_proof(position_of("cycle:601")).value().winner, Player::first);
  EXPECT_FALSE(find_proof(position_of(like_legs(11, '2'))));
}

TEST(AProof, IsOnlyOfTheEmptyBoardInNormalPlay) {
  EXPECT_FALSE(find_proof(position_of("cycle:4"), Rules::misere));
  EXPECT_FALSE(find_proof(position_of("line:5", "v1>v2")));
  EXPECT_THAT(run_cycles("analyze cycle:4 --rules misere").out,
              HasSubstr("says nothing of misere play"));
  const std::string later = run_cycles("analyze line:5 --moves v1:v2").out;
  EXPECT_THAT(later, HasSubstr("the first player wins on the empty board"));
  EXPECT_THAT(later, HasSubstr("no (of the empty board"));
}

TEST(ABoardOutOfReach, IsAnalysedAndItsRefusalPointsToTheProof) {
  const Outcome analysed = run_cycles("analyze grid:4x4 --json --memory 100M");
  ASSERT_EQ(analysed.code, 0) << analysed.err;
  const auto json = nlohmann::json::parse(analysed.out);
  EXPECT_TRUE(json.at("winner").is_null());
  EXPECT_THAT(json.at("obstacle").get<std::string>(), HasSubstr("memory"));
  EXPECT_EQ(json.at("proof").at("winner"), "second");
  EXPECT_THAT(json.at("proof").at("picture").get<std::string>(), HasSubstr("<svg"));
  const Outcome refused = run_cycles("solve grid:4x4 --memory 100M");
  EXPECT_EQ(refused.code, 3);
  EXPECT_THAT(refused.err, HasSubstr("A proof by symmetry"));
}

TEST(ACertificate, IsAcceptedAndRefutedOnceItIsSpoilt) {
  const auto good = nlohmann::json::parse(run_cycles("analyze cycle:5 --json").out);
  EXPECT_THAT(run_cycles("verify -", good.dump(2)).out,
              HasSubstr("so the first player wins cycle:5"));
  const auto fault_with = [&](const char* pointer, const nlohmann::json& value) {
    nlohmann::json spoilt = good;
    spoilt[nlohmann::json::json_pointer(pointer)] = value;
    const Outcome outcome = run_cycles("verify -", spoilt.dump());
    return std::to_string(outcome.code) + ' ' + outcome.err;
  };
  using ::testing::AllOf;
  using ::testing::StartsWith;
  EXPECT_THAT(fault_with("/proof/winner", "second"),
              AllOf(StartsWith("1"), HasSubstr("wins for the first")));
  EXPECT_THAT(fault_with("/proof/involution", nlohmann::json::parse(R"([["c1","c2"]])")),
              HasSubstr("is no edge"));
  EXPECT_THAT(fault_with("/proof/involution", nlohmann::json::array()),
              HasSubstr("both their own partners"));
  EXPECT_THAT(fault_with("/rules", "misere"), HasSubstr("normal play"));
  EXPECT_THAT(fault_with("/proof/involution", 7), StartsWith("2"));
  EXPECT_THAT(fault_with("/proof", nullptr), AllOf(StartsWith("2"), HasSubstr("no proof")));
}

TEST(ASurvey, ShowsAndCountsProofs) {
  TableRequest table;
  table.specs = {"grid:6x6", "fan:4"};
  table.proofs = true;
  const JsonLines rows = table_of(table);
  EXPECT_EQ(rows.at(0).at("status"), "too-large");
  EXPECT_EQ(rows.at(0).at("proof").at("winner"), "second");
  EXPECT_TRUE(rows.at(1).at("proof").is_null());

  CensusRequest census = up_to(5, Wanted::mirror);
  census.counted = {Counted::pairing, Counted::shapes};
  std::uint64_t listed = 0;
  SurveyOptions survey;
  survey.on_row = [&](const SurveyRow& row) {
    listed += find_proof(row.position.value()) ? 1U : 0U;
  };
  CensusTotals all;
  for (const auto& [edges, sum] : run_census(census, survey).totals) all += sum;
  EXPECT_EQ(all.counted.at("mirror"), listed);
  EXPECT_GT(all.counted.at("pairing"), listed);
  EXPECT_EQ(all.counted.at("brainless_polygon"), 3U);
  EXPECT_EQ(all.counted["brainless_tree"] + all.counted["brainless_one_cycle"] +
                all.counted["brainless_other"] + 3,
            all.brainless);
}

}  // namespace
}  // namespace cycles::test
