// Lists of neighbours, one on each line. A file may hold one graph after another.
#include <fmt/format.h>

#include <algorithm>

#include "base/message.hpp"
#include "base/text.hpp"
#include "io/read/raw_board.hpp"
#include "io/read/readers.hpp"
#include "io/read/rows.hpp"

namespace cycles::detail {
namespace {

/// Reads a line as a row that has the vertex and then its neighbours.
FieldLine list_of(std::string_view line, std::size_t number) {
  const std::size_t colon = line.find(':');
  std::string rest(line.substr(colon + 1));
  if (colon != npos)
    std::erase_if(rest, [](char c) { return std::string_view("[]{}").find(c) != npos; });
  FieldLine row = row_of(rest);
  row.line = number;
  if (colon == npos) return row;
  std::erase(row.fields, "");
  const std::vector<std::string> own = row_of(std::string(line.substr(0, colon)) + "|x").fields;
  row.fields.insert(row.fields.begin(), own.empty() ? "" : own[0]);
  row.separator = ':';
  return row;
}

/// The lines up to the end, or up to where the first vertex comes again after a gap.
std::vector<FieldLine> next_lists(Source& source, std::size_t most = ~std::size_t{0}) {
  std::vector<FieldLine> rows;
  std::size_t names = 0;
  std::size_t bytes = 0;
  while (const std::optional<std::string_view> line = next_line(source)) {
    FieldLine row = list_of(*line, source.line_number());
    if (row.fields.empty()) continue;
    if (!rows.empty() && row.line > rows.back().line + 1 && row.fields[0] == rows[0].fields[0]) {
      source.put_back();
      break;
    }
    require_table_size(names += row.fields.size(), bytes += line->size());
    rows.push_back(std::move(row));
    if (rows.size() == most) break;
  }
  return rows;
}

void check_lists(const Source& source, const std::vector<FieldLine>& rows, Format given) {
  std::set<std::string_view> listed;
  for (const FieldLine& row : rows) listed.insert(row.fields[0]);
  const bool colons = std::ranges::count(rows, ':', &FieldLine::separator) > 0;
  for (const FieldLine& row : rows) {
    const auto place = [&] { return place_of(source, row); };
    const auto fail = [&](const std::string& why) { throw InputError(place() + ": " + why); };
    if (colons && row.separator != ':')
      fail("this line lacks its colon; if it is a title, put # before it");
    for (const std::string& name : row.fields) {
      at_place(place, [&] { refuse_fragment(name); });
      if (name.find(':') != npos)
        fail("this line has a second colon; put each vertex on a line of its own");
      if (name.find(' ') != npos && !listed.contains(name))
        fail(detail::quoted(name) +
             " has no line of its own; if it is several, part all names alike");
    }
  }
  // A 0 or -1 that ends every list is a mark, and no vertex, if it has no list of its own.
  for (const char* mark : {"0", "-1"}) {
    const auto ends_with_mark = [&](const FieldLine& row) { return row.fields.back() == mark; };
    if (given == Format::automatic && rows.size() > 1 && !listed.contains(mark) &&
        std::ranges::all_of(rows, ends_with_mark)) {
      throw InputError(
          message("{}: the {} that ends each list could be a mark or a vertex; put the line N={} "
                  "first for a mark, or give `format = adjacency-list`",
                  source.name(), mark, rows.size()));
    }
  }
}

}  // namespace

RawBoard board_of_rows(const Source& source, const std::vector<FieldLine>& rows, Format given) {
  std::size_t at_fault = 0;
  return at_place(
      [&] { return place_of(source, rows[at_fault]); },
      [&] { return board_of_lists(fields_of(rows), given, Format::adjacency_list, at_fault); });
}

std::optional<RawBoard> read_planarity(Source& source, Format given) {
  std::vector<FieldLine> rows = closing_on_error(source, [&] {
    const std::optional<std::string_view> first = next_line(source);
    if (!first) return std::vector<FieldLine>();
    const std::size_t size =
        first->starts_with("N=") ? parse_count(first->substr(2)).value_or(0) : 0;
    require_form(size > 0, "N=VERTICES");
    std::vector<FieldLine> lists = next_lists(source, size);
    if (lists.size() == size) return lists;
    throw InputError(fmt::format("there are {} lists of {}", lists.size(), size));
  });
  if (rows.empty()) return std::nullopt;
  const std::string end = rows[0].fields[0] == "0" ? "-1" : "0";
  for (FieldLine& row : rows) {
    if (row.fields.size() < 2 || row.fields.back() != end)
      throw InputError(place_of(source, row) + ": this line takes the form: VERTEX: NEIGHBOURS " +
                       end);
    row.fields.pop_back();
  }
  // The suite reads any order, and writes that of an embedding.
  RawBoard raw =
      board_of_rows(source, rows, given == Format::planarity ? Format::automatic : given);
  if (given == Format::planarity) raw.rotation_in_doubt.reset();
  if (raw.board.vertices().size() == rows.size()) return raw;
  throw InputError(source.place() + ": a vertex has no list; give each one its own");
}

std::optional<RawBoard> read_adjacency_list(Source& source, Format given) {
  const std::vector<FieldLine> rows = closing_on_error(source, [&] { return next_lists(source); });
  if (rows.empty()) return std::nullopt;
  check_lists(source, rows, given);
  RawBoard raw = board_of_rows(source, rows, given);
  if (!source.ahead().empty() && !is_symmetric(fields_of(rows))) {
    source.close();
    throw InputError(source.place() +
                     ": the next line could go on with the graph or start another; give each "
                     "vertex one line with all its neighbours");
  }
  return raw;
}

}  // namespace cycles::detail
