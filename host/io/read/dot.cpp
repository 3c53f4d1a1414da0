// Graphviz's DOT, through Boost's parser.
#include <fmt/format.h>

#include <boost/graph/graphviz.hpp>

#include "base/text.hpp"
#include "io/read/attributes.hpp"
#include "io/read/readers.hpp"

namespace cycles::detail {
namespace {

namespace dot = boost::detail::graph;

class Collector final : public dot::mutate_graph {
 public:
  explicit Collector(bool directed) { graph.directed = directed; }

  [[nodiscard]] bool is_directed() const override { return graph.directed; }
  void do_add_vertex(const dot::node_t& node) override { nodes[node]; }
  void do_add_edge(const dot::edge_t& /*edge*/, const dot::node_t& from,
                   const dot::node_t& to) override {
    graph.edges.emplace_back(from, to);
  }
  void set_node_property(const dot::id_t& key, const dot::node_t& node,
                         const dot::id_t& value) override {
    nodes[node][key] = value;
  }
  void set_edge_property(const dot::id_t& /*key*/, const dot::edge_t& /*edge*/,
                         const dot::id_t& /*value*/) override {}
  void set_graph_property(const dot::id_t& key, const dot::id_t& value) override {
    graph.attributes[key] = value;
  }
  void finish_building_graph() override { graph.nodes.assign(nodes.begin(), nodes.end()); }

  AttributedGraph graph;
  std::map<std::string, Attributes> nodes;
};

/// Boost takes letters beyond ASCII only in quotes, takes the first node in bare braces for a name,
/// and recurses on braces.
std::string prepared(std::string_view text) {
  const auto in_word = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (c & 0x80) != 0;
  };
  std::string result;
  std::size_t depth = 0;
  std::size_t graphs = 0;
  bool in_attributes = false;
  std::size_t since_subgraph = 2;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    const std::string_view rest = text.substr(at);
    const auto past = [&](std::string_view close, std::size_t from) {
      return std::min(text.find(close, at + from), text.size() - close.size()) + close.size();
    };
    end = at + 1;
    if (rest.starts_with("//") || rest.starts_with('#') || rest.starts_with("/*")) {
      end = rest.starts_with("/*") ? past("*/", 2) : past("\n", 1);
      result +=
          ' ' +
          std::string(static_cast<std::size_t>(std::ranges::count(text.substr(at, end - at), '\n')),
                      '\n');
      continue;
    }
    if (const std::size_t space = leading_space(rest); space > 1) {
      end = at + space;
      result += ' ';
      continue;
    }
    if (rest[0] == '"') {
      while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
      end = std::min(end + 1, text.size());
    }
    while (in_word(rest[0]) && end < text.size() && in_word(text[end]) &&
           leading_space(text.substr(end)) == 0)
      ++end;
    const std::string_view token = text.substr(at, end - at);
    if (token == "{" && depth > 0 && since_subgraph > 1) result += " subgraph ";
    since_subgraph = lower_case(token) == "subgraph"
                         ? 0
                         : since_subgraph + (token == "{"               ? 2
                                             : leading_space(token) > 0 ? 0
                                                                        : 1);
    if (token == "{" && depth++ == 0 && ++graphs > 1)
      throw InputError("a DOT file may hold only one graph");
    if (token == "}" && depth > 0) --depth;
    if (depth > kMaxNesting)
      throw LimitError(fmt::format("subgraphs nest at most {} deep", kMaxNesting));
    if (token == "[" || token == "]") in_attributes = token == "[";
    // DOT reads 1a and v1.2 as two names each.
    const bool is_numeral = token.find_first_not_of("0123456789") == std::string_view::npos;
    const bool splits = std::isdigit(static_cast<unsigned char>(token[0])) != 0 ||
                        text.substr(end).starts_with('.');
    if (!in_attributes && in_word(token[0]) && !is_numeral && splits) {
      throw InputError(
          fmt::format("the name that starts {} needs double quotes", detail::quoted(token)));
    }
    const bool needs_quotes =
        rest[0] != '"' && std::ranges::any_of(token, [](char c) { return (c & 0x80) != 0; });
    result += needs_quotes ? fmt::format("\"{}\"", token) : std::string(token);
  }
  return result;
}

/// The graph, or else the parser's complaint.
std::optional<AttributedGraph> parse(const std::string& text, std::string& complaint) {
  const std::string opening =
      lower_case(std::string_view(text).substr(0, text.find_first_of("{\"")));
  Collector collector(opening.find("digraph") != std::string::npos);
  try {
    dot::read_graphviz_new(text, &collector);
  } catch (const std::exception& error) {
    complaint = error.what();
    return std::nullopt;
  }
  collector.finish_building_graph();
  return std::move(collector.graph);
}

/// Boost names no line, so this finds the fewest lines that draw the same complaint.
std::size_t line_of(const std::string& text, const std::string& complaint) {
  std::vector<std::size_t> ends;
  for (std::size_t at = 0; at < text.size();)
    ends.push_back(at = std::min(text.find('\n', at), text.size()) + 1);
  if (complaint.find("<eof>") != std::string::npos) return ends.size();
  const auto first = std::ranges::partition_point(ends, [&](std::size_t end) {
    std::string other;
    return parse(text.substr(0, end), other) || other.substr(0, 30) != complaint.substr(0, 30) ||
           other.find("<eof>") != std::string::npos;
  });
  return std::min(static_cast<std::size_t>(first - ends.begin()) + 1, ends.size());
}

}  // namespace

std::optional<RawBoard> read_dot(Source& source) {
  if (source.ahead().empty()) return std::nullopt;
  const auto here = [&] { return source.name(); };
  std::string raw = whole_text(source);
  if (raw.find('\n') == std::string::npos) std::ranges::replace(raw, '\r', '\n');
  const std::string text = at_place(here, [&] { return prepared(raw); });
  std::string complaint;
  const std::optional<AttributedGraph> graph = parse(text, complaint);
  if (!graph)
    throw InputError(fmt::format("{}:{}: bad DOT: {}", source.name(), line_of(text, complaint),
                                 printable(complaint.substr(0, 150))));
  return at_place(here, [&] { return raw_board_of(*graph); });
}

}  // namespace cycles::detail
