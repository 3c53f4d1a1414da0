// JSON, one value or one on each line, and Python's lists and dictionaries by way of JSON.
#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "base/message.hpp"
#include "base/text.hpp"
#include "board/position_json.hpp"
#include "io/read/attributes.hpp"
#include "io/read/raw_board.hpp"
#include "io/read/readers.hpp"
#include "io/read/rows.hpp"

namespace cycles::detail {
namespace {

/// Respells Python's tuples, quotes, constants and bare keys. JSON stays as it is. Sets `depth` to
/// the brackets left open.
std::string as_json(std::string_view text, std::size_t& depth) {
  constexpr std::size_t kMostValues = 2'000'000;
  std::string json;
  std::size_t values = 0;
  depth = 0;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    const char c = text[at];
    end = at + 1;
    // Parsed, a value takes some tens of bytes, however short it is.
    if (c == ',' && ++values > kMostValues)
      throw LimitError(fmt::format("a board in JSON holds at most {} values", kMostValues));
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
          last != npos && json[last] == ',')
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

/// Whether the list is a face as Sage's faces() gives it, which is the face's edges in turn.
bool is_closed_walk(const Json& edges) {
  const auto is_pair = [](const Json& edge) { return edge.is_array() && edge.size() >= 2; };
  if (!edges.is_array() || edges.size() < 3 || !std::ranges::all_of(edges, is_pair)) return false;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (edges[i][1] != edges[(i + 1) % edges.size()][0]) return false;
  }
  return true;
}

NameLists name_lists(const Json& lists, bool are_faces) {
  if (!std::ranges::all_of(lists, &Json::is_array)) throw InputError("expected a list of lists");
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

bool is_matrix(const Json& rows) {
  return rows.is_array() && rows.size() > 2 && std::ranges::all_of(rows, [&](const Json& row) {
           return row.is_array() && row.size() == rows.size() &&
                  std::ranges::all_of(row,
                                      [](const Json& entry) { return entry == 0 || entry == 1; });
         });
}

/// The keys of an object other than these, each with its value as text.
Attributes attributes_in(const Json& object, std::initializer_list<std::string_view> but = {}) {
  Attributes attributes;
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::count(but, key) > 0) continue;
    // rustworkx and Cytoscape keep the attributes one level down.
    if ((key == "data" || key == "position" || key == "graph") && value.is_object()) {
      attributes.merge(attributes_in(value));
    } else if (!value.is_null()) {
      attributes[lower_case(key)] = value.is_string() ? value.get<std::string>() : value.dump();
    }
  }
  return attributes;
}

/// A third item is plainly a label if it is of another type than the ends.
void add_edges(AttributedGraph& graph, const Json& list, Format given) {
  if (!list.is_array())
    throw InputError(R"(the edges are not a list; write them as [["a", "b"], ["b", "c"]])");
  const bool declared = !graph.nodes.empty();
  const auto add = [&](const Json& from, const Json& to) {
    declared ? graph.add_edge(name_in(from), name_in(to)) : graph.join(name_in(from), name_in(to));
  };
  const auto add_edge = [&](const Json& edge) {
    if (edge.is_object() && edge.contains("source") && edge.contains("target"))
      return add(edge["source"], edge["target"]);
    if (!edge.is_array() || edge.size() < 2 || edge.size() > 3)
      throw InputError(
          message("an edge is two vertices, or has a source and a target; other lists need `format "
                  "= faces` or `format = adjacency-list`"));
    if (given == Format::automatic && edge.size() == 3 &&
        (edge[2].type() == edge[0].type() || edge[2].type() == edge[1].type()))
      throw InputError(message(
          "an item of three could be a cell (`format = faces`), a list of neighbours (`format = "
          "adjacency-list`) or an edge with a label (`format = json`); say which"));
    add(edge[0], edge[1]);
  };
  for (std::size_t i = 0; i < list.size(); ++i)
    at_place([&] { return fmt::format("edge {}", i + 1); }, [&] { add_edge(list[i]); });
}

RawBoard board_of_pairs(const Json& pairs, Format given) {
  AttributedGraph graph;
  graph.repeats_count_once = true;
  add_edges(graph, pairs, given);
  // On a cycle, the neighbours of each vertex are a pair too. A triangle is the same either way.
  const auto is_two_numbers = [](const Json& pair) {
    return pair.is_array() && pair.size() == 2 && pair[0].is_number() && pair[1].is_number();
  };
  if (given == Format::automatic && pairs.size() > 3 && pairs.size() == graph.nodes.size() &&
      std::ranges::all_of(pairs, is_two_numbers) &&
      is_symmetric(with_own_numbers(name_lists(pairs, false)))) {
    throw InputError(
        message("the pairs could be edges (`format = json`) or the neighbours of each "
                "vertex in turn (`format = adjacency-list`); say which"));
  }
  return raw_board_of(graph, true);
}

