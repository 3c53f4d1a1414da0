// The embeddings on the sphere, counted as plantri counts them.
#include <fmt/format.h>

#include <set>

#include "board/plane/games.hpp"
#include "io/read/readers.hpp"
#include "support/program.hpp"

namespace cycles::test {
namespace {

using namespace detail;

/// The lists of neighbours, with vertices numbered as a walk from one dart first meets them.
std::string walk_code(const RotationSystem& rotation, VertexId tail, VertexId head, bool mirrored) {
  std::array<char, 8> number{};
  std::array<Move, 8> entered{{{tail, head}}};
  std::string code;
  number[tail] = 1;
  for (std::size_t done = 0, found = 1; done < found; ++done, code += '|') {
    const VertexId* const around = rotation[entered[done].from].data();
    const std::size_t size = rotation[entered[done].from].size();
    std::size_t at = 0;
    while (around[at] != entered[done].to) ++at;
    for (std::size_t i = 0; i < size; ++i, at += mirrored ? size - 1 : 1) {
      const VertexId next = around[at % size];
      if (number[next] == 0) {
        entered[found] = {next, entered[done].from};
        number[next] = static_cast<char>(++found);
      }
      code += number[next];
    }
  }
  return code;
}

std::string least_walk_code(const RotationSystem& rotation) {
  std::size_t fewest = rotation.size();
  for (const auto& around : rotation) fewest = std::min(fewest, around.size());
  std::string least = "~";
  for (VertexId tail = 0; tail < rotation.size(); ++tail) {
    if (rotation[tail].size() != fewest) continue;
    for (const VertexId head : rotation[tail])
      least = std::min(
          {least, walk_code(rotation, tail, head, false), walk_code(rotation, tail, head, true)});
  }
  return least;
}

TEST(AllEmbeddings, OnTheSphereAreAsManyAsPlantriFinds) {
  std::vector<std::size_t> counts;
  for (int vertices = 3; vertices <= 8; ++vertices) {
    std::istringstream graphs(
        run_shell(fmt::format("{} -cq {}", nauty_tool("geng"), vertices)).out);
    std::set<std::string> embeddings;
    for (std::string line; std::getline(graphs, line);) {
      EXPECT_TRUE(for_each_embedding(
          graph_of(graph6_board(line)), 1'000'000'000,
          [&](const RotationSystem& rotation) { embeddings.insert(least_walk_code(rotation)); }));
    }
    counts.push_back(embeddings.size());
  }
  EXPECT_THAT(counts, ElementsAre(2, 6, 25, 179, 2014, 31178));
}

}  // namespace
}  // namespace cycles::test
