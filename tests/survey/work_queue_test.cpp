// Tables and censuses shared out among ranks, which are threads here.
#include "survey/work_queue.hpp"

#include <thread>

#include "support/surveys.hpp"
#include "support/thread_ranks.hpp"

namespace cycles::test {
namespace {

using Survey = std::function<SurveyResult(const SurveyOptions&)>;
using Adjust = std::function<void(unsigned rank, SurveyOptions&)>;

Survey table_survey(const std::vector<std::string>& specs) {
  TableRequest request;
  request.specs = specs;
  return [=](const SurveyOptions& options) { return run_table(request, options); };
}

Survey census_survey(const CensusRequest& request) {
  return [=](const SurveyOptions& options) { return run_census(request, options); };
}

SurveyOptions options_of_rank(Ranks& ranks) {
  SurveyOptions options;
  options.solve.ranks = &ranks;
  options.solve.threads = 1;
  options.deal_to_ranks = true;
  return options;
}

/// What all the ranks write.
std::string output_on(unsigned count, const Survey& survey, const Adjust& adjust = {}) {
  std::string text;
  on_ranks(count, [&](Ranks& ranks) {
    SurveyOptions options = options_of_rank(ranks);
    options.write = [&](std::string_view more) { text += more; };
    if (adjust) adjust(ranks.rank(), options);
    survey(options);
  });
  return text;
}

TEST(AWorkQueue, GivesTheNextTaskToWhicheverRankIsFree) {
  constexpr std::size_t kTasks = 6;
  std::atomic<std::size_t> taken = 0;
  std::vector<unsigned> rank_of(kTasks);
  on_ranks(2, [&](Ranks& ranks) {
    detail::WorkQueue<std::size_t, unsigned> queue(options_of_rank(ranks),
                                                   [&](std::size_t task, const Options&) {
                                                     while (task == 0 && taken < kTasks - 1)
                                                       std::this_thread::yield();
                                                     return ranks.rank();
                                                   });
    if (!queue.leads()) return queue.follow();
    queue.deal(
        kTasks, [](std::size_t index) { return index; },
        [&](std::size_t index, unsigned rank) {
          rank_of[index] = rank;
          ++taken;
        });
  });
  EXPECT_THAT(rank_of, ElementsAre(0, 1, 1, 1, 1, 1));
}

TEST(AWorkQueue, StopsEveryTaskWhenOneFailsAndWaitsForThem) {
  std::atomic<int> stopped = 0;
  on_ranks(3, [&](Ranks& ranks) {
    detail::WorkQueue<std::size_t, unsigned> queue(
        options_of_rank(ranks), [&](std::size_t task, const Options& options) -> unsigned {
          if (task == 1) throw std::runtime_error("the disk is full");
          while (!*options.stop) std::this_thread::yield();
          ++stopped;
          throw Stopped("stopped");
        });
    if (!queue.leads()) return queue.follow();
    const auto deal = [&] { queue.deal(3, [](std::size_t i) { return i; }, {}); };
    EXPECT_EQ(error_of<std::runtime_error>(deal), "on rank 1: the disk is full");
    EXPECT_EQ(stopped, 2);
  });
}

TEST(SurveysOnRanks, WriteWhatOneProcessDoes) {
  const TempFolder folder;
  CensusRequest file;
  file.source = folder.write("graphs", "C~\nC\nBw\nDK{\nC~\n");
  file.wanted = Wanted::all;
  CensusRequest search = up_to(7, Wanted::breakers);
  search.first = true;
  const std::string odd_name = folder.write("odd.board", "name \xff\ncell a b c d\n");
  for (const Survey& survey :
       {census_survey(up_to(6)), census_survey(up_to(7, Wanted::largest)), census_survey(search),
        census_survey(file), table_survey({"lollipop:2..5,0..7", "k4", odd_name})}) {
    const std::string expected = output_on(1, survey);
    EXPECT_GT(expected.size(), 100);
    for (const unsigned ranks : {2U, 3U}) EXPECT_EQ(output_on(ranks, survey), expected);
  }
}

TEST(SurveysOnRanks, GoOnFromATimeLimitWithAnyNumberOfRanks) {
  for (const Survey& survey : {census_survey(up_to(8)), table_survey({"lollipop:3..8,0..7"})}) {
    const TempFolder folder;
    const auto saving = [&](std::optional<double> limit) -> Adjust {
      return [&, limit](unsigned, SurveyOptions& options) {
        options.solve.workdir = folder.path();
        options.solve.time_limit = limit;
      };
    };
    for (const unsigned ranks : {2U, 1U}) {
      EXPECT_THAT(error_of<Stopped>([&] { output_on(ranks, survey, saving(0)); }),
                  HasSubstr("at the time limit; the work is saved"));
    }
    EXPECT_EQ(output_on(3, survey, saving({})), output_on(1, survey));
  }
}

TEST(SurveysOnRanks, EndOnAllRanksWhateverEndsOne) {
  const Survey survey = table_survey({"fan:1..4"});
  const auto error_with = [&](unsigned rank, const std::function<void(SurveyOptions&)>& change) {
    return error_of<std::runtime_error>([&] {
      output_on(3, survey, [&](unsigned own, SurveyOptions& options) {
        if (own == rank) change(options);
      });
    });
  };
  const std::atomic<bool> stop = true;
  EXPECT_EQ(error_with(2, [&](SurveyOptions& options) { options.solve.stop = &stop; }),
            "on rank 2: stopped on request");
  EXPECT_THAT(error_with(1, [](SurveyOptions& options) { options.solve.rules = Rules::misere; }),
              HasSubstr("misere rules"));
  EXPECT_EQ(error_with(0, [](SurveyOptions& options) { options.shard = Shard{1, 1}; }),
            "there is no such shard");
  EXPECT_EQ(error_with(0,
                       [](SurveyOptions& options) {
                         options.write = [](std::string_view) { throw std::runtime_error("full"); };
                       }),
            "full");
}

TEST(SurveysOnRanks, SolveTogetherARowThatIsTooLargeForOne) {
  const Survey survey = table_survey({"k4", "grid:3x3", "fan:3"});
  const Adjust small = [](unsigned, SurveyOptions& options) {
    options.solve.memory = std::uint64_t{80} << 20;
    options.solve.method = Method::blocks;
    options.solve.winner_only = true;
  };
  EXPECT_THAT(output_on(1, survey, small), HasSubstr("too large"));
  EXPECT_THAT(output_on(4, survey, small),
              ::testing::ContainsRegex("grid:3x3 +24 +24 +second.*\nfan:3 "));
}

}  // namespace
}  // namespace cycles::test
