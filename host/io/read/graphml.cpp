// GraphML as networkx, igraph, Gephi and yEd write it, through pugixml.
#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>

#include "base/text.hpp"
#include "board/plane/drawing.hpp"
#include "io/read/attributes.hpp"
#include "io/read/readers.hpp"

namespace cycles::detail {
namespace {

using Element = pugi::xml_node;

Point point_of(Element element, const char* x, const char* y) {
  return {parse_number(element.attribute(x).value()).value_or(0),
          parse_number(element.attribute(y).value()).value_or(0)};
}

/// Calls `visit` on each element inside the data of a node or an edge.
template <class Visit>
void for_each_part(Element owner, Visit visit) {
  for (const Element data : owner.children()) {
    if (std::string_view(data.name()) == "graph") continue;
    const auto each = [&](Element part) {
      visit(part, std::string_view(part.name()));
      return false;
    };
    each(data);
    data.find_node(each);
  }
}

class GraphmlReader {
 public:
  AttributedGraph read(const pugi::xml_document& document) {
    const Element root = document.child("graphml");
    const Element graph = root.child("graph");
    if (!graph || !graph.next_sibling("graph").empty())
      throw InputError("this XML is not GraphML with one <graph>; export the graph as GraphML");
    for (const Element key : root.children("key")) {
      const char* const id = key.attribute("id").value();
      const std::string& name = keys_[id] = lower_case(key.attribute("attr.name").as_string(id));
      if (const Element value = key.child("default"))
        defaults_[key.attribute("for").as_string("all")][name] = value.text().get();
    }
    graph_.attributes = data_of(graph);
    is_directed_ = std::string_view(graph.attribute("edgedefault").value()) == "directed";
    add_nodes(graph, 1);
    for (const Element edge : edges_) add_edge(edge);
    // Many programs number their nodes, and keep the names apart. Our own cells go by the ids.
    graph_.name_nodes_by("name");
    for (const char* label : {"label", "maintext"}) {
      if (!graph_.attributes.contains("cells")) graph_.name_nodes_by(label);
    }
    return std::move(graph_);
  }

 private:
  Attributes data_of(Element element) {
    Attributes attributes;
    for (const Element data : element.children("data")) {
      const std::string id = data.attribute("key").value();
      attributes[keys_.contains(id) ? keys_[id] : lower_case(id)] = data.text().get();
    }
    for (const char* owner : {element.name(), "all"})
      attributes.insert(defaults_[owner].begin(), defaults_[owner].end());
    return attributes;
  }

  void add_nodes(Element graph, std::size_t depth) {
    if (depth > kMaxNesting)
      throw LimitError(fmt::format("graphs nest at most {} deep", kMaxNesting));
    for (const Element element : graph.children()) {
      const std::string_view tag = element.name();
      if (tag == "edge") edges_.push_back(element);
      if (tag == "node") add_node(element);
      if (tag == "hyperedge" || tag == "nodes" || tag == "edges")
        throw InputError(
            fmt::format("<{}> is not read; put each <node> and <edge> right inside the "
                        "<graph>, with a source and a target for each edge",
                        tag));
      if (const Element group = element.child("graph"); tag == "node" && !group.empty())
        add_nodes(group, depth + 1);
    }
  }

  void add_node(Element node) {
    const std::string id = node.attribute("id").value();
    Attributes attributes = data_of(node);
    for (const pugi::xml_attribute own : node.attributes())
      attributes.emplace(lower_case(own.name()), own.value());
    for_each_part(node, [&](Element part, std::string_view tag) {
      if (tag == "y:NodeLabel") attributes.emplace("name", part.text().get());
      if (tag == "y:Geometry" || tag == "y:RectD") {
        const bool capitals = tag == "y:RectD";
        const Point corner = capitals ? point_of(part, "X", "Y") : point_of(part, "x", "y");
        const Point size =
            capitals ? point_of(part, "Width", "Height") : point_of(part, "width", "height");
        const Point centre = centres_[id] = {corner.x + size.x / 2, corner.y + size.y / 2};
        attributes.insert({{"x", fmt::format("{}", centre.x)}, {"y", fmt::format("{}", centre.y)}});
      }
      // Any other element could be some program's way to give a place.
      if (tag.empty() || tag == "data") return;
      std::string& values = attributes[fmt::format("<{}>", tag)] += part.text().get();
      for (const pugi::xml_attribute own : part.attributes()) (values += ' ') += own.value();
    });
    graph_.add_node(id, std::move(attributes));
  }

  void add_edge(Element edge) {
    const std::string from = edge.attribute("source").value();
    const std::string to = edge.attribute("target").value();
    std::vector<Point> way;
    Element path;
    bool is_arrow = edge.attribute("directed").as_bool(is_directed_);
    for_each_part(edge, [&](Element part, std::string_view tag) {
      if (tag == "y:Arrows")
        is_arrow =
            std::string_view(part.attribute("source").value()) != part.attribute("target").value();
      if (tag == "y:Path") path = part;
      if (tag != "y:Bend") return;
      if (const auto at = numbers_in(part.attribute("Location").value()); at.size() == 2)
        way.push_back({at[0], at[1]});
    });
    if (!path.empty() && centres_.contains(from) && centres_.contains(to)) {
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
    graph_.arrows += is_arrow ? 1 : 0;
  }

  std::map<std::string, std::string> keys_;
  std::map<std::string, Attributes> defaults_;  ///< The defaults for each kind of element.
  std::map<std::string, Point> centres_;
  std::vector<Element> edges_;
  bool is_directed_ = false;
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

AttributedGraph read_graphml(const std::string& text, std::size_t& line) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (parsed) return GraphmlReader().read(document);
  line = static_cast<std::size_t>(std::count(
             text.begin(), text.begin() + std::min(parsed.offset, std::ssize(text)), '\n')) +
         1;
  throw InputError(fmt::format("bad XML: {}; export the graph as GraphML", parsed.description()));
}

}  // namespace cycles::detail