RawBoard board_of_node_link(const Json& object, const char* edges, Format given) {
  for (const char* key : {"cells", "faces", "free", "played", "points"}) {
    if (object.contains(key))
      throw InputError(fmt::format(
          R"(beside "{}", the edges go under "edge_list", and cells under "cells")", key));
  }
  AttributedGraph graph;
  graph.attributes = attributes_in(object, {"nodes", "vertices", edges});
  graph.repeats_count_once = object.value("multigraph", Json()) == false;
  for (const Json& node :
       object.value(object.contains("nodes") ? "nodes" : "vertices", Json::array())) {
    if (node.is_object() && !node.contains("id"))
      throw InputError("a node has no \"id\"; give each the one that its edges name");
    node.is_object() ? graph.add_node(name_in(node["id"]), attributes_in(node))
                     : graph.add_node(name_in(node));
  }
  add_edges(graph, object[edges], given);
  if (object.value("directed", Json()) == true) graph.arrows = graph.edges.size();
  return raw_board_of(graph, true);
}

/// Reads a board from the JSON that this program writes.
RawBoard board_of_result(const Json& object) {
  MarkedBoard marked = marked_board_from_json(object);
  RawBoard raw;
  raw.board = std::move(marked.board);
  // Rows of a table that differ in their rogue edges alone have one name there.
  const Json placed = object.value("rogue", Json());
  if (const std::string rogue = placed.is_string() ? placed.get<std::string>() : ""; !rogue.empty())
    raw.board.set_name(raw.board.name() + " with rogue " + rogue);
  raw.arrows = std::move(marked.arrows);
  raw.rules = marked.rules;
  raw.cells_listed = object.contains("cells");
  if (!raw.cells_listed)
    raw.unread_drawing =
        unread_table(attributes_in(object, {"edge_list"}), raw.board.vertices().size());
  return raw;
}

NameLists dictionary_lists(const Json& object) {
  NameLists lists;
  for (const auto& [name, around] : object.items()) {
    if (!around.is_structured()) {
      throw InputError(fmt::format(
          "there is no key \"edges\", \"links\" or \"edge_list\", and {} has no list of "
          "neighbours; put pairs of vertices under \"edges\", or export the graph as GraphML",
          detail::quoted(name)));
    }
    std::vector<std::string>& list = lists.emplace_back(1, name);
    for (const auto& [key, value] : around.items())
      list.push_back(around.is_object() ? key : name_in(value));
  }
  return lists;
}

RawBoard board_of_value(const Json& value, Format given) {
  std::size_t at_fault = 0;
  if (value.is_object()) {
    const char* const edges = value.contains("links") ? "links" : "edges";
    if (value.contains("edge_list") || (value.contains("cells") && !value.contains(edges)))
      return board_of_result(value);
    if (value.contains(edges)) return board_of_node_link(value, edges, given);
    if (given != Format::faces)
      return board_of_lists(dictionary_lists(value), given, Format::json, at_fault);
  }
  if (!value.is_structured()) throw InputError("expected a list of edges or an object");
  if (given == Format::faces || (value.size() > 1 && std::ranges::all_of(value, is_closed_walk))) {
    RawBoard raw = board_of_faces(name_lists(value, true));
    raw.format = Format::faces;
    return raw;
  }
  if (given == Format::adjacency_list || given == Format::embedding)
    return board_of_lists(with_own_numbers(name_lists(value, false)), given, Format::json,
                          at_fault);
  // The parentheses of EdgeView([...]) or array([...]) have become a list round the list.
  const bool wrapped =
      value.size() == 1 && value[0].is_array() && !value[0].empty() && value[0][0].is_array();
  const Json& list = wrapped ? value[0] : value;
  if (!is_matrix(list)) return board_of_pairs(list, given);
  std::istringstream rows(boost::replace_all_copy(list.dump(), "],", "\n"));
  Source source(rows, "the matrix");
  return read_matrix(source, given).value();
}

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
    RawBoard raw = board_of_value(Json(nlohmann::basic_json<AppendingObject>::parse(json)), given);
    if (raw.board.vertices().empty() && !raw.cells_listed)
      throw InputError("there is no edge, so this is no board");
    return raw;
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw InputError("bad JSON: " + printable(what.substr(what.find(' ') + 1, 200)) +
                     "; write the edges as [[1, 2], [2, 3]], or one on each line");
  }
}

}  // namespace

bool is_json(std::string_view first_line) {
  const std::size_t open = first_line.find_first_of("[{");
  const bool in_a_call = open != npos && open > 1 && first_line[open - 1] == '(' &&
                         first_line.substr(0, open).find(' ') == npos;
  const bool tuples = first_line.starts_with('(') &&
                      (first_line.find("), (") != npos || first_line.find("),(") != npos) &&
                      row_of(first_line).fields.size() > 2;
  return open == 0 || in_a_call || tuples;
}

std::optional<RawBoard> read_json(Source& source, Format given) {
  std::optional<std::string_view> line;
  do {
    line = source.at_line([&] { return next_line(source); });
  } while (line && is_summary(*line));
  if (!line) return std::nullopt;
  std::size_t depth = 0;
  const std::string json = source.at_line([&] {
    return as_json(line->starts_with('(') ? fmt::format("[{}]", *line) : std::string(*line), depth);
  });
  // A line that stops short is one bad board if the next line starts another.
  const bool is_line = depth == 0 || (json.starts_with("{\"") && source.next_starts_with("{\""));
  if (is_line) return source.at_line([&] { return parse(json, given); });
  source.put_back();
  const std::string blank_lines(source.line_number(), '\n');
  const std::string text = source.rest();
  return at_place(source.name(), [&] { return parse(blank_lines + as_json(text, depth), given); });
}

}  // namespace cycles::detail
