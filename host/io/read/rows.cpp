#include "io/read/rows.hpp"

#include "base/text.hpp"

namespace cycles::detail {
namespace {

bool is_comment(std::string_view line) {
  return line.empty() || line.starts_with('#') || line.starts_with('%') || line.starts_with("//") ||
         line.starts_with("```") || (line.size() == 5 && lower_case(line).starts_with("sep="));
}

/// Calls `visit(index)` on each character outside quotes and parentheses, until it returns false.
/// Gives whether a quote is left open. A quote within a field, as in 5" nail, opens nothing.
template <class Visit>
bool for_each_bare(std::string_view line, Visit visit) {
  bool in_quotes = false;
  int depth = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') {
      in_quotes = !in_quotes && (i == 0 || std::string_view(" \t,;|(\"").find(line[i - 1]) != npos);
    }
    if (!in_quotes && line[i] == '(') ++depth;
    if (!in_quotes && depth == 0 && !visit(i)) return false;
    if (!in_quotes && line[i] == ')' && depth > 0) --depth;
  }
  return in_quotes;
}

bool has_bare(std::string_view line, char wanted) {
  bool found = false;
  for_each_bare(line, [&](std::size_t i) { return !(found = line[i] == wanted); });
  return found;
}

/// Where a remark or the attributes start.
std::size_t end_of_fields(std::string_view line) {
  std::size_t end = line.size();
  for_each_bare(line, [&](std::size_t i) {
    if (i > 0 && (line[i] == '{' || line[i] == '#') &&
        std::string_view(" \t,;").find(line[i - 1]) != npos)
      end = i;
    return end == line.size();
  });
  return end;
}

bool leaves_quote_open(std::string_view line) {
  return for_each_bare(line.substr(0, end_of_fields(line)), [](std::size_t) { return true; });
}

