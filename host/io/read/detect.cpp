// Chooses the format of a text. A signature, such as a header, is sure. The file's ending comes
// next, and then the shape of the lines. What is left must be a table, whose reader is strict.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <regex>

#include "base/message.hpp"
#include "base/text.hpp"
#include "io/read/link.hpp"
#include "io/read/readers.hpp"
#include "io/read/rows.hpp"

namespace cycles::detail {
namespace {

using Lines = std::span<const std::string_view>;

bool has(std::string_view text, std::string_view part) { return text.find(part) != npos; }

/// A format that is known and not read.
struct Foreign {
  std::string_view start;  ///< Some line of the text starts so, in lower case.
  std::string_view ending;
  std::string_view name;
  std::string_view advice = "save the graph as GraphML or as a list of edges";
};

void refuse_foreign(std::string_view head, std::string_view ending) {
  if (head.starts_with("PK\3\4") || head.starts_with("\xd0\xcf\x11\xe0"))
    throw InputError("this is a spreadsheet or an archive; save it as CSV, or unpack it");
  if (head.starts_with("\x28\xb5\x2f\xfd") || head.starts_with("\3757zXZ") ||
      (head.starts_with("BZh") && has(head.substr(0, 10), "1AY&SY")))
    throw InputError("this is compressed, and not by gzip; unpack it, or pipe it in with -");
  if (head.starts_with("\x89PNG") || head.starts_with("%PDF") || head.starts_with("\xff\xd8\xff"))
    throw InputError("this is a picture, not a board file");
  static const std::vector<Foreign> foreign{
      {"<gexf", ".gexf", "GEXF"},
      {"%%matrixmarket", ".mtx", "Matrix Market"},
      {"leda.graph", ".gw", "LEDA"},
      {"nodedef>", ".gdf", "GDF"},
      {"\\begin{tikz", ".tikz", "TikZ"},
      {"\\draw", ".tikz", "TikZ"},
      {"\\tikz", ".tikz", "TikZ"},
      {"\\documentclass", ".tex", "LaTeX"},
      {"(tlp ", ".tlp", "Tulip"},
      {"dl n=", ".dl", "UCINET"},
      {"flowchart ", ".mmd", "Mermaid"},
      {"igraph u", ".lgl", "a text of igraph's", "save the graph with write_graphml"},
      {">>edge_code", ".ec", "edge_code", "have the program write planar_code"},
      {">>multi_code", ".mc", "multi_code", "have the program write graph6 or planar_code"},
      {">>writegraph", ".w2d", "writegraph", "have the program write planar_code"},
      {"off\n", ".off", "an OFF mesh", "write a board file, with a cell line for each face"},
      {"{\"file_spec", ".fold", "FOLD",
       "write its points and edges as the vertex and edge lines of a board file"},
      {"x1,y1,x2,y2", ".dxf", "a list of line segments",
       "write its points and edges as the vertex and edge lines of a board file"}};
  std::string lower;
  for (const std::string_view line : split_at(head.substr(0, 2000), "\r\n"))
    lower += '\n' + lower_case(line);
  for (const Foreign& format : foreign) {
    if (ending == format.ending || has(lower, '\n' + std::string(format.start)))
      throw InputError(
          fmt::format("this is {}, which is not read; {}", format.name, format.advice));
  }
}

/// Vertices with their labels, a line with just #, and then edges between them. Throws InputError
/// if the vertices could as well be edges.
bool is_tgf(std::string_view head) {
  const std::vector<std::string_view> lines = pieces_of(head, "\r\n");
  const auto hash = std::ranges::find(lines, "#");
  if (hash - lines.begin() < 2 || lines.end() - hash < 2) return false;
  std::set<std::string> ids;
  bool are_edges = false;
  for (const std::string_view line : std::span(lines.begin(), hash)) {
    const std::vector<std::string> words = words_of(line);
    if (is_filler(line) || !ids.insert(words[0]).second) return false;
    are_edges = are_edges || (words.size() == 2 && words[1] != words[0] &&
                              !parse_count(words[0]) == !parse_count(words[1]));
  }
  if (!ids.contains(words_of(hash[1])[0])) return false;
  if (!are_edges) return true;
  throw InputError(
      message("the lines before the # could be vertices (`format = tgf`) or edges (`format = "
              "edge-list`); say which"));
}

std::optional<Format> by_signature(Lines lines) {
  const auto start = [](const char* pattern) { return std::regex(pattern, std::regex::icase); };
  static const std::vector<std::pair<Format, std::regex>> signatures{
      {Format::graph6, start(">>[a-z]+6<<")},
      {Format::graphml, start("<")},
      {Format::pajek, start(R"(\*(vertices|network)\b)")},
      {Format::planarity, start(R"(N=\d+\n.*:.* (-1|0)\n)")},
      {Format::gml, start(R"((creator.*\n|version.*\n)*graph\s*\[(?!\{))")},
      {Format::dot, start(R"(/\*|(strict|graph|digraph)\b(?!\[)[^{]*\{(?!\}))")},
      {Format::dimacs, start(R"(p\s+[a-z]\S+\s+\d+\s+\d+\n)")},
      // Under its title, or with two spaces between the pairs.
      {Format::showg, start(R"(graph \d+, order (\d+)\.\n\1 \d+\n|\d+ \d+\n\d+ \d+  \d)")}};
  // The ends of the first lines are enough, and keep the matcher's recursion shallow.
  constexpr std::size_t kEnd = 60;
  std::string text;
  for (const std::string_view line : lines) {
    if (text.size() > 4 * kEnd) break;
    // DIMACS may start with any number of comments.
    if (text.empty() && trimmed(line.substr(0, 2)) == "c") continue;
    text += line.size() <= 2 * kEnd
                ? std::string(line)
                : fmt::format("{}{}", line.substr(0, kEnd), line.substr(line.size() - kEnd));
    text += '\n';
  }
  for (const auto& [format, signature] : signatures) {
    if (std::regex_search(text, signature, std::regex_constants::match_continuous) &&
        (format == Format::dimacs || text.starts_with(lines[0].substr(0, 2))))
      return format;
  }
  return std::nullopt;
}

std::optional<Format> by_ending(std::string_view ending) {
  static const std::map<std::string_view, Format> endings{
      {".g6", Format::graph6},       {".s6", Format::graph6},
      {".d6", Format::graph6},       {".tgf", Format::tgf},
      {".gml", Format::gml},         {".col", Format::dimacs},
      {".dimacs", Format::dimacs},   {".paj", Format::pajek},
      {".dot", Format::dot},         {".gv", Format::dot},
      {".graphml", Format::graphml}, {".json", Format::json},
      {".jsonl", Format::json},      {".adjlist", Format::adjacency_list}};
  const auto found = endings.find(ending);
  return found == endings.end() ? std::nullopt : std::optional(found->second);
}

/// A keyword of the board file, or a slip for a common one before two or more names.
bool is_board_line(std::string_view line) {
  static constexpr std::array<std::string_view, 3> kCommon{"cell", "edge", "path"};
  const std::vector<std::string> words = row_of(line.substr(0, line.find_first_of(",;\t"))).fields;
  return !words.empty() &&
         (is_board_keyword(words[0]) ||
          (words.size() > 2 && words[0].size() > 2 && nearest(lower_case(words[0]), kCommon)));
}

/// Two lines of three decide, so that a title or one bad line still leads to the right reader.
Format by_shape(std::string_view head, Lines lines) {
  const std::size_t three = std::min<std::size_t>(lines.size(), 3);
  const auto two_of = [&](Lines some, auto test) {
    return std::ranges::count_if(some, test) >= std::min<std::ptrdiff_t>(2, std::ssize(some));
  };
  const Lines top = lines.first(three);
  const Lines bottom = lines.last(three);
  const std::string_view first = lines[0];
  if (two_of(top, [](auto line) { return is_graph6(line, true); })) return Format::graph6;
  if (std::ranges::any_of(top, [](auto line) { return is_plantri(line, true); }))
    return Format::plantri;
  if (is_mathematica(head.substr(static_cast<std::size_t>(first.data() - head.data()))))
    return Format::mathematica;
  if (is_tgf(head)) return Format::tgf;
  if (const std::size_t quote = first.find_first_of("'\"");
      quote < 2 && first.ends_with(first[quote]) && first.size() > quote + 3 &&
      is_graph6(first.substr(quote + 1, first.size() - quote - 2), true))
    throw InputError("this looks like graph6 or sparse6 in quotes; delete them");
  if (!first.starts_with('{') && !has(first, "([") && std::ranges::count(first, '[') <= 2 &&
      two_of(bottom, is_matrix_row) &&
      std::ranges::all_of(lines.subspan(lines.size() / 2), [&](auto line) {
        return is_matrix_row(line) || words_of(line).size() < 2 || has(line, ", order ");
      }))
    return Format::matrix;
  if (is_json(first)) return Format::json;
  if (two_of(top, is_board_line) || two_of(bottom, is_board_line) ||
      std::ranges::any_of(lines, [](std::string_view line) {
        return (lower_case(line.substr(0, 5)) == "cell " ||
                lower_case(line.substr(0, 7)) == "length ") &&
               row_of(line).fields.size() > 3;
      }))
    return Format::board;
  // A column of plain words has the characters of graph6 too.
  if (two_of(top, [](auto line) { return is_graph6(line, false); }) &&
      (lines.size() < 3 || is_graph6(first, true)))
    return Format::graph6;
  const auto has_colon = [](std::string_view line) {
    return has(line.substr(0, line.find_first_of("{\",;\t#")), ":");
  };
  return two_of(bottom, has_colon) ? Format::adjacency_list : Format::edge_list;
}

}  // namespace

Format detect_format(Source& source) {
  const std::string_view head = source.ahead();
  std::filesystem::path name = lower_case(source.name());
  if (name.extension() == ".gz") name = name.stem();
  const std::string ending = name.extension();
  if (head.starts_with(">>planar_code")) return Format::planar_code;
  if (is_link(head)) return Format::link;
  refuse_foreign(head, ending);
  if (has(head, std::string_view("\0", 1))) return Format::planar_code;

  std::vector<std::string_view> lines = split_at(head, "\r\n");
  if (!source.ends_ahead() && lines.size() > 1) lines.pop_back();
  std::erase_if(lines, is_filler);
  if (lines.empty()) throw InputError("there is no edge, so this is no board");
  if (const std::optional<Format> format = by_signature(lines)) return *format;
  if (const std::optional<Format> format = by_ending(ending)) return *format;
  return by_shape(head, lines);
}

}  // namespace cycles::detail
