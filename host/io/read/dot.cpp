// Graphviz's DOT, through its own reader.
#include <fmt/format.h>
#include <graphviz/cgraph.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <regex>

#include "base/text.hpp"
#include "io/read/attributes.hpp"
#include "io/read/readers.hpp"

namespace cycles::detail {
namespace {

using DotGraph = std::unique_ptr<Agraph_t, decltype(&agclose)>;

/// cgraph's parser has global state, and its callbacks take none of ours.
struct DotParse {
  std::string_view unread;
  std::string complaints;
  std::string limit;  ///< The one that was passed.
  std::size_t edges = 0;
  std::size_t nodes = 0;
  Agraph_t* root = nullptr;  ///< The graph that is being read.
};
/// Graphviz forgets a name that starts with %, so this is put in front until it has been read.
constexpr char kShield = '\1';

std::mutex dot_mutex;
DotParse dot_parse;

/// Newer parsers forget what they were fed beyond the end of a graph, so a piece ends at each
/// brace, with the one character that they look ahead.
int feed_parser(void* /*channel*/, char* buffer, int size) {
  if (!dot_parse.limit.empty()) return 0;
  const std::string_view most = dot_parse.unread.substr(0, static_cast<std::size_t>(size));
  const std::size_t count = most.copy(buffer, std::min(most.find('}'), most.size()) + 2);
  dot_parse.unread.remove_prefix(count);
  return static_cast<int>(count);
}

/// `{a b c} -- {d e f}` makes many edges of little text, in a loop that only a throw can end.
long give_id(void* state, int kind, char* name, IDTYPE* id, int create) {
  if (kind == AGEDGE && create != 0 && ++dot_parse.edges > 2 * Board::kMaxSize)
    throw LimitError(fmt::format("a board holds at most {} edges", Board::kMaxSize));
  if (kind == AGNODE && create != 0 && ++dot_parse.nodes > Board::kMaxSize)
    dot_parse.limit = fmt::format("a board holds at most {} vertices", Board::kMaxSize);
  return AgIdDisc.map(state, kind, name, id, create);
}

void check_depth(void* /*state*/, int kind, void* object) {
  if (kind != AGRAPH || !dot_parse.limit.empty()) return;
  std::size_t depth = 0;
  for (auto* graph = static_cast<Agraph_t*>(object); graph != nullptr; graph = agparent(graph))
    ++depth;
  if (depth == 1) dot_parse.root = static_cast<Agraph_t*>(object);
  if (depth > kMaxNesting)
    dot_parse.limit = fmt::format("subgraphs nest at most {} deep", kMaxNesting);
}

/// "Error: syntax error in line 3 near ';'" becomes "bad DOT: syntax error near ';'".
[[noreturn]] void refuse_dot(std::string complaint, std::size_t& line) {
  complaint = complaint.substr(0, complaint.find('\n')).substr(complaint.find(' ') + 1, 150);
  if (std::smatch found; std::regex_search(complaint, found, std::regex(" in line (\\d+)"))) {
    line = parse_count(found.str(1)).value_or(0);
    complaint = found.prefix().str() + found.suffix().str();
  }
  const bool splits = complaint.find("badly delimited") != std::string::npos;
  throw InputError("bad DOT: " + printable(complaint) +
                   (splits ? "; such a name needs double quotes" : ""));
}

/// The first graph of the text, and how many there are.
std::pair<DotGraph, std::size_t> read_graphs(std::string_view text) {
  static Agiodisc_t input = AgIoDisc;
  static Agiddisc_t ids = AgIdDisc;
  static Agdisc_t discipline = AgDefaultDisc;
  input.afread = feed_parser;
  ids.map = give_id;
  ids.idregister = check_depth;
  discipline.io = &input;
  discipline.id = &ids;
  dot_parse = {};
  dot_parse.unread = text;
  const agusererrf before = agseterrf([](char* complaint) {
    dot_parse.complaints += complaint;
    return 0;
  });
  DotGraph graph(nullptr, agclose);
  std::size_t count = 0;
  try {
    for (; DotGraph next{agread(&dot_parse, &discipline), agclose}; ++count) {
      if (count == 0) graph = std::move(next);
    }
  } catch (const LimitError& error) {
    dot_parse.limit = error.what();
    graph.reset(dot_parse.root);
  }
  agseterrf(before);
  return {std::move(graph), count};
}

/// A text that ends inside a comment, a string or an HTML label leaves the parser inside it.
void close_what_is_open() {
  const std::array<std::string, 3> closers{"*/", "\"", std::string(4096, '>')};
  for (std::size_t i = 0; read_graphs("graph {}").second != 1; ++i) {
    if (i > kMaxBoardBytes / 1024) throw std::logic_error("Graphviz's parser is stuck");
    read_graphs(closers[i % closers.size()]);
  }
}

DotGraph parse_dot(const std::string& text, std::size_t& line) {
  close_what_is_open();
  // As from the C preprocessor, this sets the number of the next line.
  auto [graph, count] = read_graphs("\n# 1\n" + text);
  if (const std::string limit = dot_parse.limit; !limit.empty()) {
    close_what_is_open();  // The parser may still point into the graph.
    throw LimitError(limit);
  }
  if (!dot_parse.complaints.empty()) refuse_dot(dot_parse.complaints, line);
  if (count > 1) throw InputError("a DOT file may hold only one graph");
  if (!graph) throw InputError("there is no graph in it");
  return std::move(graph);
}

AttributedGraph graph_in(Agraph_t* dot) {
  const auto decoded = [](std::string_view text) {
    return std::string(text.substr(text.starts_with(kShield) ? 1 : 0));
  };
  const auto attributes_of = [&](void* object, int kind) {
    Attributes attributes;
    for (Agsym_t* key = nullptr; (key = agnxtattr(dot, kind, key)) != nullptr;)
      attributes[lower_case(key->name)] += decoded(agxget(object, key));
    return attributes;
  };
  AttributedGraph graph;
  graph.attributes = attributes_of(dot, AGRAPH);
  std::vector<Agedge_t*> edges;
  for (Agnode_t* node = agfstnode(dot); node != nullptr; node = agnxtnode(dot, node)) {
    graph.add_node(decoded(agnameof(node)), attributes_of(node, AGNODE));
    for (Agedge_t* edge = agfstout(dot, node); edge != nullptr; edge = agnxtout(dot, edge))
      edges.push_back(edge);
  }
  std::ranges::sort(graph.nodes);
  std::ranges::sort(edges, {}, [](Agedge_t* edge) -> std::uint64_t { return AGSEQ(edge); });
  for (Agedge_t* edge : edges) {
    Attributes own = attributes_of(edge, AGEDGE);
    graph.add_edge(decoded(agnameof(agtail(edge))), decoded(agnameof(aghead(edge))), way_in(own));
    const bool has_direction = own["dir"].empty() ? agisdirected(dot) != 0 : own["dir"] != "none";
    if (has_direction && own["arrowhead"] != "none") ++graph.arrows;
  }
  return graph;
}

/// Adds the shields and a space after each brace, and mends no-break spaces, as in text from a web
/// page: Graphviz takes them for letters.
std::string prepared_dot(std::string bytes) {
  // A backslash joins a long line to the next only if a line feed follows it directly.
  if (bytes.find('\n') != std::string::npos) std::erase(bytes, '\r');
  const std::string_view text = bytes;
  std::string plain;
  bool in_quotes = false;
  for (std::size_t at = 0, size = 0; at < text.size(); at += size) {
    const std::size_t space = in_quotes ? 0 : leading_space(text.substr(at));
    size = text[at] == '\\' ? 2 : std::max<std::size_t>(space, 1);
    in_quotes = in_quotes != (text[at] == '"');
    plain += space > 1 ? " " : text[at] == '\r' ? "\n" : text.substr(at, size);
    if (!in_quotes && text[at] == '}') plain += ' ';
    if (in_quotes && text.substr(at).starts_with("\"%")) plain += kShield;
  }
  return plain;
}

}  // namespace

AttributedGraph read_dot(const std::string& text, std::size_t& line) {
  const std::scoped_lock lock(dot_mutex);
  AttributedGraph graph = graph_in(parse_dot(prepared_dot(text), line).get());
  // Graphviz reads v1.2 as the two names v1 and .2.
  for (const auto& [id, attributes] : graph.nodes) {
    if (id.starts_with('.') && text.find('"' + id) == std::string::npos)
      throw InputError(fmt::format("the name that ends in {} needs double quotes", printable(id)));
  }
  return graph;
}

}  // namespace cycles::detail