/// The separator that the most records have. A note may hold any of the others.
char usual_separator(const std::vector<std::pair<std::size_t, std::string>>& records) {
  char usual = ' ';
  std::size_t most = records.size() / 2;
  for (const char separator : {',', '\t', '|', ';'}) {
    const auto count = static_cast<std::size_t>(std::ranges::count_if(
        records, [&](const auto& record) { return has_bare(trimmed(record.second), separator); }));
    // After a tie, each line decides for itself.
    if (count == most) usual = ' ';
    if (count > most) usual = separator;
    most = std::max(most, count);
  }
  return usual;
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

FieldLine row_of(std::string_view line, char usual) {
  FieldLine row;
  const bool starts_with_tab = line.starts_with('\t');
  line = trimmed(line);
  if (is_comment(line)) return row;
  row.has_quotes = line.find_first_of("\"'") != npos;
  line = trimmed(line.substr(0, end_of_fields(line)));
  while (line.ends_with(',') || line.ends_with(';'))
    line = trimmed(line.substr(0, line.size() - 1));
  bool all_in_parentheses = line.starts_with('(') && line.ends_with(')');
  for_each_bare(line, [&](std::size_t) { return all_in_parentheses = false; });
  if (all_in_parentheses && line.find(")(") == npos) line = line.substr(1, line.size() - 2);
  for (const char separator : {'\t', ',', '|', ';'}) {
    for_each_bare(line, [&](std::size_t i) {
      if (line[i] == separator && (separator != ',' || row.separator != '\t' ||
                                   i + 1 == line.size() || line[i + 1] == '\t'))
        row.separator = separator;
      return true;
    });
  }
  if (usual != ' ' && has_bare(line, usual)) row.separator = usual;
  if (starts_with_tab) row.before_gap = 0;
  std::size_t start = 0;
  const auto cut = [&](std::size_t at, std::size_t width) {
    const std::string_view field = trimmed(line.substr(start, at - start));
    if (!field.empty() || (row.separator != ' ' && row.separator != '\t'))
      row.fields.push_back(unquoted(field));
    if (field.empty()) row.before_gap = std::min(row.before_gap, row.fields.size());
    start = at + width;
    require_table_size(row.fields.size(), 0);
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

std::vector<std::string> words_of(std::string_view line) {
  std::vector<std::string> words;
  for (line = trimmed(line); !line.empty(); line = trimmed(line)) {
    const std::size_t close = line.starts_with('"') ? line.find('"', 1) : 0;
    const std::size_t end = std::min(line.find_first_of(" \t", close), line.size());
    words.push_back(unquoted(line.substr(0, end)));
    line.remove_prefix(end);
  }
  return words;
}

bool is_filler(std::string_view line) {
  return is_comment(line) || line.find_first_not_of(",;\t \"") == npos ||
         (line.find("---") != npos && line.find_first_not_of("-+|: ") == npos);
}

std::optional<std::string_view> next_line(Source& source) {
  while (const std::optional<std::string_view> line = source.line()) {
    const std::string_view text = trimmed(*line);
    const bool is_title =
        text.starts_with("Graph ") && text.ends_with('.') && text.find(", order ") != npos;
    if (!is_filler(text) && !is_title) return text;
  }
  return std::nullopt;
}

std::string place_of(const Source& source, const FieldLine& row) {
  return fmt::format("{}:{}", source.name(), row.line);
}

NameLists fields_of(const std::vector<FieldLine>& rows) {
  NameLists lists;
  for (const FieldLine& row : rows) lists.push_back(row.fields);
  return lists;
}

void require_table_size(std::size_t names, std::size_t bytes) {
  // Each edge may be named from both its ends, and each vertex once more.
  if (names <= 4 * Board::kMaxSize && bytes <= kMaxBoardBytes) return;
  throw LimitError(fmt::format("a board holds at most {} vertices and as many edges, in {} MiB",
                               Board::kMaxSize, kMaxBoardBytes >> 20));
}

TextRows read_table(Source& source) {
  TextRows table;
  std::vector<std::pair<std::size_t, std::string>> records;
  std::vector<std::pair<std::size_t, std::string>> comments;
  closing_on_error(source, [&] {
    for (std::size_t bytes = 0; const std::optional<std::string_view> line = source.line();) {
      const std::string_view text = trimmed(*line);
      require_table_size(2 * records.size(), bytes += line->size() + 1);
      // The mark of a comment is put out of the way, so that the line can be parted as a row.
      if (text.find_first_of("#%") == 0 && comments.size() < 100)
        comments.emplace_back(source.line_number(), "_" + std::string(text));
      if (is_filler(text)) continue;
      auto& [number, record] = records.emplace_back(source.line_number(), *line);
      for (bool open = leaves_quote_open(record); open;) {
        const std::optional<std::string_view> more = source.line();
        if (!more) throw InputError(fmt::format("the quote in line {} is never closed", number));
        require_table_size(0, bytes += more->size() + 1);
        (record += '\n') += *more;
        open = leaves_quote_open('"' + std::string(*more));
      }
    }
  });
  const char usual = usual_separator(records);
  for (const auto& [texts, rows] :
       {std::pair(&records, &table.rows), {&comments, &table.comments}}) {
    for (const auto& [line, record] : *texts) {
      FieldLine row = at_place([&, at = line] { return fmt::format("{}:{}", source.name(), at); },
                               [&, &whole = record] { return row_of(whole, usual); });
      row.line = line;
      if (!row.fields.empty()) rows->push_back(std::move(row));
    }
  }
  return table;
}

bool is_fragment(std::string_view name) {
  for (const std::string_view pair : {"()", "[]", "{}"}) {
    if (std::ranges::count(name, pair[0]) != std::ranges::count(name, pair[1])) return true;
  }
  return name.find("->") != npos || name.starts_with('>');
}

void refuse_fragment(std::string_view name) {
  if (is_fragment(name))
    throw InputError(
        detail::quoted(name) +
        " looks like a piece of a list, not a name; leave out the brackets and arrows");
}

}  // namespace cycles::detail
