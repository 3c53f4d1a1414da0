// GML as networkx, igraph, Gephi and yEd write it: pairs of a key and a value, which may be a list.
#include <boost/algorithm/string/replace.hpp>

#include "io/read/attributes.hpp"
#include "io/read/readers.hpp"
#include "io/read/tokens.hpp"

namespace cycles::detail {
namespace {

/// GML spells the letters of Latin-1 as HTML does.
std::string with_letters_read(std::string text) {
  static const std::vector<std::string_view> names = split_at(
      "Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute "
      "Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml "
      "Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc "
      "euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash "
      "ugrave uacute ucirc uuml yacute thorn yuml",
      " ");
  if (text.find('&') == std::string::npos) return text;
  for (unsigned code = 0xc0; const std::string_view name : names)
    boost::replace_all(text, fmt::format("&{};", name), fmt::format("&#{};", code++));
  return with_entities_read(text);
}

/// Calls `read_pair(key)` for each pair of a list.
template <class ReadPair>
void read_list(Tokens& tokens, ReadPair read_pair) {
  tokens.expect("[");
  while (!tokens.take("]")) read_pair(lower_case(tokens.word()));
}

/// Adds the words of a value to `words`, however deep its lists, with commas between. networkx
/// repeats a key for a list of numbers.
void read_value(Tokens& tokens, std::string& words) {
  std::size_t depth = 0;
  do {
    if (tokens.take("[")) {
      ++depth;
    } else if (depth > 0 && tokens.take("]")) {
      --depth;
    } else {
      words += (words.empty() ? "" : ",") + with_letters_read(tokens.word());
    }
  } while (depth > 0);
}

/// The pairs of a node or an edge, with those of its graphics among them.
Attributes read_element(Tokens& tokens) {
  Attributes own;
  Attributes drawn;
  read_list(tokens, [&](const std::string& key) {
    if (key != "graphics") return read_value(tokens, own[key]);
    read_list(tokens, [&](const std::string& in) { read_value(tokens, drawn[in]); });
  });
  own.merge(drawn);
  return own;
}

void read_graph(Tokens& tokens, AttributedGraph& graph) {
  read_list(tokens, [&](const std::string& key) {
    if (key != "node" && key != "edge") return read_value(tokens, graph.attributes[key]);
    Attributes own = read_element(tokens);
    if (key == "node") {
      if (own["id"].empty()) throw InputError("the node that ends here has no id");
      return graph.add_node(own["id"], own);
    }
    if (own["source"].empty() || own["target"].empty())
      throw InputError("the edge that ends here lacks its source or its target");
    graph.add_edge(own["source"], own["target"], way_in(own));
  });
  if (graph.attributes["directed"] == "1") graph.arrows = graph.edges.size();
}

}  // namespace

AttributedGraph read_gml(const std::string& text, std::size_t& line) {
  static constexpr std::array<std::string_view, 2> kMarks{"[", "]"};
  Tokens tokens(text, kMarks, line);
  AttributedGraph graph;
  for (std::size_t graphs = 0; !tokens.at_end();) {
    if (std::string ignored; lower_case(tokens.word()) != "graph") {
      read_value(tokens, ignored);
    } else if (++graphs == 1) {
      read_graph(tokens, graph);
    } else {
      throw InputError("a GML file may hold only one graph");
    }
  }
  graph.name_nodes_by("name");
  graph.name_nodes_by("label");
  return graph;
}

}  // namespace cycles::detail
