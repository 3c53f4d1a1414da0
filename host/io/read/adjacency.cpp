// Adjacency lists and matrices. Either may hold one graph after another.
#include <fmt/format.h>

#include <algorithm>
#include <exception>

#include "base/message.hpp"
#include "base/text.hpp"
#include "io/read/embedding.hpp"
#include "io/read/readers.hpp"
#include "io/read/rows.hpp"

namespace cycles::detail {
namespace {

/// Holds back a graph's first error until all its lines are read, so that the next graph starts
/// right.
class FirstError {
 public:
  explicit FirstError(const Source& source) : source_(source) {}

  template <class Work>
  void attempt(Work work) {
    try {
      if (!error_) at_place([&] { return source_.place(); }, work);
    } catch (const std::runtime_error&) {
      error_ = std::current_exception();
    }
  }
  [[nodiscard]] bool is_held() const { return error_ != nullptr; }
  void raise() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  const Source& source_;
  std::exception_ptr error_;
};

std::optional<std::string_view> line_at_place(Source& source) {
  return at_place([&] { return source.place(); }, [&] { return next_line(source); });
}

/// The vertex and then its neighbours.
std::vector<std::string> list_of(std::string_view line, std::size_t colon) {
  if (colon == std::string_view::npos) return row_of(line).fields;
  std::string rest(line.substr(colon + 1));
  std::erase_if(rest,
                [](char c) { return std::string_view("[]{}").find(c) != std::string_view::npos; });
  std::vector<std::string> names = row_of(rest).fields;
  std::erase(names, "");
  const std::vector<std::string> own = row_of(std::string(line.substr(0, colon)) + "|x").fields;
  names.insert(names.begin(), own.empty() ? "" : own[0]);
  return names;
}

/// A 0 or -1 that ends every list is a mark, and no vertex, if it has no list of its own.
void refuse_end_marks(const NameLists& lists, const std::set<std::string>& listed, Format given) {
  for (const char* mark : {"0", "-1"}) {
    const auto ends_with_mark = [&](const auto& list) { return list.back() == mark; };
    if (given == Format::automatic && lists.size() > 1 && !listed.contains(mark) &&
        std::ranges::all_of(lists, ends_with_mark)) {
      throw InputError(message(
          "the {} that ends each list could be a mark or a vertex; put the line N={} first for a "
          "mark, or give `format = adjacency-list`",
          mark, lists.size()));
    }
  }
}

}  // namespace

std::optional<RawBoard> read_planarity(Source& source, Format given) {
  const std::optional<std::string_view> first = line_at_place(source);
  if (!first) return std::nullopt;
  const std::optional<std::size_t> declared =
      first->starts_with("N=") ? parse_count(first->substr(2)) : std::nullopt;
  RawBoard raw;
  NameLists lists;
  const auto read = [&] {
    if (!declared) throw InputError("this line takes the form: N=VERTICES");
    const std::size_t size = *declared;
    while (lists.size() < size) {
      const std::optional<std::string_view> line = next_line(source);
      if (!line) throw InputError(fmt::format("there are {} lists of {}", lists.size(), size));
      std::vector<std::string>& names = lists.emplace_back(list_of(*line, line->find(':')));
      const std::string end = !lists[0].empty() && lists[0][0] == "0" ? "-1" : "0";
      if (names.size() < 2 || names.back() != end)
        throw InputError("this line takes the form: VERTEX: NEIGHBOURS " + end);
      names.pop_back();
      const VertexId vertex = raw.board.add_vertex(names[0]);
      for (const std::string& name : std::span(names).subspan(1))
        raw.board.add_edge(vertex, raw.board.add_vertex(name));
    }
    if (raw.board.vertices().size() != size)
      throw InputError(
          fmt::format("the lists name {} vertices, not {}", raw.board.vertices().size(), size));
    // The suite reads any order, and writes that of an embedding.
    take_order(raw, lists, given == Format::planarity ? Format::automatic : given,
               Format::adjacency_list);
    if (given == Format::planarity) raw.rotation_in_doubt.reset();
  };
  try {
    at_place([&] { return source.place(); }, read);
  } catch (...) {
    source.close();
    throw;
  }
  return raw;
}

std::optional<RawBoard> read_adjacency_list(Source& source, Format given) {
  RawBoard raw;
  NameLists lists;
  Board& board = raw.board;
  FirstError error(source);
  std::set<std::string> listed;
  std::string first;
  std::size_t darts = 0;
  std::size_t last_line = 0;
  const bool colons = source.ahead().find(':') != std::string_view::npos;
  while (const std::optional<std::string_view> line = line_at_place(source)) {
    const std::size_t colon = colons ? line->find(':') : std::string_view::npos;
    const bool complete = !listed.empty() && listed.size() >= board.vertices().size();
    if (colons && colon == std::string_view::npos) {
      if (listed.empty()) continue;  // A title.
      if (complete) break;
      error.attempt(
          [] { throw InputError("this line lacks the colon of \"vertex: neighbours\""); });
      continue;
    }
    const std::vector<std::string> names = list_of(*line, colon);
    if (names.empty()) continue;
    const bool after_gap =
        std::exchange(last_line, source.line_number()) + 1 < source.line_number();
    if (complete && after_gap && names[0] == first) {
      if (error.is_held() || darts == 2 * board.edges().size()) {
        source.put_back();
        break;
      }
      error.attempt([] {
        throw InputError(
            "this could go on with the graph or start another; give each vertex one line with all "
            "its neighbours");
      });
    }
    darts += names.size() - 1;
    if (listed.empty()) first = names[0];
    if (listed.size() <= Board::kMaxSize) listed.insert(names[0]);
    error.attempt([&] {
      for (const std::string& name : names) {
        refuse_fragment(name);
        if (name.find(':') != std::string::npos)
          throw InputError("this line has a second colon; put each vertex on a line of its own");
      }
      const VertexId vertex = board.add_vertex(names[0]);
      for (const std::string& name : std::span(names).subspan(1))
        board.add_edge(vertex, board.add_vertex(name));
      if (darts <= 4 * Board::kMaxSize && lists.size() <= 2 * Board::kMaxSize)
        lists.push_back(names);
    });
  }
  error.attempt([&] {
    refuse_end_marks(lists, listed, given);
    take_order(raw, lists, given, Format::adjacency_list);
  });
  for (const Vertex& vertex : board.vertices()) {
    if (vertex.name.find(' ') == std::string::npos || listed.contains(vertex.name)) continue;
    error.attempt([&] {
      throw InputError(
          detail::quoted(vertex.name) +
          " has no line of its own; if it is several names, part all names the same way");
    });
  }
  error.raise();
  return listed.empty() ? std::nullopt : std::optional(std::move(raw));
}

std::optional<RawBoard> read_matrix(Source& source) {
  // Lines before the first row are titles, and the last of them may name the columns.
  std::vector<std::string> header;
  std::optional<std::string_view> line;
  std::vector<bool> entries;
  bool labelled = false;
  while ((line = line_at_place(source))) {
    const std::vector<std::string> fields = row_of(*line).fields;
    labelled = fields.size() > 2 && header.size() + 1 >= fields.size() &&
               fields[0] == header[header.size() + 1 - fields.size()];
    entries = matrix_row(*line, labelled);
    if (entries.size() > 1) break;
    header = fields;
  }
  if (!line) return std::nullopt;

  const std::size_t size = entries.size();
  RawBoard raw;
  FirstError error(source);
  error.attempt([&] {
    for (std::size_t i = 0; i < size; ++i)
      raw.board.add_vertex(labelled ? header[header.size() - size + i] : std::to_string(i + 1));
    if (raw.board.vertices().size() < size) throw InputError("two columns have the same name");
  });
  std::size_t ones = 0;
  for (VertexId row = 0; row < size; ++row) {
    if (row > 0) {
      line = line_at_place(source);
      if (!line)
        error.attempt([&] {
          throw InputError(
              fmt::format("the matrix has {} columns but only {}", size, counted(row, "row")));
        });
      if (!line) break;
      entries = matrix_row(*line, labelled);
    }
    error.attempt([&] {
      if (entries.size() != size)
        throw InputError(fmt::format("this row should be {} zeros and ones", size));
      for (VertexId column = 0; column < size; ++column) {
        if (entries[column]) raw.board.add_edge(row, column);
        ones += entries[column] ? 1 : 0;
      }
    });
  }
  error.raise();
  if (ones != 2 * raw.board.edges().size())
    raw.notes.emplace_back("the matrix is not symmetric; each 1 is read as an unmarked edge");
  return raw;
}

}  // namespace cycles::detail
