// Edge lists, from networkx's to a spreadsheet's.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/message.hpp"
#include "base/text.hpp"
#include "io/read/embedding.hpp"
#include "io/read/readers.hpp"
#include "io/read/rows.hpp"

namespace cycles::detail {
namespace {

bool is_number(const std::string& text) { return parse_number(text).has_value(); }

/// The two names in `a-b`, `a--b`, `a->b` or `a–b`.
std::optional<std::pair<std::string, std::string>> dashed(std::string_view text) {
  for (const std::string_view dash : {"<->", "--", "->", "\u2013", "\u2014", "-"}) {
    const std::size_t at = text.find(dash, 1);
    if (at == std::string_view::npos) continue;
    const std::string_view right = trimmed(text.substr(at + dash.size()));
    if (right.empty() || right.find('-') != std::string_view::npos) return std::nullopt;
    return std::pair(std::string(trimmed(text.substr(0, at))), std::string(right));
  }
  return std::nullopt;
}

NameLists lists_of(const std::vector<Row>& rows) {
  NameLists lists;
  for (const Row& row : rows) lists.push_back(row.fields);
  return lists;
}

/// Whether the first two fields are like "Node A" and "Node B".
bool is_column_name(const Row& row) {
  static constexpr std::array<std::string_view, 7> kWords{"node",   "vertex", "point", "source",
                                                          "target", "from",   "end"};
  const auto has_word = [](const std::string& field) {
    return std::ranges::any_of(kWords, [&](std::string_view word) {
      return lower_case(field).find(word) != std::string::npos;
    });
  };
  return row.fields.size() > 1 && has_word(row.fields[0]) && has_word(row.fields[1]);
}

/// Three numbers on each line are an edge and its weight, unless they make sense as triangles too:
/// no edge is on three of them, and they share an edge or leave no number out.
void refuse_triangles(const Source& source, const std::vector<Row>& rows) {
  std::set<std::size_t> numbers;
  std::map<std::pair<std::size_t, std::size_t>, int> sides;
  for (const Row& row : rows) {
    std::set<std::size_t> corners;
    for (const std::string& field : row.fields) {
      if (const std::optional<std::size_t> number = parse_count(field)) corners.insert(*number);
    }
    if (row.fields.size() != 3 || corners.size() != 3) return;
    numbers.insert(corners.begin(), corners.end());
    for (const std::size_t u : corners) {
      for (const std::size_t v : corners) {
        if (u < v && ++sides[{u, v}] > 2) return;
      }
    }
  }
  if (sides.size() == 3 * rows.size() && *numbers.rbegin() > numbers.size()) return;
  throw InputError(message(
      "{}:{}: this could be edges with weights (`format = edge-list`) or triangles (`format = "
      "faces`); say which",
      source.name(), rows[0].line));
}

/// In TGF, the edges after the # join the first fields of the lines before it.
void refuse_tgf(const Source& source, const TextRows& table) {
  const std::size_t count = table.before_bare_hash;
  if (count == 0 || count >= table.rows.size()) return;
  std::set<std::string_view> ids;
  for (const Row& row : std::span(table.rows).first(count)) ids.insert(row.fields[0]);
  const auto joins_ids = [&](const Row& row) {
    return row.fields.size() > 1 && ids.contains(row.fields[0]) && ids.contains(row.fields[1]);
  };
  if (ids.size() < count || !std::ranges::all_of(std::span(table.rows).subspan(count), joins_ids))
    return;
  throw InputError(
      message("{}: the lines before the # could be vertices (`format = tgf`) or edges (`format = "
              "edge-list`); say which",
              source.name()));
}

class EdgeListReader {
 public:
  EdgeListReader(const Source& source, TextRows table, bool strict)
      : source_(source), rows_(std::move(table.rows)), strict_(strict) {
    raw_.notes = std::move(table.notes);
    raw_.names_are_numbers = true;
  }

  RawBoard read() {
    if (strict_)
      split_dashes();
    else
      split_lone_dashes();
    drop_heading();
    if (rows_.empty()) throw InputError(source_.name() + ": there is a header but no edge");
    fit_header();
    if (strict_) refuse_lookalikes();
    if (strict_ && !has_header_ && is_adjacency_list()) {
      for (const Row& row : rows_) {
        for (std::size_t i = 1; i < row.fields.size(); ++i) add_edge(row, 0, i);
      }
      NameLists lists = lists_of(rows_);
      std::erase_if(lists, [](const auto& list) { return list.size() == 1; });
      take_order(raw_, lists, Format::automatic, Format::adjacency_list);
      // A cycle's edges, each from the last one's end, are the same either way.
      if (std::ranges::any_of(rows_, [](const Row& row) { return row.fields.size() != 2; }))
        raw_.format = Format::adjacency_list;
    } else {
      if (strict_ && !has_header_) refuse_triangles(source_, rows_);
      for (const Row& row : rows_) add_row(row);
    }
    if (raw_.board.edges().empty())
      throw InputError(source_.name() + ": there is no edge, so this is no board");
    return std::move(raw_);
  }

