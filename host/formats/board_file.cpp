// The `.board` format, which docs/boards.md describes.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <set>
#include <utility>

#include "cycles/errors.hpp"
#include "cycles/notation.hpp"
#include "formats/readers.hpp"
#include "formats/text.hpp"

namespace cycles::detail {
namespace {

using Words = std::span<const std::string_view>;

constexpr std::array<std::string_view, 8> kKeywords{"cell", "edge",  "path",  "vertex",
                                                    "free", "arrow", "cells", "name"};

void require(bool condition, std::string_view form) {
  if (!condition) throw InputError(fmt::format("this line takes the form: {}", form));
}

double parse_coordinate(std::string_view word) {
  const std::string_view digits = word.starts_with('+') ? word.substr(1) : word;
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc{} || end != digits.data() + digits.size() || !std::isfinite(value)) {
    throw InputError(fmt::format("the coordinate {} is not a number such as -1.5", quoted(word)));
  }
  return value;
}

class Reader {
 public:
  explicit Reader(std::string_view source) : source_(source), board_(std::string(source)) {}

  Loaded read(std::string_view text) {
    try {
      for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        ++line_;
        read_line(trimmed(text.substr(start, end - start)));
        start = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
      }
      return finish();
    } catch (const InputError& error) {
      throw InputError(located(error.what()));
    } catch (const LimitError& error) {
      throw LimitError(located(error.what()));
    }
  }

 private:
  [[nodiscard]] std::string located(std::string_view message) const {
    return line_ == 0 ? fmt::format("{}: {}", source_, message)
                      : fmt::format("{}:{}: {}", source_, line_, message);
  }

  std::vector<VertexId> vertices(Words words) {
    std::vector<VertexId> ids;
    for (const std::string_view word : words) {
      // "cell a, b, c" would otherwise make a vertex "a," that differs from "a".
      if (word.ends_with(',') || word.ends_with(';')) {
        throw InputError(fmt::format(
            "names are parted by spaces alone; if {} is one name, write it with those quotes",
            quoted(word)));
      }
      ids.push_back(board_.add_vertex(parse_name(word)));
    }
    return ids;
  }

  void read_line(std::string_view line) {
    if (line.starts_with('#')) return;
    if (!is_utf8(line) || line.find('\0') != std::string_view::npos) {
      throw InputError("this is not UTF-8 text; save the file as UTF-8");
    }
    // A title is free text, in which a quote need not close.
    if (lower_case(line.substr(0, 4)) == "name" && leading_space(line.substr(4)) > 0) {
      const std::string_view title = trimmed(line.substr(4));
      board_.set_name(std::string(trimmed(title.substr(0, title.find(" #")))));
      return;
    }
    const std::vector<std::string_view> words = split_words(line, true);
    if (!words.empty()) read_statement(lower_case(words[0]), Words(words).subspan(1));
  }

  void read_statement(const std::string& keyword, Words words) {
    if (keyword == "cell") {
      board_.add_cell(vertices(words));
    } else if (keyword == "edge") {
      require(words.size() == 2, "edge U V (for more vertices, use path)");
      board_.add_path(vertices(words));
    } else if (keyword == "path") {
      require(words.size() >= 2, "path V V ...");
      board_.add_path(vertices(words));
    } else if (keyword == "vertex") {
      read_vertex(words);
    } else if (keyword == "free") {
      require(!words.empty(), "free V ...");
      for (const std::string_view word : words) free_.emplace_back(parse_name(word), line_);
    } else if (keyword == "arrow") {
      require(words.size() == 2, "arrow U V");
      const std::vector<VertexId> ends = vertices(words);
      const Move move{ends[0], ends[1]};
      if (seen_arrows_.insert(move).second) {
        arrows_.push_back(move);
        arrow_lines_.push_back(line_);
      }
    } else if (keyword == "cells") {
      require(words.size() == 1 && lower_case(words[0]) == "none",
              "cells none (to list a cell, use cell)");
      no_cells_ = true;
    } else {
      require(keyword != "name", "name TEXT");
      throw InputError(
          fmt::format("unknown keyword {}; {}", quoted(keyword), suggest(keyword, kKeywords)));
    }
    if (no_cells_ && !board_.cells().empty()) {
      throw InputError("the file has both \"cells none\" and a cell");
    }
  }

  void read_vertex(Words words) {
    require(words.size() == 3, "vertex V X Y");
    const VertexId vertex = vertices(words.first(1))[0];
    const Point point{parse_coordinate(words[1]), parse_coordinate(words[2])};
    if (board_.vertices()[vertex].point.value_or(point) != point) {
      throw InputError(fmt::format("{} already has another position", printable(words[0])));
    }
    board_.set_point(vertex, point);
  }

  void add_arrow_edges() {
    for (std::size_t i = 0; i < arrows_.size(); ++i) {
      line_ = arrow_lines_[i];
      if (board_.find_edge(arrows_[i].from, arrows_[i].to)) continue;
      board_.add_edge(arrows_[i].from, arrows_[i].to);
      notes_.push_back(located(fmt::format("the arrow {} adds an edge that no other line names",
                                           format_move(board_, arrows_[i]))));
    }
  }

  void check_cells() {
    if (board_.edges().empty()) throw InputError("there is no edge, so this is no board");
    const std::size_t cycles = cycle_rank(board_);
    if (no_cells_ || cycles <= board_.cells().size()) return;
    if (board_.cells().empty()) {
      throw InputError(
          "the board has cycles but lists no cell; add a \"cell\" line for each, or \"cells "
          "none\"");
    }
    notes_.push_back(located(
        fmt::format("the board has {} independent cycles but lists {}; only listed cells win",
                    cycles, counted(board_.cells().size(), "cell"))));
  }

  Loaded finish() {
    add_arrow_edges();
    for (const auto& [name, line] : free_) {
      line_ = line;
      const auto vertex = board_.find_vertex(name);
      if (!vertex) throw InputError(fmt::format("the board has no vertex {}", format_name(name)));
      board_.set_free(*vertex);
    }
    line_ = 0;
    check_cells();
    std::size_t at_fault = 0;
    try {
      return {Position::with_arrows(std::move(board_), arrows_, &at_fault), std::move(notes_)};
    } catch (const InputError&) {
      line_ = arrow_lines_.at(at_fault);
      throw;
    }
  }

  std::string_view source_;
  std::size_t line_ = 0;  ///< The line that a message blames; 0 for the file as a whole.
  Board board_;
  bool no_cells_ = false;
  std::vector<std::pair<std::string, std::size_t>> free_;
  std::vector<Move> arrows_;
  std::vector<std::size_t> arrow_lines_;
  std::set<Move> seen_arrows_;
  std::vector<std::string> notes_;
};

}  // namespace

Loaded read_board_file(std::string_view text, std::string_view source) {
  return Reader(source).read(text);
}

}  // namespace cycles::detail
