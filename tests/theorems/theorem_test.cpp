// What `prove` proves, against known values and against solves of the family's members.
#include "cycles/theorem.hpp"

#include <fmt/ranges.h>

#include "cycles/convert.hpp"
#include "cycles/report.hpp"
#include "support/program.hpp"
#include "support/random_boards.hpp"
#include "support/surveys.hpp"

namespace cycles::test {
namespace {

Theorem winners_of(const std::string& family, std::optional<unsigned> from = {},
                   double effort = 1) {
  Options options;
  options.winner_only = true;
  return prove({family, from, effort}, options);
}

/// Solves the smallest member of each case, and those with one letter a little longer. `member`
/// names a board from its lengths. Returns the number of boards.
template <class Member>
unsigned expect_winners(const Theorem& theorem, Member member) {
  Options options;
  options.winner_only = true;
  options.reductions.gadgets = false;
  unsigned boards = 0;
  for (const TheoremCase& own : theorem.cases) {
    const auto check = [&](const std::string& longer, int by) {
      std::map<std::string, int> values;
      for (const auto& [letter, length] : own.letters)
        values[letter] = std::stoi(length) + (letter == longer ? by : 0);
      EXPECT_EQ(solve(position_of(member(values)), options).winner, own.winner) << member(values);
      ++boards;
    };
    check("", 0);
    for (const auto& [letter, length] : own.letters) {
      for (int by = 2; by <= 4 && length.ends_with('+'); by += 2) check(letter, by);
    }
  }
  return boards;
}

std::string with_values(std::string family, const std::map<std::string, int>& values) {
  for (const auto& [letter, value] : values) {
    for (std::size_t at = 0; (at = family.find(letter, family.find(':'))) != std::string::npos;)
      family.replace(at, 1, std::to_string(value));
  }
  return family;
}

std::string file_member(const std::string& file, const std::map<std::string, int>& values) {
  std::vector<std::string> settings;
  settings.reserve(values.size());
  for (const auto& [letter, value] : values)
    settings.push_back(fmt::format("{}={}", letter, value));
  return fmt::format("{}:{}", file, fmt::join(settings, ","));
}

unsigned solved_nimber(const std::string& board) {
  Options options;
  options.rules = Rules::no_death;
  return solve(position_of(board), options).nimber.value();
}

TEST(ALeg, HasItsKnownNimbersAndACertificateThatVerifies) {
  for (const TableRow& row : read_table("legs.tsv")) {
    SCOPED_TRACE(row.at("family"));
    const NimberPeriod law = verify_theorem(prove({row.at("family")}).certificate).nimbers.value();
    EXPECT_EQ(std::to_string(law.from), row.at("from"));
    EXPECT_EQ(std::to_string(law.period), row.at("period"));
    EXPECT_EQ(fmt::to_string(fmt::join(law.nimbers, ",")), row.at("no_death"));
    for (const int n : {40, 41, 67})
      EXPECT_EQ(law.at(static_cast<unsigned>(n)),
                solved_nimber(with_values(row.at("family"), {{"n", n}})))
          << n;
  }
}

TEST(ALeg, OnARandomBodyHasTheNimbersThatASolveGives) {
  const TempFolder folder;
  unsigned proved = 0;
  const unsigned cases = thinned(24);
  for (unsigned seed = 0; seed < cases; ++seed) {
    Rng rng(seed);
    const Board body = random_board(rng, 3 + rng.below(4));
    const std::string& joint = body.vertices()[rng.below(body.vertices().size())].name;
    const std::string text = convert(Position(body), Target::board).bytes +
                             fmt::format("edge {0} tip\nlength {0} tip n+1\n", joint);
    SCOPED_TRACE(text);
    const std::string file = folder.write("leg.board", text);
    const Theorem theorem = prove({.family = file, .effort = 0.03});
    proved += theorem.proved ? 1 : 0;
    for (unsigned n = theorem.least.at("n"); theorem.proved && n < 24; n += 1 + n / 6)
      EXPECT_EQ(theorem.nimbers->at(n), solved_nimber(fmt::format("{}:n={}", file, n))) << n;
  }
  EXPECT_GE(proved, cases * 3 / 4);
}

TEST(TheWinners, OfThetasAreThoseThatASeparateProgramProved) {
  for (const auto& [family, winner] :
       std::map<std::string, Player>{{"theta:4+,3,4+", Player::first},
                                     {"theta:5+,3,5+", Player::first},
                                     {"theta:4+,3,5+", Player::second},
                                     {"theta:3,4+,4+", Player::first},
                                     {"theta:3,5+,5+", Player::first},
                                     {"theta:4+,1,4+", Player::first},
                                     {"theta:4+,2,4+", Player::second}}) {
    const Theorem theorem = winners_of(family);
    ASSERT_TRUE(theorem.proved) << family;
    ASSERT_EQ(theorem.cases.size(), 1);
    EXPECT_EQ(fmt::format("theta:{}", fmt::join(theorem.cases[0].lengths, ",")), family);
    EXPECT_EQ(theorem.cases[0].winner, winner) << family;
  }
}

TEST(TheWinners, AreThoseThatASolveGives) {
  for (const auto& [family, keeps_parity] : std::map<std::string, bool>{{"cycle:n", true},
                                                                        {"line:n", true},
                                                                        {"theta:a,2,b", true},
                                                                        {"lollipop:3,n", false},
                                                                        {"lollipop:6,n", true},
                                                                        {"spokes:a,a,b", true},
                                                                        {"spokes:2,3,n", false}}) {
    SCOPED_TRACE(family);
    const Theorem theorem = winners_of(family);
    EXPECT_TRUE(theorem.proved);
    EXPECT_EQ(theorem.keeps_parity, keeps_parity);
    const std::string& name = family;
    EXPECT_GE(expect_winners(theorem, [&](const auto& at) { return with_values(name, at); }), 6);
    EXPECT_EQ(theorem_json(verify_theorem(theorem.certificate)), theorem_json(theorem));
  }
}

TEST(TheWinners, OfRandomFamiliesAreThoseThatASolveGives) {
  const TempFolder folder;
  unsigned open_cases = 0;
  const unsigned cases = thinned(30);
  for (unsigned seed = 100; seed < 100 + cases; ++seed) {
    Rng rng(seed);
    const Board board = random_board(rng, 4 + rng.below(2));
    std::string text = convert(Position(board), Target::board).bytes;
    // Two edges of one thread would put two letters in one path, so the second often has none.
    const std::vector<Edge> edges = shuffled(rng, board.edges());
    for (const unsigned i : {0U, 1U}) {
      text += fmt::format("length {} {} {}\n", board.vertices()[edges[i].u].name,
                          board.vertices()[edges[i].v].name, i == 0 ? "n" : "2");
    }
    SCOPED_TRACE(text);
    const std::string file = folder.write("family.board", text);
    const Theorem theorem = winners_of(file, {}, 0.002);
    expect_winners(theorem, [&](const auto& at) { return file_member(file, at); });
    for (const TheoremCase& own : theorem.cases)
      open_cases += own.lengths[0].ends_with('+') ? 1 : 0;
  }
  EXPECT_GE(open_cases, cases);
}

TEST(AFamilyWithABreaker, IsNeverProvedToKeepParity) {
  const TempFolder folder;
  // With its chordless cycles as cells, theta:3,2,5 is won by the first player on 10 edges.
  const std::string file = folder.write("chordless.board",
                                        "cell u a b v m\ncell u m v c\ncell u a b v c\n"
                                        "length c v n-1\n");
  ASSERT_EQ(solve(position_of(file + ":n=5"), {}).winner, Player::first);
  const Theorem chordless = winners_of(file, 3, 0.02);
  EXPECT_NE(chordless.keeps_parity, true);
  EXPECT_GT(expect_winners(chordless, [&](const auto& at) { return file_member(file, at); }), 0);
  for (const std::string family : {"spokes:1,3,n", "spokes:1,4,n", "spokes:1,b,c", "lock:5,0,n"}) {
    const Theorem theorem = winners_of(family, {}, 0.01);
    EXPECT_NE(theorem.keeps_parity, true) << family;
    expect_winners(theorem, [&](const auto& at) { return with_values(family, at); });
  }
}

class TheProveCommand : public InFolder {};

TEST_F(TheProveCommand, ListsItsCasesInJsonAndWritesACertificate) {
  const Outcome outcome = shell("cycles prove theta:a,3,b --winner --from 4 --json -o t.json");
  const nlohmann::json theorem = json_lines(outcome.out).at(0);
  EXPECT_EQ(theorem["proved"], true);
  EXPECT_THAT(theorem["unproved"], IsEmpty());
  EXPECT_EQ(theorem["cases"][1]["lengths"], nlohmann::json({"4+", "3", "5+"}));
  EXPECT_EQ(theorem["cases"][1]["winner"], "second");
  EXPECT_EQ(json_lines(shell("cycles verify t.json --json").out).at(0)["cases"], theorem["cases"]);
}

TEST_F(TheProveCommand, ListsOpenCasesApartWithNoWinner) {
  const nlohmann::json theorem =
      json_lines(run_cycles("prove spokes:1,4,n --winner --effort 0.01 --json").out).at(0);
  EXPECT_EQ(theorem["proved"], false);
  ASSERT_FALSE(theorem["unproved"].empty());
  for (const nlohmann::json& open : theorem["unproved"]) EXPECT_FALSE(open.contains("winner"));
}

TEST_F(TheProveCommand, KeepsWhatItHasProvedAtALimit) {
  for (const auto& [limit, code] : {std::pair{"--time-limit 1", 75}, {"--memory 24M", 3}}) {
    const Outcome outcome = shell(
        fmt::format("rm -f t.json; cycles prove theta:a,b,c --winner -o t.json --json {}", limit));
    EXPECT_EQ(outcome.code, code) << outcome.err;
    const nlohmann::json theorem = json_lines(outcome.out).at(0);
    EXPECT_EQ(theorem["proved"], false);
    EXPECT_EQ(json_lines(shell("cycles verify t.json --json").out).at(0)["cases"],
              theorem["cases"]);
  }
}

TEST_F(TheProveCommand, PrintsLatexThatCompilesWhateverTheNames) {
  CYCLES_NEEDS_PROGRAM("pdflatex")
  folder.write("odd_%.board", "cell a_1 b c d\nedge a_1 x\nlength a_1 x n+1\n");
  folder.write("paper.tex",
               "\\documentclass{article}\\newtheorem{theorem}{Theorem}\\newenvironment{proof}{}{}"
               "\\begin{document}\\input{all}\\end{document}");
  const Outcome outcome = shell(
      "(cycles prove odd_%.board --latex && cycles prove lollipop:3,n --winner --latex && "
      "cycles prove spokes:1,4,n --winner --effort 0.01 --latex) > all.tex && "
      "pdflatex -interaction=nonstopmode -halt-on-error paper.tex");
  EXPECT_EQ(outcome.code, 0) << outcome.err << outcome.out;
}

TEST_F(TheProveCommand, NamesWhatIsWrong) {
  for (const auto& [arguments, cause] : std::map<std::string, std::string>{
           {"k4", "no length in it is a small letter"},
           {"fan:n --winner", "a letter must be the length of a path"},
           {"theta:a,3,b", "--winner"},
           {"spokes:1..3,2,n", "is a range"},
           {"spokes:1,2,2*n", "not a letter plus or minus a number"},
           {"theta:4+,3,5+ --winner --from 6", "--from"},
           {"spokes:1,2,n --from 3", "--winner"},
           {"missing.board", "no such file"}}) {
    const Outcome outcome =
        run_cycles("prove '" + arguments.substr(0, arguments.find(' ')) + "'" +
                   arguments.substr(std::min(arguments.find(' '), arguments.size())));
    EXPECT_EQ(outcome.code, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
  }
}

}  // namespace
}  // namespace cycles::test
