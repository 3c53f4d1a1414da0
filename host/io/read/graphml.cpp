// GraphML as networkx, igraph, Gephi and yEd write it, through pugixml.
#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>

#include "base/text.hpp"
#include "io/read/attributes.hpp"
#include "io/read/readers.hpp"

namespace cycles::detail {
namespace {

using Element = pugi::xml_node;

Point point_of(Element element, const char* x, const char* y) {
  return {parse_number(element.attribute(x).value()).value_or(0),
          parse_number(element.attribute(y).value()).value_or(0)};
}

/// The first element of this name inside a shape or a line of yEd's.
Element yed_part(Element element, const char* name) {
  for (const Element data : element.children("data")) {
    for (const Element style : data.children()) {
      if (const Element part = style.child(name)) return part;
    }
  }
  return {};
}

class GraphmlReader {
 public:
  AttributedGraph read(const pugi::xml_document& document) {
    const Element root = document.child("graphml");
    const Element graph = root.child("graph");
    if (!graph || !graph.next_sibling("graph").empty())
      throw InputError("this XML is not GraphML with one <graph>");
    for (const Element key : root.children("key"))
      keys_[key.attribute("id").value()] = lower_case(key.attribute("attr.name").value());
    graph_.attributes = data_of(graph);
    graph_.directed = std::string_view(graph.attribute("edgedefault").value()) == "directed";
    add_nodes(graph, 1);
    for (const Element edge : edges_) add_edge(edge);
    // igraph and yEd number their nodes, and keep the names apart.
    graph_.name_nodes_by("name");
    return std::move(graph_);
  }

 private:
  Attributes data_of(Element element) {
    Attributes attributes;
    for (const Element data : element.children("data")) {
      const std::string id = data.attribute("key").value();
      const std::string& key = keys_[id].empty() ? id : keys_[id];
      if (key == "name" || std::ranges::count(kNodeAttributes, key) > 0 ||
          std::ranges::count(kGraphAttributes, key) > 0)
        attributes[key] = data.text().get();
    }
    return attributes;
  }

  void add_nodes(Element graph, std::size_t depth) {
    if (depth > kMaxNesting)
      throw LimitError(fmt::format("graphs nest at most {} deep", kMaxNesting));
    for (const Element element : graph.children()) {
      const std::string_view tag = element.name();
      if (tag == "hyperedge") throw InputError("a board has no hyperedges");
      if (tag == "edge") edges_.push_back(element);
      if (tag != "node") continue;
      const std::string id = element.attribute("id").value();
      Attributes attributes = data_of(element);
      if (const Element box = yed_part(element, "y:Geometry")) {
        const Point corner = point_of(box, "x", "y");
        const Point size = point_of(box, "width", "height");
        const Point centre = centres_[id] = {corner.x + size.x / 2, corner.y + size.y / 2};
        attributes.insert({{"x", fmt::format("{}", centre.x)},
                           {"y", fmt::format("{}", centre.y)},
                           {"name", yed_part(element, "y:NodeLabel").text().get()}});
      }
      graph_.add_node(id, std::move(attributes));
      if (const Element group = element.child("graph")) add_nodes(group, depth + 1);
    }
  }

  void add_edge(Element edge) {
    const std::string from = edge.attribute("source").value();
    const std::string to = edge.attribute("target").value();
    std::vector<Point> way;
    if (const Element path = yed_part(edge, "y:Path");
        !path.empty() && centres_.contains(from) && centres_.contains(to)) {
      const auto port = [&](const std::string& node, const char* x, const char* y) {
        const Point offset = point_of(path, x, y);
        return Point{centres_[node].x + offset.x, centres_[node].y + offset.y};
      };
      way.push_back(port(from, "sx", "sy"));
      for (const Element point : path.children("y:Point")) way.push_back(point_of(point, "x", "y"));
      way.push_back(port(to, "tx", "ty"));
      // Other lines pass through their points, or close by them.
      if (std::string_view(path.parent().name()) == "y:BezierEdge") {
        if (way.size() > 4)
          throw InputError(
              fmt::format("the Bezier edge from {} to {} has over two control points; "
                          "make it a polyline",
                          detail::quoted(from), detail::quoted(to)));
        way = along_curve(way);
      }
    }
    graph_.add_edge(from, to, std::move(way));
  }

  std::map<std::string, std::string> keys_;
  std::map<std::string, Point> centres_;
  std::vector<Element> edges_;
  AttributedGraph graph_;
};

}  // namespace

std::string with_entities_read(std::string_view text) {
  pugi::xml_document document;
  const std::string element = fmt::format("<a>{}</a>", text);
  const bool is_xml =
      text.find('<') == std::string_view::npos && document.load_string(element.c_str());
  return is_xml ? document.child_value("a") : std::string(text);
}

std::optional<RawBoard> read_graphml(Source& source) {
  if (source.ahead().empty()) return std::nullopt;
  const std::string text = whole_text(source);
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    const std::string_view before =
        std::string_view(text).substr(0, static_cast<std::size_t>(parsed.offset));
    throw InputError(fmt::format("{}:{}: bad XML: {}", source.name(),
                                 std::ranges::count(before, '\n') + 1, parsed.description()));
  }
  return at_place([&] { return source.name(); },
                  [&] { return raw_board_of(GraphmlReader().read(document)); });
}

}  // namespace cycles::detail