 private:
  [[nodiscard]] std::string place(const Row& row) const {
    return fmt::format("{}:{}", source_.name(), row.line);
  }

  [[noreturn]] void ambiguous(const Row& row, const std::string& readings) const {
    throw InputError(fmt::format("{}: {}", place(row), readings));
  }

  static bool is_dashed(const Row& row) {
    return std::ranges::all_of(row.fields,
                               [](const std::string& field) { return dashed(field).has_value(); });
  }

  /// `a - b`, or one `a-b` on a line.
  void split_lone_dashes() {
    for (Row& row : rows_) {
      if (row.fields.size() == 3 &&
          dashed("a" + row.fields[1] + "b") == std::pair<std::string, std::string>("a", "b")) {
        row = {{row.fields[0], row.fields[2]}, '-', row.line};
      } else if (const auto ends = row.fields.size() == 1 ? dashed(row.fields[0]) : std::nullopt) {
        row = {{ends->first, ends->second}, '-', row.line};
      }
    }
  }

  void split_dashes() {
    if (2 * static_cast<std::size_t>(std::ranges::count_if(rows_, is_dashed)) > rows_.size()) {
      if (std::ranges::all_of(rows_, [](const Row& row) { return row.fields.size() == 2; })) {
        ambiguous(
            rows_[0],
            message("each line could be two edges, or one edge between names with dashes; put each "
                    "edge on a line of its own, or give `format = edge-list` for the second"));
      }
      for (Row& row : std::exchange(rows_, {})) {
        if (!is_dashed(row)) {
          rows_.push_back(std::move(row));
          continue;
        }
        for (std::string& field : row.fields) rows_.push_back({{std::move(field)}, ' ', row.line});
      }
    }
    split_lone_dashes();
  }

  /// Takes the columns from a header that names them.
  bool read_header(const Row& row) {
    static constexpr std::array<std::array<std::string_view, 2>, 12> kHeaders{
        {{"source", "target"},
         {"from", "to"},
         {"u", "v"},
         {"node1", "node2"},
         {"vertex1", "vertex2"},
         {"v1", "v2"},
         {"src", "dst"},
         {"start", "end"},
         {"tail", "head"},
         {"source", "destination"},
         {"a", "b"},
         {"0", "1"}}};
    std::vector<std::string> words;
    for (const std::string& field : row.fields)
      std::erase_if(words.emplace_back(lower_case(field)),
                    [](char c) { return c == ' ' || c == '_'; });
    for (const auto& [from, to] : kHeaders) {
      const auto u = static_cast<std::size_t>(std::ranges::find(words, from) - words.begin());
      const auto v = static_cast<std::size_t>(std::ranges::find(words, to) - words.begin());
      if (u == words.size() || v == words.size()) continue;
      // pandas writes an index under an empty heading. Short words may be vertices otherwise.
      const bool is_edge = uses_[row.fields[u]] > 1 || uses_[row.fields[v]] > 1 ||
                           (from.size() == 1 && (from != "u" || rows_.size() == 1));
      if (is_edge && !words[0].empty()) continue;
      if (from.size() <= 2)
        raw_.notes.push_back(place(row) + ": this line is taken for a header, not an edge");
      columns_ = {u, v};
      header_width_ = row.fields.size();
      return has_header_ = true;
    }
    return false;
  }

  /// A line at the top is a title or a header if it has another shape than the body, or if none of
  /// its names comes again and they look unlike the others. As an edge, that could not be marked.
  [[nodiscard]] bool is_heading(std::size_t index) {
    const Row& row = rows_[index];
    const Row& body = rows_[(index + rows_.size()) / 2];
    const auto is_new = [&](const std::string& field) {
      return uses_[field] == static_cast<std::size_t>(std::ranges::count(row.fields, field));
    };
    const bool all_new = std::ranges::all_of(row.fields, is_new);
    if (!all_new) {
      const bool wordy = std::ranges::count_if(row.fields, [&](const std::string& field) {
                           return is_new(field) && !is_number(field);
                         }) > 1;
      return wordy && row.separator == ' ' && row.fields.size() > 2 &&
             row.fields.size() != body.fields.size();
    }
    const auto longest = [](const Row& of) {
      return std::ranges::max(of.fields, {}, &std::string::size).size();
    };
    const bool unlike = (is_number(body.fields[0]) && !is_number(row.fields[0])) ||
                        (is_column_name(row) && !is_column_name(body)) ||
                        longest(row) > 2 * longest(body) + 1;
    if (unlike && row.fields.size() == body.fields.size() && row.separator == body.separator)
      has_header_ = true;
    return unlike || row.separator != body.separator || row.fields.size() != body.fields.size();
  }

