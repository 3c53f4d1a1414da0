// Edge lists, from networkx's to a spreadsheet's. A field or a line is passed over only if the file
// or a flag says what it is. Whatever else is not an edge is refused.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/message.hpp"
#include "base/text.hpp"
#include "io/read/attributes.hpp"
#include "io/read/readers.hpp"
#include "io/read/rows.hpp"

namespace cycles::detail {
namespace {

bool is_number(const std::string& text) { return parse_number(text).has_value(); }

bool is_arrow(std::string_view text) { return text.find("->") != npos && text.find('<') == npos; }

/// The two names in `a-b`, `a--b`, `a->b` or `a–b`.
std::optional<std::pair<std::string, std::string>> dashed(std::string_view text) {
  for (const std::string_view dash : {"<->", "--", "->", "\u2013", "\u2014", "-"}) {
    const std::size_t at = text.find(dash, 1);
    if (at == npos) continue;
    const std::string_view right = trimmed(text.substr(at + dash.size()));
    if (right.empty() || right.find('-') != npos) return std::nullopt;
    return std::pair(std::string(trimmed(text.substr(0, at))), std::string(right));
  }
  return std::nullopt;
}

class EdgeListReader {
 public:
  /// The reader is `strict` if the user has not said that the text is an edge list.
  EdgeListReader(const Source& source, TextRows table, bool strict)
      : source_(source), table_(std::move(table)), strict_(strict) {}

  RawBoard read(std::span<const std::string> asked) {
    split_dashes(strict_ && asked.empty());
    const std::optional<Columns> told = take_header(source_, rows_, asked);
    if (rows_.empty()) throw InputError(source_.name() + ": there is a header but no edge");
    ends_ = told.value_or(Columns{0, 1});
    if (strict_ && !told) refuse_board_lines();
    if (strict_ && !told && is_adjacency_list()) {
      RawBoard raw = board_of_rows(source_, rows_, Format::automatic);
      raw.format = Format::adjacency_list;
      return raw;
    }
    for (const FieldLine& row : rows_) {
      if (row.fields.size() <= std::max(ends_[0], ends_[1]))
        refuse(
            row,
            "an edge needs two vertices; put # before a title, and write each edge as two names");
      for (const std::size_t end : ends_) ++uses_[row.fields[end]];
    }
    if (strict_) {
      for (const FieldLine& row : rows_) check_ends(row);
      if (!told) refuse_lines_that_may_be_no_edges();
      refuse_comments_that_may_be_edges();
    }
    RawBoard raw;
    for (const FieldLine& row : rows_) {
      at_place([&] { return place_of(source_, row); },
               [&] {
                 const VertexId from = raw.vertex(row.fields[ends_[0]]);
                 raw.board.add_edge(from, raw.vertex(row.fields[ends_[1]]));
               });
    }
    if (const FieldLine& last = rows_.back(); numbers_beside_ends(last) >= 4)
      raw.unread_drawing = "the numbers beside the ends of each edge could be their coordinates";
    return raw;
  }

 private:
  [[noreturn]] void refuse(const FieldLine& row, const std::string& why) const {
    throw InputError(fmt::format("{}: {}", place_of(source_, row), why));
  }

  template <class Test>
  [[nodiscard]] bool every(Test test) const {
    return std::ranges::all_of(rows_, test);
  }

  [[nodiscard]] std::size_t numbers_beside_ends(const FieldLine& row) const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < row.fields.size(); ++i)
      count += i == ends_[0] || i == ends_[1] ? 0 : numbers_in(row.fields[i]).size();
    return count;
  }

  void refuse_board_lines() const {
    for (const FieldLine& row : rows_) {
      if (is_board_keyword(row.fields[0]) && row.separator == ' ')
        refuse(row, message("this is a line of a board file, among bare edges; start each of those "
                            "with \"edge\", or give `format = edge-list`"));
    }
  }

  /// Takes `a - b` and `a-b` apart, and with `several` also lines such as `a-b, b-c, c-a`.
  void split_dashes(bool several) {
    const auto is_dashed = [](const FieldLine& row) {
      return std::ranges::all_of(row.fields,
                                 [](const auto& field) { return dashed(field).has_value(); });
    };
    several = several && 2 * std::ranges::count_if(rows_, is_dashed) > std::ssize(rows_);
    if (several && every([](const FieldLine& row) { return row.fields.size() == 2; })) {
      refuse(
          rows_[0],
          message("each line could be two edges, or one edge between names with dashes; put each "
                  "edge on a line of its own, or give `format = edge-list` for the second"));
    }
    std::set<bool> are_arrows;
    for (FieldLine& row : std::exchange(rows_, {})) {
      if (row.fields.size() == 3 && dashed("a" + row.fields[1] + "b") == dashed("a-b")) {
        rows_.push_back({{row.fields[0], row.fields[2]}, '-', row.line});
        are_arrows.insert(is_arrow(row.fields[1]));
      } else if ((several || row.fields.size() == 1) && is_dashed(row)) {
        for (const std::string& field : row.fields) {
          const auto [from, to] = dashed(field).value();
          rows_.push_back({{from, to}, '-', row.line});
          are_arrows.insert(is_arrow(field));
        }
      } else {
        rows_.push_back(std::move(row));
      }
      if (strict_ && are_arrows.size() > 1) refuse(rows_.back(), message(kSomeArrows));
    }
  }

