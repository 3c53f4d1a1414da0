#include "io/read/rows.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace cycles::detail {
namespace {

bool is_comment(std::string_view line) {
  return line.empty() || line.starts_with('#') || line.starts_with('%') || line.starts_with("//") ||
         line.starts_with("```") || (line.size() == 5 && lower_case(line).starts_with("sep="));
}

/// Calls `visit(index)` on each character outside quotes and parentheses, until it returns false.
template <class Visit>
void for_each_bare(std::string_view line, Visit visit) {
  bool in_quotes = false;
  int depth = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') in_quotes = !in_quotes;
    if (!in_quotes && line[i] == '(') ++depth;
    if (!in_quotes && depth == 0 && !visit(i)) return;
    if (!in_quotes && line[i] == ')' && depth > 0) --depth;
  }
}

std::string unquoted(std::string_view field) {
  if (field.size() < 2 || field.front() != field.back() ||
      (field.front() != '"' && field.front() != '\''))
    return std::string(field);
  std::string text;
  for (std::size_t i = 1; i + 1 < field.size(); ++i) {
    text += field[i];
    if (field[i] == field.front() && field[i + 1] == field[i]) ++i;
  }
  return std::string(trimmed(text));
}

}  // namespace

Row row_of(std::string_view line) {
  Row row;
  line = trimmed(line);
  if (is_comment(line)) return row;
  std::size_t end = line.size();
  for_each_bare(line, [&](std::size_t i) {
    if (i > 0 && (line[i] == '{' || line[i] == '#') &&
        std::string_view(" \t,;").find(line[i - 1]) != std::string_view::npos)
      end = i;
    return end == line.size();
  });
  line = trimmed(line.substr(0, end));
  while (line.ends_with(',') || line.ends_with(';'))
    line = trimmed(line.substr(0, line.size() - 1));
  if (line.starts_with('(') && line.find(')') + 1 == line.size())
    line = line.substr(1, line.size() - 2);
  for (const char separator : {'\t', ',', '|', ';'}) {
    for_each_bare(line, [&](std::size_t i) {
      if (line[i] == separator && (separator != ',' || row.separator != '\t' ||
                                   i + 1 == line.size() || line[i + 1] == '\t'))
        row.separator = separator;
      return true;
    });
  }
  std::size_t start = 0;
  const auto cut = [&](std::size_t at, std::size_t width) {
    const std::string_view field = trimmed(line.substr(start, at - start));
    if (!field.empty() || (row.separator != ' ' && row.separator != '\t'))
      row.fields.push_back(unquoted(field));
    start = at + width;
  };
  for_each_bare(line, [&](std::size_t i) {
    const std::size_t width = row.separator == ' '       ? leading_space(line.substr(i))
                              : line[i] == row.separator ? 1
                                                         : 0;
    if (width > 0) cut(i, width);
    return true;
  });
  cut(line.size(), 0);
  while (!row.fields.empty() && row.fields.back().empty()) row.fields.pop_back();
  return row;
}

std::optional<std::string_view> next_line(Source& source) {
  while (const std::optional<std::string_view> line = source.line()) {
    const std::string_view text = trimmed(*line);
    if (is_comment(text) || text.find_first_not_of(",;\t \"") == std::string_view::npos) continue;
    if (!is_utf8(text) || text.find('\0') != std::string_view::npos)
      throw InputError("this is not UTF-8 text; save the file as UTF-8");
    return text;
  }
  return std::nullopt;
}

std::vector<bool> matrix_row(std::string_view line, bool labelled) {
  std::string plain(line);
  std::erase_if(plain, [](char c) { return c == '[' || c == ']'; });
  std::vector<std::string> fields = row_of(plain).fields;
  if (labelled && !fields.empty()) fields.erase(fields.begin());
  std::vector<bool> entries;
  if (fields.size() == 1 && fields[0].find_first_not_of("01") == std::string::npos) {
    for (const char digit : fields[0]) entries.push_back(digit == '1');
    return entries;
  }
  for (const std::string& field : fields) {
    const double value = parse_number(field).value_or(2);
    if (value != 0 && value != 1) return {};
    entries.push_back(value == 1);
  }
  return entries;
}

bool is_fragment(std::string_view name) {
  for (const std::string_view pair : {"()", "[]", "{}"}) {
    if (std::ranges::count(name, pair[0]) != std::ranges::count(name, pair[1])) return true;
  }
  return name.find("->") != std::string_view::npos;
}

void refuse_fragment(std::string_view name) {
  if (is_fragment(name))
    throw InputError(
        detail::quoted(name) +
        " looks like a piece of a list, not a name; leave out the brackets and arrows");
}

bool lists_every_vertex(const std::vector<Row>& rows) {
  std::set<std::string_view> firsts;
  for (const Row& row : rows) {
    if (!firsts.insert(row.fields[0]).second) return false;
  }
  return std::ranges::all_of(rows, [&](const Row& row) {
    return std::ranges::all_of(row.fields,
                               [&](const std::string& name) { return firsts.contains(name); });
  });
}

}  // namespace cycles::detail
