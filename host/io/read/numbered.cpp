// Formats that declare their vertices, and then give the edges by lines: Pajek, DIMACS, TGF and
// the edge lists of nauty's showg.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"
#include "io/read/attributes.hpp"
#include "io/read/readers.hpp"
#include "io/read/rows.hpp"

namespace cycles::detail {
namespace {

using Fields = std::vector<std::string>;

std::size_t count_in(const Fields& fields, std::size_t index, std::string_view form) {
  const std::optional<std::size_t> count =
      index < fields.size() ? parse_count(fields[index]) : std::nullopt;
  require_form(count.has_value(), form);
  return *count;
}

/// A graph whose vertices are numbered from 1.
class NumberedGraph : public AttributedGraph {
 public:
  void declare(std::size_t count) {
    if (!nodes.empty()) throw InputError("a file may hold only one graph");
    for (std::size_t number = 1; number <= count; ++number) add_node(std::to_string(number));
  }

  std::pair<std::string, Attributes>& node(const Fields& fields, std::size_t index) {
    const std::size_t number = count_in(fields, index, "the numbers of two vertices");
    if (number == 0 || number > nodes.size())
      throw InputError(
          fmt::format("there is no vertex {}; they run from 1 to {}", number, nodes.size()));
    return nodes[number - 1];
  }

  void link(const Fields& fields, std::size_t u, std::size_t v, bool is_arrow = false) {
    add_edge(node(fields, u).first, node(fields, v).first);
    arrows += is_arrow ? 1 : 0;
  }
};

class PajekReader {
 public:
  void read_line(std::string_view line) {
    if (line.starts_with('%')) return;
    const Fields fields = words_of(line);
    if (line.starts_with('*')) return start_section(fields);
    if (!column_.empty()) {
      graph_.node({std::to_string(++values_)}, 0).second[column_] = line;
    } else if (section_ == "*vertices") {
      Attributes& own = graph_.node(fields, 0).second;
      if (fields.size() > 1) own["label"] = fields[1];
      if (fields.size() > 3 && parse_number(fields[2])) own["pos"] = fields[2] + ',' + fields[3];
      for (std::size_t i = own.contains("pos") ? 4 : 2; i < fields.size(); ++i)
        own["further fields"] += ' ' + fields[i];
    } else if (section_ == "*edges" || section_ == "*arcs") {
      graph_.link(fields, 0, 1, section_ == "*arcs");
    } else if (section_ == "*edgeslist" || section_ == "*arcslist") {
      for (std::size_t i = 1; i < fields.size(); ++i)
        graph_.link(fields, 0, i, section_ == "*arcslist");
    } else if (section_ == "*matrix") {
      read_matrix_row(fields);
    } else {
      throw InputError("a Pajek file starts with *Vertices");
    }
  }

  AttributedGraph finish() {
    if (rows_ != 0 && rows_ != graph_.nodes.size()) throw InputError("the matrix is not square");
    graph_.name_nodes_by("label");
    return std::move(graph_);
  }

 private:
  void start_section(const Fields& fields) {
    static constexpr std::array<std::string_view, 10> kSections{
        "*network",  "*vertices", "*edges",     "*arcs",   "*edgeslist",
        "*arcslist", "*matrix",   "*partition", "*vector", "*permutation"};
    section_ = lower_case(fields[0]);
    if (std::ranges::count(kSections, section_) == 0)
      throw InputError(fmt::format("the section {} is not read; {}", printable(fields[0]),
                                   suggest(section_, kSections)));
    if (std::ranges::find(kSections, section_) >= kSections.end() - 3) {
      column_ = fmt::format("{} {}", section_, ++columns_);
      values_ = 0;
    } else if (section_ != "*vertices") {
      column_.clear();
    } else if (column_.empty()) {
      graph_.declare(count_in(fields, 1, "*Vertices COUNT"));
    }
    // A list of neighbours or a matrix may name an edge at either end, or at both.
    if (section_ == "*edgeslist" || section_ == "*matrix") graph_.repeats_count_once = true;
  }

  void read_matrix_row(const Fields& fields) {
    if (fields.size() != graph_.nodes.size() || !std::ranges::all_of(fields, [](const auto& entry) {
          return parse_number(entry).has_value();
        }))
      throw InputError(fmt::format("this row should be {} numbers", graph_.nodes.size()));
    ++rows_;
    for (std::size_t column = 0; column < fields.size(); ++column) {
      if (parse_number(fields[column]) != 0)
        graph_.link({std::to_string(rows_), std::to_string(column + 1)}, 0, 1);
    }
  }

