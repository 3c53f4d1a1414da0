// Helpers that the tests share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "cycles/errors.hpp"
#include "cycles/solve.hpp"

namespace cycles::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

inline constexpr std::array kAllRules{Rules::standard, Rules::no_death, Rules::misere};

Position position_of(const std::string& board, std::string_view moves = {});
/// A position from the lines of a `.board` file.
Position parse(std::string_view text);
/// Sorted, with spaces between.
std::string moves_text(const Board& board, const std::vector<Move>& moves);

/// The message of the error that `action` throws, or "no error".
template <class Error = InputError, class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

/// tests/data, or the folder that the variable CYCLES_TEST_DATA names.
std::filesystem::path data_folder();

using TableRow = std::map<std::string, std::string>;
std::vector<TableRow> read_table(const std::string& name);

/// A new folder that is removed with this object.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Makes the folders on the way, and returns the file's path.
  std::string write(const std::string& name,
                    std::string_view text) const;  // NOLINT(modernize-use-nodiscard)

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);

/// How many of a test's many like cases to run. A build with sanitizers takes a third of them: it
/// is several times slower, and they go through the same code. The plain build takes all.
constexpr unsigned thinned(unsigned count) {
#ifdef __SANITIZE_ADDRESS__
  return (count + 2) / 3;
#else
  return count;
#endif
}

/// For tests that run once on each back end. Those on `cuda` are skipped where there is no GPU,
/// unless the variable CYCLES_REQUIRE_GPU is set: then they fail.
class OnBackend : public ::testing::TestWithParam<Backend> {
 protected:
  void SetUp() override;
  [[nodiscard]] static Options options(Rules rules = Rules::standard);
  /// How many of a test's small random cases to run. A GPU takes a sixth of them: it spends such a
  /// case waiting on launches, and thrust-host runs them all through the same source.
  [[nodiscard]] static unsigned cases(unsigned count);
};

std::string backend_label(const ::testing::TestParamInfo<Backend>& info);

#define CYCLES_ON_EVERY_BACKEND(suite)                                                           \
  INSTANTIATE_TEST_SUITE_P(, suite,                                                              \
                           ::testing::Values(Backend::cpu, Backend::thrust_host, Backend::cuda), \
                           ::cycles::test::backend_label)

/// Checks the winner, the nimber and the winning moves against the reference solver, and that the
/// back end which the options name did the work.
void expect_reference_result(const Position& position, const Options& options);

}  // namespace cycles::test
