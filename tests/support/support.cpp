#include "support/support.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "cycles/devices.hpp"
#include "cycles/load.hpp"
#include "cycles/notation.hpp"
#include "cycles/report.hpp"

namespace cycles::test {

Position position_of(const std::string& board, std::string_view moves) {
  return play_moves(load_board(board).position, moves);
}

Position parse(std::string_view text) { return read_board(text, "test.board").position; }

std::string moves_text(const Board& board, const std::vector<Move>& moves) {
  std::vector<std::string> words;
  words.reserve(moves.size());
  for (const Move move : moves) words.push_back(format_move(board, move));
  std::ranges::sort(words);
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text;
}

std::filesystem::path data_folder() {
  const char* const folder = std::getenv("CYCLES_TEST_DATA");
  return folder != nullptr ? folder : CYCLES_TEST_DATA;
}

std::vector<TableRow> read_table(const std::string& name) {
  std::istringstream text(read_file(data_folder() / name));
  std::vector<std::string> columns;
  std::vector<TableRow> rows;
  for (std::string line; std::getline(text, line);) {
    std::istringstream cells(line);
    std::vector<std::string> values;
    for (std::string cell; std::getline(cells, cell, '\t');) values.push_back(cell);
    if (columns.empty()) {
      columns = values;
      continue;
    }
    TableRow& row = rows.emplace_back();
    for (std::size_t i = 0; i < columns.size(); ++i) row[columns[i]] = values.at(i);
  }
  if (rows.empty()) throw std::runtime_error(name + " has no rows");
  return rows;
}

TempFolder::TempFolder() {
  std::string name = std::filesystem::temp_directory_path() / "cycles-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::write(const std::string& name, std::string_view text) const {
  const std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << text;
  return file;
}

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

void OnBackend::SetUp() {
  if (GetParam() != Backend::cuda || gpu_status().usable) return;
  ASSERT_EQ(std::getenv("CYCLES_REQUIRE_GPU"), nullptr) << gpu_status().description;
  GTEST_SKIP() << "skipped: " << gpu_status().description;
}

Options OnBackend::options(Rules rules) {
  Options options;
  options.rules = rules;
  options.backend = GetParam();
  return options;
}

unsigned OnBackend::cases(unsigned count) {
  return GetParam() == Backend::cuda ? (count + 5) / 6 : thinned(count);
}

std::string backend_label(const ::testing::TestParamInfo<Backend>& info) {
  std::string label(name_of(info.param));
  std::ranges::replace(label, '-', '_');
  return label;
}

void expect_reference_result(const Position& position, const Options& options) {
  Options plain;
  plain.rules = options.rules;
  plain.winner_only = options.winner_only;
  plain.method = Method::reference;
  const Result expected = solve(position, plain);
  const Result found = solve(position, options);
  // The JSON is a board that `cycles solve` reads, so a failure can be run again by hand.
  EXPECT_EQ(found.winner, expected.winner) << result_json(position, found, true);
  EXPECT_EQ(found.nimber, expected.nimber) << result_json(position, found, true);
  EXPECT_EQ(moves_text(position.board(), found.winning_moves),
            moves_text(position.board(), expected.winning_moves))
      << result_json(position, found, true);
  if (options.backend == Backend::automatic) return;
  for (const RunReport& run : found.runs) {
    const bool on_host = options.backend == Backend::cpu || options.retrograde == Retrograde::host;
    EXPECT_EQ(run.retrograde, on_host ? Retrograde::host : Retrograde::device);
    EXPECT_EQ(run.backend, options.backend) << result_json(position, found, true);
  }
}

}  // namespace cycles::test