  [[nodiscard]] bool has_distinct_firsts() const {
    std::set<std::string_view> firsts;
    return every([&](const FieldLine& row) { return firsts.insert(row.fields[0]).second; });
  }

  /// Whether these are networkx's lists with no colons, in which each name starts just one row.
  [[nodiscard]] bool is_adjacency_list() const {
    std::set<std::string_view> names;
    std::set<std::size_t> widths;
    for (const FieldLine& row : rows_) {
      names.insert(row.fields.begin(), row.fields.end());
      widths.insert(row.fields.size());
    }
    // A cycle's edges, each from the last one's end, are the same either way.
    if (widths.size() == 1 && *widths.begin() <= 2) return false;
    if (names.size() != rows_.size() || !has_distinct_firsts()) return false;
    const bool may_be_weighted =
        widths == std::set<std::size_t>{3} && is_number(rows_[0].fields[2]);
    if (may_be_weighted || (*widths.begin() > 2 && !is_symmetric(fields_of(rows_))))
      refuse_wide(rows_[0]);
    return true;
  }

  [[noreturn]] void refuse_wide(const FieldLine& row) const {
    const std::size_t width = row.fields.size();
    if (const auto& top = rows_[0].fields;
        top.size() + 1 == width && counts_up(std::span(rows_).subspan(1), 0))
      refuse(rows_[0], message("this looks like a header over numbered rows; name the columns that "
                               "hold the ends, as in `columns = {},{}`",
                               printable(top[0]), printable(top[1])));
    // Only the readings that could be right are offered. A header rules out all but the columns.
    const bool is_even =
        every([&](const FieldLine& other) { return other.fields.size() == width; });
    const auto has_number = [](const FieldLine& of) {
      return std::ranges::any_of(of.fields, is_number);
    };
    const auto has_same_second = [&](const FieldLine& other) {
      return other.fields[1] == row.fields[1];
    };
    const bool is_table =
        is_even && rows_.size() > 2 &&
        ((!has_number(row) && has_number(rows_.back())) || every(has_same_second));
    const std::string columns = is_even ? likely_columns(rows_) : "1,2";
    std::vector<std::string> readings;
    if (!is_table)
      readings = {message("edges with weights or other fields (`format = edge-list`)"),
                  message("faces (`format = faces`)")};
    if (!is_table && has_distinct_firsts())
      readings.push_back(message("lists of neighbours (`format = adjacency-list`)"));
    if (is_even && width == rows_.size())
      readings.push_back(message("a matrix (`format = matrix`)"));
    if (is_table || columns != "1,2")
      readings.push_back(
          message("a table with the ends in two of its columns (`columns = {}`)", columns));
    refuse(row,
           fmt::format("this line has {} fields; say whether the file holds {}{}", width,
                       fmt::join(readings, ", or "), is_even ? "" : "; or put # before a title"));
  }

  [[nodiscard]] bool holds_names(const std::string& field, bool may_be_quoted) const {
    if (field.starts_with('(') || is_number(field)) return false;
    const std::vector<std::string_view> words = pieces_of(field, " ,;\t");
    const auto is_name = [&](std::string_view word) {
      return word.size() <= 2 || parse_number(word) || uses_.contains(word);
    };
    const bool is_mixed = !may_be_quoted && field.find_first_of(";\t") != npos;
    return words.size() > 1 && (is_mixed || std::ranges::all_of(words, is_name));
  }

  /// Refuses an end that is hardly a name.
  void check_ends(const FieldLine& row) const {
    static const std::set<std::string_view> missing{"NA",   "NaN",  "nan", "None",
                                                    "null", "NULL", "#N/A"};
    for (const std::size_t end : ends_) {
      const std::string& name = row.fields[end];
      const auto fail = [&](std::string_view why) {
        refuse(row, message("{} {}, or give `format = edge-list` if it is a name",
                            detail::quoted(name), why));
      };
      if (holds_names(name, row.has_quotes))
        fail("could be several names; write one edge on each line, or a: b c with no header");
      if (name.ends_with(':'))
        fail("starts a list of neighbours, which other lines do not; write all lines alike");
      if (missing.contains(name)) fail("could be a missing value; delete the line");
      if (const std::optional<double> number = parse_number(name);
          number && name.find(',') == npos && *number != std::floor(*number))
        fail("could be a weight or a coordinate; write the two ends of an edge on each line");
      at_place([&] { return place_of(source_, row); }, [&] { refuse_fragment(name); });
    }
  }

