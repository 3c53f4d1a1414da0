// Tells the formats apart by their first lines. Most tests go by the majority of lines, so that a
// title, a header or one bad line leads to an error in the right format.
#include <algorithm>

#include "base/text.hpp"
#include "io/read/readers.hpp"
#include "io/read/rows.hpp"

namespace cycles::detail {
namespace {

constexpr auto npos = std::string_view::npos;

std::optional<Format> binary_format(std::string_view head) {
  if (head.starts_with(">>planar_code")) return Format::planar_code;
  if (head.starts_with("PK\3\4") || head.starts_with("\xd0\xcf\x11\xe0"))
    throw InputError("this is a spreadsheet or an archive; save it as CSV, or unpack it");
  if (head.starts_with("\x1f\x8b") || head.starts_with("\x28\xb5\x2f\xfd"))
    throw InputError("this is compressed; unpack it, or pipe it in with -");
  if (head.starts_with("\x89PNG") || head.starts_with("%PDF") || head.starts_with("\xff\xd8\xff"))
    throw InputError("this is a picture, not a board file");
  return head.find('\0') != npos ? std::optional(Format::planar_code) : std::nullopt;
}

bool is_dot(std::string_view head, std::string_view first) {
  const std::string word = lower_case(first.substr(0, first.find_first_of(" \t{\"")));
  const std::size_t brace = head.find('{');
  return first.starts_with("/*") || ((word == "graph" || word == "digraph" || word == "strict") &&
                                     brace != npos && head.substr(brace, 2) != "{}");
}

bool is_json(std::string_view first) {
  const std::size_t open = first.find_first_of("[{");
  const bool in_a_call =
      open != npos && open > 1 && first[open - 1] == '(' && first.substr(0, open).find(' ') == npos;
  const bool tuples = first.starts_with('(') &&
                      (first.find("), (") != npos || first.find("),(") != npos) &&
                      row_of(first).fields.size() > 2;
  return open == 0 || in_a_call || tuples;
}

bool is_board_line(std::string_view line) {
  const std::vector<std::string> words = row_of(line.substr(0, line.find_first_of(",;\t"))).fields;
  return !words.empty() && is_board_keyword(words[0]);
}

}  // namespace

Format detect_format(Source& source) {
  const std::string_view head = source.ahead();
  if (const std::optional<Format> format = binary_format(head)) return *format;
  std::vector<std::string_view> lines = split_at(head, "\r\n");
  if (!source.ends_ahead() && lines.size() > 1) lines.pop_back();
  std::erase_if(lines, [](std::string_view line) {
    return row_of(line).fields.empty() && !line.starts_with('{');
  });
  if (lines.empty()) throw InputError("there is no edge, so this is no board");
  const auto count = [&](auto test) {
    return static_cast<std::size_t>(std::ranges::count_if(lines, test));
  };
  const auto most = [&](auto test) { return 2 * count(test) > lines.size(); };
  const auto half = [&](auto test) { return 2 * count(test) >= lines.size(); };

  const std::string_view first = lines[0];
  if (first.starts_with(">>graph6<<") || first.starts_with(">>sparse6<<") || first.starts_with('&'))
    return Format::graph6;
  if (first.starts_with('<')) return Format::graphml;
  if (half([](std::string_view line) { return is_graph6(line, true); }) &&
      is_graph6(lines.back(), false))
    return Format::graph6;
  if (most([](std::string_view line) { return is_graph6(line, true); })) return Format::graph6;
  if (half(is_plantri)) return Format::plantri;
  if (is_dot(head, first)) return Format::dot;
  const bool labelled = count([](std::string_view line) {
                          return row_of(line).fields.size() > 3 && matrix_row(line, false).empty();
                        }) > 2;
  if (most([&](std::string_view line) { return matrix_row(line, labelled).size() > 2; }) &&
      !first.starts_with('{') && std::ranges::count(first, '[') <= 2)
    return Format::matrix;
  if (is_json(first)) return Format::json;
  if (half(is_board_line) || count([](std::string_view line) {
                               return lower_case(line).starts_with("cell ") &&
                                      row_of(line).fields.size() > 3;
                             }) > 0) {
    return Format::board;
  }
  if (most([](std::string_view line) {
        return line.substr(0, line.find_first_of("{\"")).find(':') != npos;
      }))
    return Format::adjacency_list;
  if (count([](std::string_view line) { return is_graph6(line, false); }) == lines.size())
    return Format::graph6;
  // A lone line with a slip in its keyword is no table.
  static constexpr std::array<std::string_view, 3> kCommon{"cell", "edge", "path"};
  const auto near_keyword = [](std::string_view line) {
    const Row row = row_of(line);
    return row.fields.size() > 2 && row.fields[0].size() > 2 &&
           nearest(lower_case(row.fields[0]), kCommon);
  };
  return half(near_keyword) ? Format::board : Format::edge_list;
}

}  // namespace cycles::detail
