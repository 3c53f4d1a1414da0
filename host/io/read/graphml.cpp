// GraphML as networkx, igraph, Gephi and yEd write it, through Boost's XML parser.
#include <fmt/format.h>

#include <boost/property_tree/xml_parser.hpp>
#include <sstream>

#include "base/text.hpp"
#include "io/read/attributes.hpp"
#include "io/read/readers.hpp"

namespace cycles::detail {
namespace {

using Tree = boost::property_tree::ptree;

std::string attribute(const Tree& element, const std::string& name) {
  return element.get(Tree::path_type("<xmlattr>/" + name, '/'), "");
}

/// The parser recurses on elements.
void require_shallow(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t at = text.find('<'); at < text.size() - 1; at = text.find('<', at)) {
    ++at;
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("!--") || rest.starts_with("![CDATA[")) {
      at = text.find(rest[1] == '-' ? "-->" : "]]>", at);
    } else if (rest[0] == '/') {
      depth -= depth > 0 ? 1 : 0;
    } else if (rest[0] != '?' && rest[0] != '!') {
      for (; at < text.size() && text[at] != '>'; ++at) {
        if (text[at] == '"' || text[at] == '\'')
          at = std::min(text.find(text[at], at + 1), text.size() - 1);
      }
      if (text[at - 1] != '/' && ++depth > kMaxNesting)
        throw LimitError(fmt::format("elements nest at most {} deep", kMaxNesting));
    }
  }
}

class GraphmlReader {
 public:
  AttributedGraph read(const Tree& document) {
    const auto root = document.get_child_optional("graphml");
    if (!root || root->count("graph") != 1)
      throw InputError("this XML is not GraphML with one <graph>");
    for (const auto& [tag, key] : *root) {
      if (tag == "key") keys_[attribute(key, "id")] = lower_case(attribute(key, "attr.name"));
    }
    const Tree& graph = root->get_child("graph");
    graph_.attributes = data_of(graph);
    graph_.directed = attribute(graph, "edgedefault") == "directed";
    add_graph(graph);
    use_labels();
    return std::move(graph_);
  }

 private:
  Attributes data_of(const Tree& element) {
    Attributes attributes;
    for (const auto& [tag, data] : element) {
      if (tag != "data") continue;
      const std::string key = attribute(data, "key");
      attributes[keys_[key].empty() ? key : keys_[key]] = data.data();
      for (const auto& [kind, shape] : data) {
        if (const auto box = shape.get_child_optional("y:Geometry")) {
          const auto middle = [&](const char* start, const char* size) {
            return fmt::format("{}", parse_number(attribute(*box, start)).value_or(0) +
                                         parse_number(attribute(*box, size)).value_or(0) / 2);
          };
          attributes.insert({{"x", middle("x", "width")},
                             {"y", middle("y", "height")},
                             {"name", shape.get("y:NodeLabel", "")}});
        }
      }
    }
    return attributes;
  }

  void add_graph(const Tree& graph) {
    for (const auto& [tag, element] : graph) {
      if (tag == "hyperedge") throw InputError("a board has no hyperedges");
      if (tag == "edge")
        graph_.edges.emplace_back(attribute(element, "source"), attribute(element, "target"));
      if (tag != "node") continue;
      graph_.nodes.emplace_back(attribute(element, "id"), data_of(element));
      if (const auto group = element.get_child_optional("graph")) add_graph(*group);
    }
  }

  /// igraph and yEd number their nodes, and keep the names apart.
  void use_labels() {
    std::set<std::string> names;
    for (auto& [id, attributes] : graph_.nodes) {
      if (!names.emplace(trimmed(attributes["name"])).second || names.contains("")) return;
    }
    for (auto& [id, attributes] : graph_.nodes) {
      std::string code;
      for (const char c : attributes["name"]) code += c == '%' ? "%25" : std::string(1, c);
      attributes.emplace("cycles_name", code);
    }
  }

  std::map<std::string, std::string> keys_;
  AttributedGraph graph_;
};

}  // namespace

std::optional<RawBoard> read_graphml(Source& source) {
  if (source.ahead().empty()) return std::nullopt;
  const std::string text = whole_text(source);
  try {
    return at_place([&] { return source.name(); },
                    [&] {
                      require_shallow(text);
                      std::istringstream in(text);
                      Tree document;
                      read_xml(in, document, boost::property_tree::xml_parser::no_comments);
                      return raw_board_of(GraphmlReader().read(document));
                    });
  } catch (const boost::property_tree::xml_parser_error& error) {
    throw InputError(
        fmt::format("{}:{}: bad XML: {}", source.name(), error.line(), error.message()));
  }
}

}  // namespace cycles::detail
