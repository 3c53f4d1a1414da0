// JSON, one value or one on each line, and Python's lists and dictionaries by way of JSON.
#include <fmt/format.h>

#include "base/message.hpp"
#include "base/text.hpp"
#include "board/position_json.hpp"
#include "io/read/attributes.hpp"
#include "io/read/embedding.hpp"
#include "io/read/readers.hpp"
#include "io/read/rows.hpp"

namespace cycles::detail {
namespace {

/// Respells Python's tuples, quotes, constants and bare keys. JSON stays as it is. Sets `depth` to
/// the brackets left open.
std::string as_json(std::string_view text, std::size_t& depth) {
  std::string json;
  depth = 0;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    const char c = text[at];
    end = at + 1;
    if (c == '"' || c == '\'') {
      while (end < text.size() && text[end] != c) end += text[end] == '\\' ? 2 : 1;
      end = std::min(end + 1, text.size());
      json += c == '"' ? std::string(text.substr(at, end - at))
                       : detail::quoted(text.substr(at + 1, end - at - 2));
    } else if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-') {
      end = std::min(text.find_first_of(" \t\r\n,:()[]{}", at), text.size());
      const std::string_view word = text.substr(at, end - at);
      const std::string_view after =
          text.substr(std::min(text.find_first_not_of(" \t", end), text.size()));
      if (after.starts_with('('))
        continue;  // As in EdgeView([...]), whose parentheses are peeled later.
      json += after.starts_with(':')              ? detail::quoted(word)
              : word == "None"                    ? "null"
              : word == "True" || word == "False" ? lower_case(word)
                                                  : std::string(word);
    } else if (c == '(' || c == '[' || c == '{') {
      if (++depth > kMaxNesting)
        throw LimitError(fmt::format("brackets nest at most {} deep", kMaxNesting));
      json += c == '{' ? c : '[';
    } else if (c == ')' || c == ']' || c == '}') {
      depth -= depth > 0 ? 1 : 0;
      if (const std::size_t last = json.find_last_not_of(" \t\r\n");
          last != std::string::npos && json[last] == ',')
        json[last] = ' ';
      json += c == '}' ? c : ']';
    } else {
      json += c;
    }
  }
  return json;
}

/// A tuple as a name is its items with commas between.
std::string name_in(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number()) return value.dump();
  if (!value.is_array() || value.empty())
    throw InputError(fmt::format("expected a vertex name, found {}", value.type_name()));
  std::string name;
  for (const Json& item : value) name += (name.empty() ? "" : ",") + name_in(item);
  return name;
}

/// A face as Sage's faces() gives it: its edges in turn.
bool is_closed_walk(const Json& edges) {
  const auto is_pair = [](const Json& edge) { return edge.is_array() && edge.size() >= 2; };
  if (!edges.is_array() || edges.size() < 3 || !std::ranges::all_of(edges, is_pair)) return false;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (edges[i][1] != edges[(i + 1) % edges.size()][0]) return false;
  }
  return true;
}

NameLists name_lists(const Json& lists, bool are_faces) {
  if (!lists.is_array() || !std::ranges::all_of(lists, &Json::is_array))
    throw InputError("expected a list of lists");
  NameLists all;
  for (const Json& list : lists) {
    std::vector<std::string>& names = all.emplace_back();
    const bool by_edges = are_faces && is_closed_walk(list);
    for (const Json& item : list) names.push_back(name_in(by_edges ? item[0] : item));
  }
  return all;
}

/// GAP gives the neighbours of vertex 1, 2 and so on. Other programs count from 0.
NameLists with_own_numbers(NameLists lists) {
  const bool has_zero = std::ranges::any_of(
      lists, [](const auto& list) { return std::ranges::count(list, "0") > 0; });
  std::size_t number = has_zero ? 0 : 1;
  for (std::vector<std::string>& list : lists) list.insert(list.begin(), std::to_string(number++));
  return lists;
}

class Graphs {
 public:
  explicit Graphs(Format given) : given_(given) {}