  NumberedGraph graph_;
  std::string section_;
  std::size_t rows_ = 0;
  /// A section with one value for each vertex fills this attribute. Other sections have none.
  std::string column_;
  std::size_t columns_ = 0;
  std::size_t values_ = 0;
};

}  // namespace

AttributedGraph read_pajek(const std::string& text, std::size_t& line) {
  PajekReader reader;
  for_each_line(text, line, [&](std::string_view words) { reader.read_line(words); });
  return reader.finish();
}

AttributedGraph read_dimacs(const std::string& text, std::size_t& line) {
  NumberedGraph graph;
  std::size_t promised = 0;
  for_each_line(text, line, [&](std::string_view words) {
    if (words.starts_with('c')) return;
    const Fields fields = words_of(words);
    constexpr std::string_view kForm = "p edge VERTICES EDGES";
    if (fields[0] == "p") {
      graph.declare(count_in(fields, 2, kForm));
      promised = count_in(fields, 3, kForm);
    } else if (graph.nodes.empty()) {
      throw InputError(fmt::format("a DIMACS file starts with the line: {}", kForm));
    } else if (fields[0] == "e" || fields[0] == "a") {
      graph.link(fields, 1, 2, fields[0] == "a");
    } else if (fields.size() == 2 && parse_count(fields[0])) {
      graph.link(fields, 0, 1);
    } else if (fields[0] == "v" || fields[0] == "n") {
      std::string& value = graph.node(fields, 1).second[fields[0] == "v" ? "pos" : "n"];
      value = fmt::to_string(fmt::join(std::span(fields).subspan(2), " "));
    } else {
      require_form(fields[0] == "d" || fields[0] == "x", "e VERTEX VERTEX");
    }
  });
  // Files differ in whether they count both directions.
  const std::size_t listed = graph.edges.size();
  const bool has_both =
      listed > 0 &&
      std::ranges::count(graph.edges, std::pair(graph.edges[0].second, graph.edges[0].first)) > 0;
  if (promised != listed && (has_both ? 2 * promised != listed : promised != 2 * listed))
    throw InputError(fmt::format("it promises {} and lists {}", counted(promised, "edge"), listed));
  return graph;
}

AttributedGraph read_tgf(const std::string& text, std::size_t& line) {
  AttributedGraph graph;
  bool in_edges = false;
  for_each_line(text, line, [&](std::string_view words) {
    const std::vector<std::string_view> fields = split_at(words, " \t");
    const std::string_view rest = trimmed(words.substr(fields[0].size()));
    if (words.starts_with('#')) {
      in_edges = true;
    } else if (!in_edges) {
      graph.add_node(std::string(fields[0]), {{"label", std::string(rest)}});
    } else if (rest.empty()) {
      throw InputError("an edge needs two vertices");
    } else {
      graph.add_edge(std::string(fields[0]), std::string(split_at(rest, " \t")[0]));
    }
  });
  if (!in_edges) throw InputError("TGF has a line with # between its vertices and its edges");
  graph.name_nodes_by("label");
  return graph;
}

std::optional<RawBoard> read_showg(Source& source) {
  const auto read = [&]() -> std::optional<RawBoard> {
    std::optional<std::string_view> line = next_line(source);
    if (!line) return std::nullopt;
    const Fields counts = words_of(*line);
    const std::size_t vertices = count_in(counts, 0, "VERTICES EDGES");
    const std::size_t edges =
        count_in(counts, counts.size() == 2 ? 1 : counts.size(), "VERTICES EDGES");
    RawBoard raw;
    while (raw.board.edges().size() < edges && (line = next_line(source))) {
      const Fields ends = words_of(*line);
      for (std::size_t i = 0; i < ends.size(); i += 2) {
        const auto end = [&](std::size_t at) {
          return raw.board.add_vertex(
              std::to_string(count_in(ends, at, "pairs of vertex numbers")));
        };
        const VertexId from = end(i);
        raw.board.add_edge(from, end(i + 1));
      }
    }
    if (raw.board.edges().size() != edges || raw.board.vertices().size() > vertices)
      throw InputError(fmt::format("the graph that ends here should have {} vertices and {}",
                                   vertices, counted(edges, "edge")));
    return raw;
  };
  return closing_on_error(source, read);
}

}  // namespace cycles::detail