  /// A third field is plainly a weight if it is a number of another kind than the ends, or
  /// always 1.
  [[nodiscard]] bool has_weights() const {
    bool are_words = true;
    bool are_ones = uses_.contains("1");
    std::array<bool, 3> has_point{};
    for (const FieldLine& row : rows_) {
      if (row.fields.size() != 3 || parse_number(row.fields[2]).value_or(0) == 0) return false;
      are_words = are_words && !is_number(row.fields[0]) && !is_number(row.fields[1]);
      are_ones = are_ones && parse_number(row.fields[2]) == 1;
      for (std::size_t i = 0; i < 3; ++i) has_point[i] |= row.fields[i].find_first_of(".,") != npos;
    }
    return !counts_up(rows_, 0) &&
           (are_words || are_ones || has_point == std::array{false, false, true});
  }

  /// With no header to go by, every line must look like an edge among the others.
  void refuse_lines_that_may_be_no_edges() const {
    const auto fail = [&](const FieldLine& row, std::string_view why) {
      refuse(row, message("{}, or give `format = edge-list` if it is an edge", why));
    };
    const auto once = [&](const std::string& name) { return uses_.at(name) == 1; };
    const auto numbers = [](const FieldLine& row) {
      return int{is_number(row.fields[0])} + int{is_number(row.fields[1])};
    };
    const FieldLine& first = rows_[0];
    const auto& top = first.fields;
    const auto is_wide = [](const FieldLine& row) { return row.fields.size() > 2; };
    if (std::ranges::any_of(rows_, is_wide) && !has_weights())
      refuse_wide(*std::ranges::find_if(rows_, is_wide));
    if (rows_.size() == 1) return;
    if (every([&](const FieldLine& row) {
          return !is_number(row.fields[0]) && dashed(row.fields[0]) && is_number(row.fields[1]);
        }))
      fail(first, "the number after each edge could be a weight or a vertex; delete the weights");
    // Spreadsheets and pandas put the numbers of the columns in place of a header.
    const bool is_numbering = first.separator != ' ' && first.separator != '-' && top[0] == "0" &&
                              top[1] == "1" && once(top[0]);
    const bool is_apart = once(top[0]) && once(top[1]) && numbers(first) < 2;
    if (is_apart || is_numbering)
      fail(first, message("this line could be a header or a title; give `columns = {},{}` for a "
                          "header, put # before a title",
                          printable(top[0]), printable(top[1])));
    const auto only_on_top = std::ranges::count_if(uses_, [&](const auto& use) {
      return std::ssize(top) == 2 && std::cmp_equal(use.second, std::ranges::count(top, use.first));
    });
    if (top[1] == std::to_string(rows_.size() - 1) &&
        top[0] == std::to_string(std::ssize(uses_) - only_on_top))
      fail(first, "this line could be the counts of vertices and edges; delete it");
    for (const FieldLine* row : {&first, &std::as_const(rows_).back()}) {
      const auto is_unlike = [&](const FieldLine& other) {
        return &other == row || numbers(other) != 1;
      };
      if (numbers(*row) == 1 && once(row->fields[is_number(row->fields[0]) ? 1 : 0]) &&
          every(is_unlike))
        fail(*row, "this line could be a title or a total; put # before it");
    }
  }

  /// A spreadsheet does not quote a name such as #1, and LGL starts each vertex's lines with one.
  void refuse_comments_that_may_be_edges() const {
    for (const FieldLine& row : table_.comments) {
      const bool is_shaped =
          row.fields.size() == 2 ||
          (row.fields.size() == rows_[0].fields.size() && row.fields[0].size() > 2);
      if (is_shaped && row.fields[0].find(' ') == npos && uses_.contains(row.fields[1]))
        refuse(
            row,
            message(
                "this line could be a comment, or tell of edges; write each edge as two names, in "
                "quotes if they start with # or %, or give `format = edge-list` for a comment"));
    }
  }

  const Source& source_;
  TextRows table_;
  std::vector<FieldLine>& rows_ = table_.rows;
  bool strict_;
  Columns ends_{};
  std::map<std::string, std::size_t, std::less<>> uses_;  ///< How often each name is an end.
};

}  // namespace

std::optional<RawBoard> read_edge_list(Source& source, Format given,
                                       std::span<const std::string> columns) {
  TextRows table = read_table(source);
  if (table.rows.empty()) return std::nullopt;
  return EdgeListReader(source, std::move(table), given == Format::automatic).read(columns);
}

std::optional<RawBoard> read_face_table(Source& source) {
  NameLists faces = fields_of(read_table(source).rows);
  if (faces.empty()) return std::nullopt;
  for (std::vector<std::string>& face : faces) {
    // A face may have a label, as in "face 1: a b c".
    const auto colon =
        std::ranges::find_if(face, [](const auto& field) { return field.ends_with(':'); });
    if (colon != face.end()) face.erase(face.begin(), colon + 1);
  }
  return at_place(source.name(), [&] { return board_of_faces(faces); });
}

}  // namespace cycles::detail
