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

class GmlReader {
 public:
  explicit GmlReader(Tokens& tokens) : tokens_(tokens) {}

  AttributedGraph read() {
    std::size_t graphs = 0;
    while (!tokens_.at_end()) {
      if (lower_case(tokens_.word()) != "graph") {
        read_value();
      } else if (++graphs == 1) {
        read_graph();
      } else {
        throw InputError("a GML file may hold only one graph");
      }
    }
    graph_.name_nodes_by("name");
    graph_.name_nodes_by("label");
    return std::move(graph_);
  }

 private:
  /// Calls `read_pair(key)` for each pair of a list.
  template <class ReadPair>
  void read_list(ReadPair read_pair) {
    tokens_.expect("[");
    while (!tokens_.take("]")) read_pair(lower_case(tokens_.word()));
  }

  /// The words of a value, however deep its lists, with commas between.
  std::string read_value() {
    std::string words;
    std::size_t depth = 0;
    do {
      if (tokens_.take("[")) {
        ++depth;
      } else if (depth > 0 && tokens_.take("]")) {
        --depth;
      } else {
        words += (words.empty() ? "" : ",") + with_letters_read(tokens_.word());
      }
    } while (depth > 0);
    return words;
  }

  /// networkx repeats a key for a list of numbers.
  void keep(Attributes& attributes, const std::string& key) {
    std::string& value = attributes[key];
    value += (value.empty() ? "" : ",") + read_value();
  }

  void read_graph() {
    read_list([&](const std::string& key) {
      key == "node" ? read_node() : key == "edge" ? read_edge() : keep(graph_.attributes, key);
    });
    if (graph_.attributes["directed"] == "1") graph_.arrows = graph_.edges.size();
  }

  /// The pairs of a node or an edge, with those of its graphics among them.
  Attributes read_element() {
    Attributes own;
    Attributes drawn;
    read_list([&](const std::string& key) {
      if (key != "graphics") return keep(own, key);
      read_list([&](const std::string& in) { keep(drawn, in); });
    });
    own.merge(drawn);
    return own;
  }

  void read_node() {
    Attributes own = read_element();
    if (own["id"].empty()) throw InputError("the node that ends here has no id");
    graph_.add_node(own["id"], own);
  }

  void read_edge() {
    Attributes own = read_element();
    if (own["source"].empty() || own["target"].empty())
      throw InputError("the edge that ends here lacks its source or its target");
    graph_.add_edge(own["source"], own["target"], way_in(own));
  }

  Tokens& tokens_;
  AttributedGraph graph_;
};

}  // namespace

AttributedGraph read_gml(const std::string& text, std::size_t& line) {
  static constexpr std::array<std::string_view, 2> kMarks{"[", "]"};
  Tokens tokens(text, kMarks, line);
  return GmlReader(tokens).read();
}

}  // namespace cycles::detail
