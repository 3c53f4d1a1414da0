// Tables in forms 2 and 3, which every later release must open. tests/data/tables-form-2 has a
// store, and a workdir that was stopped in the second of its three bands. tables-form-3 has a
// store.
#include "cycles/store.hpp"
#include "support/thread_ranks.hpp"

namespace cycles::test {
namespace {

Options plainly(Rules rules) {
  Options options;
  options.rules = rules;
  options.method = Method::reference;
  return options;
}

TEST(TablesOfForm2, GoOnAloneAndAcrossRanks) {
  const Position position = position_of("wheel:6");
  const Result expected = solve(position, plainly(Rules::misere));
  for (const unsigned ranks : {1U, 3U}) {
    const TempFolder folder;
    Options options;
    options.rules = Rules::misere;
    options.winner_only = true;
    options.workdir = folder.path() / "work";
    std::filesystem::copy(data_folder() / "tables-form-2" / "half-done", options.workdir,
                          std::filesystem::copy_options::recursive);
    std::vector<std::string> notes;
    const Result found = solve_on_ranks(position, options, ranks, [&](unsigned rank, Options& own) {
      if (rank == 0) own.on_note = [&](const std::string& note) { notes.push_back(note); };
    });
    EXPECT_THAT(notes, ::testing::ElementsAre(HasSubstr("going on")));
    EXPECT_EQ(found.winning_moves, expected.winning_moves);
    EXPECT_GT(found.runs.at(0).bytes_read, 0);
  }
}

TEST(TablesOfEveryForm, AnswerAsStores) {
  for (const auto& [folder, moves] :
       {std::pair{"tables-form-2", "a:b"}, {"tables-form-3", "h:r1"}}) {
    Options options;
    options.store = data_folder() / folder / "store";
    const Position position = position_of(options.store, moves);
    const Result found = solve(position, options);
    const Result expected = solve(position, plainly(Rules::standard));
    EXPECT_TRUE(found.runs.at(0).recalled);
    EXPECT_EQ(found.nimber, expected.nimber);
    EXPECT_EQ(found.winning_moves, expected.winning_moves);
    EXPECT_GT(verify_store(options.store, true, 200, {}).positions, 0);
  }
}

}  // namespace
}  // namespace cycles::test
