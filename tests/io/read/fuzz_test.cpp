// Damaged input to every reader. The target has libFuzzer's signature, and here a seeded loop
// drives it, which finds most under the sanitizers.
#include <sstream>

#include "cycles/load.hpp"
#include "io/read/kites.hpp"
#include "support/random_boards.hpp"
#include "support/support.hpp"

namespace {

int fuzzed_boards = 0;

}  // namespace

/// The first byte names the format. Anything but a board or an error with its place is a fault.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace cycles;
  if (size == 0) return 0;
  std::istringstream in(std::string(data + 1, data + size));
  LoadOptions options;
  options.format = static_cast<Format>(data[0] % kNames<Format>.size());
  BoardStream stream(in, "fuzz", options);
  const auto require_place = [](const std::runtime_error& error) {
    if (!std::string_view(error.what()).starts_with("fuzz"))
      throw std::logic_error(std::string("this names no place: ") + error.what());
  };
  for (std::size_t calls = 0; calls <= size; ++calls) {
    try {
      if (!stream.next()) return 0;
      ++fuzzed_boards;
    } catch (const InputError& error) {
      require_place(error);
    } catch (const LimitError& error) {
      require_place(error);
    }
  }
  throw std::logic_error("the stream does not end");
}

namespace cycles::test {
namespace {

TEST(Readers, NeverFailInAnotherWayOnDamagedInput) {
  std::vector<std::string> seeds = kites();
  for (const TableRow& row : read_table("inputs.tsv"))
    seeds.push_back(read_file(data_folder() / "inputs" / row.at("file")));
  Rng rng(1);
  for (int round = 0; round < 60; ++round) {
    for (std::string text : seeds) {
      const std::size_t at = rng.below(text.size());
      text.replace(
          at, rng.below(4), rng.below(3),
          rng.one_in(2) ? text[rng.below(text.size())] : static_cast<char>(rng.below(256)));
      if (rng.one_in(5)) text.resize(at);
      const std::size_t format = rng.one_in(3) ? rng.below(kNames<Format>.size()) : 0;
      text.insert(0, 1, static_cast<char>(format));
      EXPECT_NO_THROW(
          LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()))
          << kNames<Format>.at(format) << ": " << text.substr(1);
    }
  }
  EXPECT_GT(fuzzed_boards, 500);
}

}  // namespace
}  // namespace cycles::test