  RawBoard read(const Json& value) {
    if (given_ == Format::faces ||
        (value.is_array() && value.size() > 1 && std::ranges::all_of(value, is_closed_walk))) {
      RawBoard raw = board_of_faces(name_lists(value, true));
      raw.format = Format::faces;
      return raw;
    }
    if (value.is_array() && (given_ == Format::adjacency_list || given_ == Format::embedding)) {
      lists_ = with_own_numbers(name_lists(value, false));
      for (const std::vector<std::string>& list : lists_) {
        add_node(list[0]);
        for (const std::string& name : std::span(list).subspan(1)) add_edge(list[0], name);
      }
    } else if (is_matrix(value)) {
      read_matrix(value);
    } else if (value.is_array()) {
      const bool wrapped =
          value.size() == 1 && value[0].is_array() && !value[0].empty() && value[0][0].is_array();
      add_edges(wrapped ? value[0] : value);
      if (given_ == Format::automatic && !wrapped) refuse_neighbour_pairs(value);
    } else if (!value.is_object()) {
      throw InputError("expected a list of edges or an object");
    } else if (value.contains("edge_list") ||
               (value.contains("cells") && !value.contains("links") && !value.contains("edges"))) {
      MarkedBoard marked = marked_board_from_json(value);
      RawBoard raw;
      raw.board = std::move(marked.board);
      // Rows of a table that differ in their rogue edges alone have one name there.
      const Json placed = value.value("rogue", Json());
      if (const std::string rogue = placed.is_string() ? placed.get<std::string>() : "";
          !rogue.empty())
        raw.board.set_name(raw.board.name() + " with rogue " + rogue);
      raw.arrows = std::move(marked.arrows);
      raw.rules = marked.rules;
      raw.cells_listed = value.contains("cells");
      return raw;
    } else if (const char* key = value.contains("links") ? "links" : "edges"; value.contains(key)) {
      read_node_link(value, key);
    } else {
      read_dictionary(value);
      refuse_headings(value);
    }
    RawBoard raw = raw_board_of(graph_);
    raw.names_are_numbers = true;
    if (!lists_.empty()) take_order(raw, lists_, given_, Format::json);
    if (labelled_) raw.notes.emplace_back("the third item of each edge is taken for a label");
    return raw;
  }

 private:
  void add_node(const std::string& name, Attributes attributes = {}) {
    if (names_.insert(name).second) graph_.add_node(name, std::move(attributes));
  }

  void add_edge(const std::string& u, const std::string& v) {
    add_node(u);
    add_node(v);
    graph_.add_edge(u, v);
  }

  void add_edges(const Json& list) {
    if (!list.is_array()) throw InputError("the edges are not a list");
    for (std::size_t i = 0; i < list.size(); ++i) {
      at_place([&] { return fmt::format("edge {}", i + 1); },
               [&] {
                 const Json& edge = list[i];
                 if (edge.is_object() && edge.contains("source") && edge.contains("target"))
                   return add_edge(name_in(edge["source"]), name_in(edge["target"]));
                 if (!edge.is_array() || edge.size() < 2 || edge.size() > 3)
                   throw InputError(message(
                       "an edge is two vertices, and perhaps a label; other lists need `format = "
                       "faces` or `format = adjacency-list`"));
                 if (edge.size() == 3 && (edge[2].is_string() || edge[2].is_number_integer()))
                   labelled_ = true;
                 add_edge(name_in(edge[0]), name_in(edge[1]));
               });
    }
    if (labelled_ && std::ranges::any_of(list, [&](const Json& edge) {
          return edge.size() != 3 || (edge.is_array() && !edge[2].is_null() &&
                                      !edge[2].is_object() && names_.contains(name_in(edge[2])));
        })) {
      throw InputError(message(
          "an item of three could be a cell (`format = faces`), a list of neighbours (`format = "
          "adjacency-list`) or an edge with a label, for which give pairs"));
    }
  }

  /// On a cycle, the neighbours of each vertex are a pair too.
  void refuse_neighbour_pairs(const Json& pairs) const {
    const auto is_two_numbers = [](const Json& pair) {
      return pair.is_array() && pair.size() == 2 && pair[0].is_number() && pair[1].is_number();
    };
    // A triangle is the same either way.
    if (pairs.size() <= 3 || pairs.size() != graph_.nodes.size() ||
        !std::ranges::all_of(pairs, is_two_numbers) ||
        !is_symmetric(with_own_numbers(name_lists(pairs, false))))
      return;
    throw InputError(
        message("the pairs could be edges (`format = json`) or the neighbours of each "
                "vertex in turn (`format = adjacency-list`); say which"));
  }

  static bool is_matrix(const Json& rows) {
    return rows.is_array() && rows.size() > 2 && std::ranges::all_of(rows, [&](const Json& row) {
             return row.is_array() && row.size() == rows.size() &&
                    std::ranges::all_of(row,
                                        [](const Json& entry) { return entry == 0 || entry == 1; });
           });
  }

