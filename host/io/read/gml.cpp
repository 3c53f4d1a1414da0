// GML as networkx, igraph, Gephi and yEd write it: pairs of a key and a value, which may be a list.
#include "io/read/attributes.hpp"
#include "io/read/readers.hpp"
#include "io/read/tokens.hpp"

namespace cycles::detail {
namespace {

class GmlReader {
 public:
  explicit GmlReader(Tokens& tokens) : tokens_(tokens) {}

  AttributedGraph read() {
    std::size_t graphs = 0;
    while (!tokens_.at_end()) {
      if (lower_case(tokens_.word()) != "graph") {
        skip_value();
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
  /// Calls `read_value(key)` for each pair of a list.
  template <class ReadValue>
  void read_list(ReadValue read_value) {
    tokens_.expect("[");
    while (!tokens_.take("]")) read_value(lower_case(tokens_.word()));
  }

  void skip_value() {
    std::size_t depth = 0;
    do {
      if (tokens_.take("[")) {
        ++depth;
      } else if (depth > 0 && tokens_.take("]")) {
        --depth;
      } else {
        tokens_.word();
      }
    } while (depth > 0);
  }

  /// Keeps the value if the key is one of these. networkx repeats a key for a list of numbers.
  void keep(Attributes& attributes, const std::string& key, std::span<const char* const> keys) {
    if (std::ranges::count(keys, key) == 0) return skip_value();
    std::string& value = attributes[key];
    value += (value.empty() ? "" : ",") + with_entities_read(tokens_.word());
  }

  void read_graph() {
    read_list([&](const std::string& key) {
      if (key == "node") return read_node();
      if (key == "edge") return read_edge();
      if (key != "directed") return keep(graph_.attributes, key, kGraphAttributes);
      graph_.directed = tokens_.word() == "1";
    });
  }

  void read_node() {
    Attributes own;
    Attributes drawn;
    read_list([&](const std::string& key) {
      if (key == "graphics")
        return read_list([&](const std::string& in) { keep(drawn, in, kAxes); });
      if (key == "id" || key == "label" || key == "name")
        return keep(own, key, std::array{key.c_str()});
      keep(own, key, kNodeAttributes);
    });
    if (own["id"].empty()) throw InputError("the node that ends here has no id");
    own.merge(drawn);
    const std::string id = own["id"];
    graph_.add_node(id, std::move(own));
  }

  void read_edge() {
    Attributes ends;
    std::vector<Point> way;
    read_list([&](const std::string& key) {
      if (key != "graphics") return keep(ends, key, std::array{"source", "target"});
      read_list([&](const std::string& in) { in == "line" ? read_line(way) : skip_value(); });
    });
    if (ends.size() < 2) throw InputError("the edge that ends here lacks its source or its target");
    graph_.add_edge(ends["source"], ends["target"], std::move(way));
  }

  void read_line(std::vector<Point>& way) {
    read_list([&](const std::string& key) {
      if (key != "point") return skip_value();
      Attributes point;
      read_list([&](const std::string& axis) { keep(point, axis, kAxes); });
      const std::optional<double> x = parse_number(point["x"]);
      const std::optional<double> y = parse_number(point["y"]);
      if (!x || !y) throw InputError("the point that ends here lacks a number for x or y");
      way.push_back({*x, *y});
    });
  }

  static constexpr std::array kAxes{"x", "y"};

  Tokens& tokens_;
  AttributedGraph graph_;
};

}  // namespace

std::optional<RawBoard> read_gml(Source& source) {
  if (source.ahead().empty()) return std::nullopt;
  static constexpr std::array<std::string_view, 2> kMarks{"[", "]"};
  const std::string text = whole_text(source);
  Tokens tokens(text, kMarks);
  const AttributedGraph graph =
      at_place([&] { return fmt::format("{}:{}: bad GML", source.name(), tokens.line()); },
               [&] { return GmlReader(tokens).read(); });
  return at_place([&] { return source.name(); }, [&] { return raw_board_of(graph); });
}

}  // namespace cycles::detail
