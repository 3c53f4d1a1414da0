#include "io/read/rows.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"

namespace cycles::detail {
namespace {

std::optional<Columns> find_columns(const std::vector<std::string>& words, std::string_view from,
                                    std::string_view to) {
  const auto at = [&](std::string_view word) {
    return static_cast<std::size_t>(std::ranges::find(words, word) - words.begin());
  };
  const Columns columns{at(from), at(to)};
  return std::ranges::max(columns) < words.size() ? std::optional(columns) : std::nullopt;
}

/// The columns that the row calls the ends, in one of the usual ways.
std::optional<Columns> usual_columns(const FieldLine& row) {
  // "From node ID" gives "from", and "Vertex 1" gives "v1".
  std::vector<std::string> words;
  for (const std::string& field : row.fields) {
    std::string& word = words.emplace_back(lower_case(field));
    std::erase_if(word, [](char c) { return c == ' ' || c == '_' || c == '.'; });
    for (const std::string_view noun : {"id", "node", "vertex"}) {
      if (word.size() > noun.size() && word.ends_with(noun)) word.resize(word.size() - noun.size());
      if (noun != "id" && word.starts_with(noun)) word.replace(0, noun.size(), "v");
    }
  }
  // A third column of a series could be a third corner. Letters and numbers are a header only over
  // the index that pandas writes, which has an empty heading.
  for (const std::string_view usual :
       {"source target", "from to", "u v", "src dst", "start end", "tail head",
        "source destination", "v1 v2 v3", "va vb vc", "a b c", "0 1 2"}) {
    const std::vector<std::string_view> names = split_at(usual, " ");
    if (names.size() == 3 &&
        (std::ranges::count(words, names[2]) > 0 || (names[0].size() == 1 && !words[0].empty())))
      continue;
    if (const std::optional<Columns> columns = find_columns(words, names[0], names[1]))
      return columns;
  }
  return std::nullopt;
}

/// Whether a row's fields in these columns come in no row below, other than a copy of it. As an
/// edge, it would meet no other, and so could never be marked.
bool stands_apart(const std::vector<FieldLine>& rows, std::size_t index, Columns columns) {
  const std::vector<std::string>& own = rows[index].fields;
  return std::ranges::none_of(std::span(rows).subspan(index + 1), [&](const FieldLine& row) {
    const auto has = [&](std::size_t at) { return std::ranges::count(row.fields, own[at]) > 0; };
    return row.fields != own && std::ranges::any_of(columns, has);
  });
}

/// pandas and R write the number of each row with no heading above it.
Columns fitted(const Source& source, const FieldLine& header, const std::vector<FieldLine>& rows,
               Columns columns, bool doubts_zeros) {
  const std::size_t width = header.fields.size();
  const bool is_shifted =
      counts_up(rows, 0) &&
      std::ranges::any_of(rows, [&](const FieldLine& row) { return row.fields.size() > width; });
  if (is_shifted) columns = {columns[0] + 1, columns[1] + 1};
  const auto weight = static_cast<std::size_t>(
      std::ranges::find(header.fields, "weight", lower_case) - header.fields.begin());
  for (const FieldLine& row : rows) {
    if (doubts_zeros && weight < std::min(width, row.fields.size()) &&
        parse_number(row.fields[weight + (is_shifted && row.fields.size() > width ? 1 : 0)]) == 0)
      throw InputError(place_of(source, row) +
                       message(": a weight of 0 could mean no edge; delete such lines, or name the "
                               "ends with `columns` to keep them"));
    if (row.fields.size() > width + (is_shifted ? 1 : 0))
      throw InputError(place_of(source, row) +
                       ": this line has more fields than the header; give each column a heading");
    if (row.separator == '\t' && row.fields.size() < width &&
        row.before_gap <= std::max(columns[0], columns[1]))
      throw InputError(place_of(source, row) +
                       ": a field is empty, so there is no telling the columns apart; fill it in");
  }
  return columns;
}

}  // namespace

std::optional<Columns> take_header(const Source& source, std::vector<FieldLine>& rows,
                                   std::span<const std::string> asked) {
  if (!asked.empty() && (asked.size() != 2 || asked[0] == asked[1]))
    throw InputError(message(
        "{}: `columns` takes two different columns, as in `columns = from,to` or `columns = 2,3`",
        source.name()));
  std::optional<Columns> numbered;
  if (!asked.empty() && parse_count(asked[0]) > 0 && parse_count(asked[1]) > 0)
    numbered = {parse_count(asked[0]).value() - 1, parse_count(asked[1]).value() - 1};
  const bool by_name = !asked.empty() && !numbered;
  constexpr std::size_t kMostTitles = 4;
  for (std::size_t index = 0; index < rows.size() && index <= kMostTitles; ++index) {
    const FieldLine row = rows[index];
    std::optional<Columns> columns =
        by_name ? find_columns(row.fields, asked[0], asked[1]) : usual_columns(row);
    const auto is_word = [&](std::size_t at) {
      return at < row.fields.size() && !parse_number(row.fields[at]);
    };
    if (numbered && !columns && std::ranges::all_of(*numbered, is_word)) columns = numbered;
    // A lone line such as "u v" is an edge.
    const bool is_alone = rows.size() == 1 && row.fields[0].size() <= 2;
    if (columns &&
        (by_name || row.fields[0].empty() || (!is_alone && stands_apart(rows, index, *columns)))) {
      rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(index));
      std::erase_if(rows, [&](const FieldLine& other) { return other.fields == row.fields; });
      return numbered ? numbered : fitted(source, row, rows, *columns, !by_name);
    }
    // Only what could be no row of the table is a title.
    const FieldLine& last = rows.back();
    const bool is_row = row.fields.size() == last.fields.size() && row.separator == last.separator;
    if (!by_name && (is_row || !stands_apart(rows, index, {0, 0}))) break;
  }
  if (!by_name) return numbered;
  throw InputError(message(
      "{}: no line at the top has the columns {} and {}; name two of {}, or give their numbers",
      source.name(), detail::quoted(asked[0]), detail::quoted(asked[1]),
      detail::quoted(fmt::to_string(fmt::join(rows[0].fields, ",")).substr(0, 200))));
}

bool counts_up(std::span<const FieldLine> rows, std::size_t column) {
  const auto number = [&](const FieldLine& row) {
    return column < row.fields.size() ? parse_count(row.fields[column]) : std::nullopt;
  };
  std::optional<std::size_t> next = rows.empty() ? std::nullopt : number(rows[0]);
  return next &&
         std::ranges::all_of(rows, [&](const FieldLine& row) { return number(row) == (*next)++; });
}

std::string likely_columns(const std::vector<FieldLine>& rows) {
  constexpr std::size_t kMostColumns = 12;
  const auto body = std::span(rows).subspan(rows.size() > 2 ? 1 : 0);
  std::vector<std::set<std::string_view>> names(std::min(rows[0].fields.size(), kMostColumns));
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (body.size() > 2 && counts_up(body, column)) continue;
    for (const FieldLine& row : body) names[column].insert(row.fields[column]);
  }
  Columns best{0, 1};
  std::ptrdiff_t most = -1;
  for (std::size_t u = 0; u < names.size(); ++u) {
    for (std::size_t v = u + 1; v < names.size(); ++v) {
      const std::ptrdiff_t shared =
          std::ranges::count_if(names[u], [&](auto name) { return names[v].contains(name); });
      if (shared > most) best = {u, v};
      most = std::max(most, shared);
    }
  }
  return fmt::format("{},{}", best[0] + 1, best[1] + 1);
}

}  // namespace cycles::detail