  void drop_heading() {
    for (const Row& row : rows_) {
      for (const std::string& field : row.fields) ++uses_[field];
    }
    std::size_t count = 0;
    for (; count < std::min<std::size_t>(rows_.size(), 10); ++count) {
      if (read_header(rows_[count])) {
        ++count;
        break;
      }
      if (count + 1 == rows_.size() || (!strict_ && rows_[count].fields.size() == 2) ||
          !is_heading(count))
        break;
      raw_.notes.push_back(place(rows_[count]) + ": this line is taken for a heading, not an edge");
    }
    rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(count));
    if (strict_ && !has_header_) refuse_unknown_header();
  }

  /// A first line of words that come nowhere else, when no other line is like that.
  void refuse_unknown_header() {
    const auto stands_apart = [&](const Row& row) {
      return row.fields.size() > 1 && uses_[row.fields[0]] == 1 && uses_[row.fields[1]] == 1;
    };
    if (rows_.size() < 3 || !stands_apart(rows_[0]) ||
        std::ranges::count_if(rows_, stands_apart) > 1)
      return;
    if (is_number(rows_[0].fields[0]) || rows_[0].fields[0].size() < 3) return;
    ambiguous(rows_[0],
              message("this line could be a header, or an edge that meets no other; name the "
                      "columns source and target, or give `format = edge-list` for an edge"));
  }

  [[nodiscard]] bool is_adjacency_list() const {
    if (!lists_every_vertex(rows_)) return false;
    const auto weighted = [](const Row& row) {
      return row.fields.size() == 3 && is_number(row.fields[2]);
    };
    if (std::ranges::all_of(rows_, weighted))
      ambiguous(rows_[0], message("this could be edges with weights (`format = edge-list`), lists "
                                  "of neighbours (`format = adjacency-list`) or triangles (`format "
                                  "= faces`); say which"));
    if (std::ranges::all_of(rows_, [](const Row& row) { return row.fields.size() > 2; }) &&
        !is_symmetric(lists_of(rows_)))
      ambiguous(rows_[0],
                message("this could be lists of neighbours (`format = adjacency-list`) or "
                        "faces (`format = faces`); say which"));
    return true;
  }

  /// pandas and R write the number of each row with no heading above it.
  void fit_header() {
    const auto is_wider = [&](const Row& row) {
      return header_width_ > 0 && row.fields.size() > header_width_;
    };
    const auto wide = std::ranges::find_if(rows_, is_wider);
    if (wide == rows_.end()) return;
    if (!has_row_numbers() || wide->fields.size() != header_width_ + 1)
      throw InputError(place(*wide) + ": this line has more fields than the header");
    ++columns_.first;
    ++columns_.second;
  }

  [[nodiscard]] bool has_row_numbers() const {
    std::size_t number = rows_[0].fields[0] == "1" ? 1 : 0;
    return std::ranges::all_of(rows_, [&](const Row& row) {
      return row.fields.size() > 2 && row.fields[0] == std::to_string(number++);
    });
  }

  void refuse_lookalikes() const {
    const auto fail = [&](const Row& row, std::string_view why) {
      throw InputError(message("{}: {}, or give `format = edge-list`", place(row), why));
    };
    for (const Row& row : rows_) {
      if (is_board_keyword(row.fields[0]) && header_width_ == 0)
        fail(row,
             "this is a line of a board file, among bare edges; start each of those with \"edge\"");
    }
    const auto is_dimacs_edge = [](const Row& row) {
      return row.fields.size() == 3 && row.fields[0] == "e" && parse_count(row.fields[1]);
    };
    if (rows_.size() > 1 && std::ranges::all_of(rows_, is_dimacs_edge))
      fail(rows_[0], "this looks like DIMACS; put the line \"p edge VERTICES EDGES\" first");
    const auto is_weighted_dash = [](const Row& row) {
      return row.fields.size() == 2 && !is_number(row.fields[0]) && dashed(row.fields[0]) &&
             is_number(row.fields[1]);
    };
    if (std::ranges::all_of(rows_, is_weighted_dash))
      fail(rows_[0],
           "the number after each edge could be a weight or a vertex; delete the weights");
    if (header_width_ == 0 && rows_.size() > 1 && has_row_numbers() && !lists_every_vertex(rows_)) {
      fail(rows_[0],
           "the first column could be vertices or the numbers of the rows; add a header with "
           "source and target");
    }
    refuse_counts();
  }

