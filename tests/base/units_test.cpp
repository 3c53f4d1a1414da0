#include "cycles/units.hpp"

#include "support/support.hpp"

namespace cycles::test {
namespace {

TEST(Times, AreReadAsPeopleAndSlurmWriteThem) {
  const std::map<std::string, double> times{{"90", 90},           {"0.5s", 0.5},  {"15m", 900},
                                            {"1.5H", 5400},       {"2d", 172800}, {"1:30:00", 5400},
                                            {"1-02:00:05", 93605}};
  for (const auto& [text, seconds] : times) EXPECT_EQ(parse_seconds(text), seconds) << text;
  // Slurm reads 1:30 as minutes and seconds, and people as hours and minutes.
  for (const char* text : {"", "soon", "-5", "1:30", "1::", "5 parsecs", "nan"}) {
    EXPECT_THROW(parse_seconds(text), InputError) << text;
  }
}

}  // namespace
}  // namespace cycles::test