  void read_matrix(const Json& rows) {
    for (std::size_t i = 1; i <= rows.size(); ++i) add_node(std::to_string(i));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t j = 0; j < rows.size(); ++j) {
        if (rows[i][j] == 1) add_edge(std::to_string(i + 1), std::to_string(j + 1));
      }
    }
  }

  void read_node_link(const Json& object, const char* edges) {
    for (const Json& node : object.value("nodes", Json::array())) {
      if (!node.is_object()) {
        add_node(name_in(node));
        continue;
      }
      Attributes attributes;
      for (const auto& [key, value] : node.items())
        attributes[key] = value.is_string() ? value.get<std::string>() : value.dump();
      if (!node.contains("id")) throw InputError("a node has no \"id\"");
      add_node(name_in(node["id"]), std::move(attributes));
    }
    for (const char* key : {"cells", "free", "played", "points"}) {
      if (object.contains(key))
        throw InputError(fmt::format(R"(beside "{}", the edges go under "edge_list")", key));
    }
    const std::set<std::string> declared = names_;
    graph_.directed = object.value("directed", Json()) == true;
    add_edges(object[edges]);
    const auto is_declared = [&](const auto& edge) {
      return declared.contains(edge.first) || declared.contains(edge.second);
    };
    if (!declared.empty() && !graph_.edges.empty() &&
        std::ranges::none_of(graph_.edges, is_declared))
      throw InputError("the edges must name the nodes by their ids");
  }

  void read_dictionary(const Json& object) {
    for (const auto& [name, around] : object.items()) {
      if (!around.is_structured())
        throw InputError(
            fmt::format("the key \"edge_list\" is missing, and {} has no list of neighbours",
                        detail::quoted(name)));
      add_node(name);
      std::vector<std::string>& list = lists_.emplace_back(1, name);
      for (const auto& [key, value] : around.items())
        add_edge(name, list.emplace_back(around.is_object() ? key : name_in(value)));
    }
  }

  /// A key such as "V" or "source" that is nobody's neighbour is a heading, not a vertex.
  void refuse_headings(const Json& object) const {
    static constexpr std::array<std::string_view, 11> kHeadings{
        "V",        "E",     "source",    "target", "from", "to",
        "vertices", "nodes", "adjacency", "faces",  "graph"};
    if (std::ranges::any_of(graph_.edges,
                            [&](const auto& edge) { return object.contains(edge.second); }))
      return;
    for (const std::string_view heading : kHeadings) {
      if (object.contains(heading))
        throw InputError(
            fmt::format(R"(the key "{}" is not read; give pairs under "edges")", heading));
    }
  }

  Format given_;
  AttributedGraph graph_;
  NameLists lists_;  ///< Of neighbours, if the graph came so.
  std::set<std::string> names_;
  bool labelled_ = false;
};

/// The totals that `census` and `table` print among their boards.
bool is_summary(std::string_view line) {
  return line.starts_with(R"({"survey":)") && line.ends_with('}');
}

/// An object that takes each key without a search through those before, which on a dictionary of
/// many vertices would take quadratic time.
template <class Key, class Value, class... Rest>
struct AppendingObject : nlohmann::ordered_map<Key, Value, Rest...> {
  using nlohmann::ordered_map<Key, Value, Rest...>::ordered_map;
  Value& operator[](const Key& key) { return this->emplace_back(key, Value()).second; }
};

RawBoard parse(const std::string& json, Format given) {
  try {
    return Graphs(given).read(Json(nlohmann::basic_json<AppendingObject>::parse(json)));
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw InputError("bad JSON: " + printable(what.substr(what.find(' ') + 1, 200)));
  }
}

}  // namespace

bool is_json(std::string_view first_line) {
  constexpr auto npos = std::string_view::npos;
  const std::size_t open = first_line.find_first_of("[{");
  const bool in_a_call = open != npos && open > 1 && first_line[open - 1] == '(' &&
                         first_line.substr(0, open).find(' ') == npos;
  const bool tuples = first_line.starts_with('(') &&
                      (first_line.find("), (") != npos || first_line.find("),(") != npos) &&
                      row_of(first_line).fields.size() > 2;
  return open == 0 || in_a_call || tuples;
}

std::optional<RawBoard> read_json(Source& source, Format given) {
  std::size_t depth = 0;
  std::string json;
  const bool more = at_place(
      [&] { return source.place(); },
      [&] {
        std::optional<std::string_view> line = next_line(source);
        while (line && is_summary(*line)) line = next_line(source);
        if (line)
          json = as_json(line->starts_with('(') ? fmt::format("[{}]", *line) : std::string(*line),
                         depth);
        return line.has_value();
      });
  if (!more) return std::nullopt;
  // A line that stops short is one bad board if the next line starts another.
  const bool is_line = depth == 0 || (json.starts_with("{\"") && source.next_starts_with("{\""));
  if (is_line) return at_place([&] { return source.place(); }, [&] { return parse(json, given); });
  source.put_back();
  const std::string blank_lines(source.line_number(), '\n');
  const std::string text = whole_text(source);
  return at_place([&] { return source.name(); },
                  [&] { return parse(blank_lines + as_json(text, depth), given); });
}

}  // namespace cycles::detail