  void refuse_counts() const {
    const Row& first = rows_[0];
    if (has_header_ || first.fields.size() != 2 ||
        first.fields[1] != std::to_string(rows_.size() - 1))
      return;
    std::set<std::string_view> names;
    for (const Row& row : std::span(rows_).subspan(1))
      names.insert(row.fields.begin(), row.fields.begin() + (row.fields.size() > 1 ? 2 : 1));
    if (first.fields[0] == std::to_string(names.size())) {
      throw InputError(place(first) +
                       message(": this line could be an edge, or the counts of vertices and edges; "
                               "delete it, or give `format = edge-list`"));
    }
  }

  void add_edge(const Row& row, std::size_t u, std::size_t v) {
    at_place([&] { return place(row); },
             [&] {
               for (const std::size_t end : {u, v}) {
                 if (strict_) refuse_fragment(row.fields[end]);
               }
               const VertexId from = raw_.board.add_vertex(row.fields[u]);
               raw_.board.add_edge(from, raw_.board.add_vertex(row.fields[v]));
             });
  }

  void add_row(const Row& row) {
    const auto [u, v] = columns_;
    const auto fail = [&](std::string_view why) {
      throw InputError(fmt::format("{}: {}", place(row), why));
    };
    if (row.fields.size() <= std::max(u, v))
      fail(fmt::format("an edge needs two vertices, and this line has only {}",
                       detail::quoted(row.fields.back())));
    if (row.separator == '\t' && row.fields.size() < header_width_ &&
        row.before_gap <= std::max(u, v))
      fail("a field is empty, so there is no telling the columns apart; fill it in");
    if (strict_ && (row.fields[u].ends_with(':') || row.fields[v] == ":"))
      fail(message("this line is like those of `format = adjacency-list`, and the others are not"));
    const auto holds_names = [&](const std::string& field) {
      if (!row.has_quotes && row.separator == ',' &&
          field.find_first_of(";\t") != std::string::npos)
        return true;
      const std::vector<std::string_view> words = split_at(field, " ");
      return words.size() > 1 && std::ranges::all_of(words, [](std::string_view word) {
               return word.size() <= 2 || parse_number(word);
             });
    };
    if (strict_ && (holds_names(row.fields[u]) || holds_names(row.fields[v])))
      fail("this mixes two separators; put one edge on each line");
    if (row.fields.size() > 2 && !has_header_) {
      const bool weights = std::ranges::all_of(std::span(row.fields).subspan(2), is_number) &&
                           row.fields.size() == 3;
      if (strict_ && (!weights || row.fields.size() != rows_[0].fields.size() ||
                      row.fields.size() != rows_.back().fields.size())) {
        fail(
            message("an edge has two vertices, and this line has {}; give `format = faces` for a "
                    "face on each line, `format = adjacency-list` for a vertex and its neighbours, "
                    "or `format = edge-list` to ignore the rest",
                    counted(row.fields.size(), "field")));
      }
      if (!std::exchange(noted_columns_, true))
        raw_.notes.push_back(place(row) +
                             ": only the first two fields of each line are read, as an edge");
    }
    add_edge(row, u, v);
  }

  const Source& source_;
  std::vector<Row> rows_;
  bool strict_;
  RawBoard raw_;
  std::map<std::string, std::size_t> uses_;
  std::pair<std::size_t, std::size_t> columns_{0, 1};
  std::size_t header_width_ = 0;  ///< Of one that names the columns.
  bool has_header_ = false;
  bool noted_columns_ = false;
};

}  // namespace

std::optional<RawBoard> read_edge_list(Source& source, Format given) {
  TextRows table = read_table(source);
  if (table.rows.empty()) return std::nullopt;
  const bool strict = given == Format::automatic;
  if (strict) refuse_tgf(source, table);
  return EdgeListReader(source, std::move(table), strict).read();
}

std::optional<RawBoard> read_face_table(Source& source) {
  const TextRows table = read_table(source);
  if (table.rows.empty()) return std::nullopt;
  return at_place([&] { return source.name(); },
                  [&] { return board_of_faces(lists_of(table.rows)); });
}

}  // namespace cycles::detail
