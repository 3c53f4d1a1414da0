// Files that real nauty and real networkx write, and what they make of ours.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "support/program.hpp"

// nauty's headers spell thread-local storage the C way.
#define _Thread_local thread_local  // NOLINT(bugprone-reserved-identifier)
#include <gtools.h>

namespace cycles::test {
namespace {

using Json = nlohmann::json;

/// The number of edges of each board.
std::string shapes_in(const std::string& lines) {
  std::istringstream in(lines);
  std::string shapes;
  for (std::string line; std::getline(in, line);) shapes += Json::parse(line)["edges"].dump() + ' ';
  return shapes;
}

std::string planar_graphs() {
  return fmt::format("{} -cq 6 | {} -q", nauty_tool("geng"), nauty_tool("planarg"));
}

TEST(Nauty, WritesWhatWeRead) {
  const auto read = [](const std::string& filter) {
    const Outcome outcome = run_shell(
        fmt::format("{} {} | '{}' convert - --to json", planar_graphs(), filter, program_path()));
    EXPECT_EQ(outcome.code, 0) << filter << outcome.err;
    return shapes_in(outcome.out);
  };
  const std::string expected = read("");
  EXPECT_EQ(std::ranges::count(expected, ' '), 99);
  for (const std::string& filter :
       {std::string("-p"), "| " + nauty_tool("copyg") + " -qsh",
        "| " + nauty_tool("copyg") + " -qgh", "| " + nauty_tool("showg"),
        "| " + nauty_tool("showg") + " -a", "| " + nauty_tool("showg") + " -A",
        "| " + nauty_tool("showg") + " -e"}) {
    EXPECT_EQ(read(filter), expected) << filter;
  }
}

TEST(Nauty, ReadsWhatWeWrite) {
  const std::string graphs = run_shell(planar_graphs()).out;
  EXPECT_EQ(
      run_shell(nauty_tool("copyg") + " -qg", run_cycles("convert - --to graph6", graphs).out).out,
      graphs);

  std::string code = run_cycles("convert - --to planar_code", graphs).out;
  ASSERT_TRUE(code.starts_with(">>planar_code<<"));
  FILE* const file = fmemopen(&code[15], code.size() - 15, "r");
  std::string again;
  sparsegraph graph{};
  while (readpc_sg(file, &graph) != nullptr) again += sgtog6(&graph);
  SG_FREE(graph);
  std::fclose(file);
  EXPECT_EQ(again, graphs);
}

TEST(AStream, GoesOnPastABadBoardAndExitsWithItsCode) {
  const Outcome outcome =
      run_shell(fmt::format("{} -cq 5 | '{}' solve - --json", nauty_tool("geng"), program_path()));
  EXPECT_EQ(outcome.code, 2);
  EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 20);
  EXPECT_THAT(outcome.err, HasSubstr("standard input:21: the graph is not planar"));
}

Outcome run_networkx(const TempFolder& folder, const std::string& program) {
  const char* const python =
      run_shell("python3 -c 'import networkx'").code == 0 ? "python3" : "/usr/bin/python3";
  return run_shell(fmt::format("cd '{}' && {}", folder.path().string(), python),
                   "import json, networkx as nx\n" + program);
}

TEST(Networkx, WritesWhatWeRead) {
  const TempFolder folder;
  const Outcome written = run_networkx(folder, R"(
grid = nx.grid_2d_graph(2, 4)
g = nx.convert_node_labels_to_integers(grid, label_attribute="at")
for node, data in g.nodes(data=True):
    data["x"], data["y"] = map(float, data.pop("at"))
nx.write_edgelist(g, "edges"); nx.write_edgelist(grid, "tuples"); nx.write_edgelist(g, "csv", delimiter=",", data=False)
nx.write_adjlist(g, "adjlist"); nx.write_graphml(g, "graphml"); nx.write_graph6(g, "g6"); nx.write_sparse6(g, "s6")
json.dump(nx.node_link_data(g), open("json", "w"), indent=1)
print(g.edges, file=open("view", "w")); print(list(grid.edges(data=True)), file=open("list", "w"))
print(nx.to_dict_of_lists(g), file=open("dict", "w"))
nx.write_gml(g, "gml"); nx.write_gml(g, "gml.gz"); nx.write_pajek(g, "pajek")
print(*grid.edges, sep="\n", file=open("printed", "w"))
)");
  ASSERT_EQ(written.code, 0) << written.err;
  const Result expected = solve(position_of("grid:1x3"), {});
  int files = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
    const Position position = position_of(file.path());
    ++files;
    EXPECT_THAT(position.board().cells(),
                ::testing::AllOf(::testing::SizeIs(3), ::testing::Each(::testing::SizeIs(4))))
        << file;
    EXPECT_EQ(solve(position, {}).winning_moves.size(), expected.winning_moves.size()) << file;
  }
  EXPECT_EQ(files, 15);
}

TEST(Networkx, ReadsWhatWeWrite) {
  const TempFolder folder;
  for (const char* format : {"graphml", "edge-list", "graph6", "json"}) {
    ASSERT_EQ(run_cycles(fmt::format("convert wheel:5 --to {0} -o '{1}/{0}'", format,
                                     folder.path().string()))
                  .code,
              0);
  }
  const Outcome outcome = run_networkx(folder, R"(
drawn = nx.read_graphml("graphml")
for g in drawn, nx.read_edgelist("edge-list"), nx.read_graph6("graph6"), nx.Graph(json.load(open("json"))["edge_list"]):
    print(nx.is_isomorphic(g, nx.wheel_graph(6)))
print(drawn.nodes["r1"]["y"])
nx.write_graphml(drawn, "again")
)");
  EXPECT_EQ(outcome.out, "True\nTrue\nTrue\nTrue\n1.0\n") << outcome.err;
  EXPECT_EQ(position_of(folder.path() / "again").board().cells().size(), 5);
}

TEST(AMistypedFileName, GetsASuggestion) {
  const TempFolder folder;
  const std::string path = folder.write("mine.board", "cell a b c");
  for (const char* slip : {"mien.board", "mine"}) {
    EXPECT_THAT(run_cycles("solve " + (folder.path() / slip).string()).err,
                HasSubstr("did you mean " + path));
  }
}

}  // namespace
}  // namespace cycles::test
