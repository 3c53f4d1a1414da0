// Adjacency matrices. A file may hold one after another.
#include <fmt/format.h>

#include <algorithm>

#include "base/message.hpp"
#include "base/text.hpp"
#include "io/read/readers.hpp"
#include "io/read/rows.hpp"

namespace cycles::detail {
namespace {

/// The rows, without their labels, as the columns that hold a 1.
struct Matrix {
  std::vector<std::string> names;
  std::vector<std::vector<VertexId>> ones;
};

/// The fields of a line that may be in brackets, or be digits that run together.
FieldLine matrix_fields(std::string_view line) {
  std::string plain(line);
  std::erase_if(plain, [](char c) { return c == '[' || c == ']'; });
  FieldLine row = row_of(plain);
  if (row.fields.size() == 1 && row.fields[0].find_first_not_of("01") == std::string::npos) {
    const std::string digits = std::move(row.fields[0]);
    row.fields.clear();
    for (const char digit : digits) row.fields.emplace_back(1, digit);
  }
  return row;
}

bool is_entry(const std::string& field) {
  return field.empty() || parse_number(field) == 0 || parse_number(field) == 1;
}

/// Adds the next row. Its label, if it has one, is that of its column or the end of it, as in R.
void add_row(Matrix& matrix, FieldLine row, bool labelled) {
  const std::size_t size = matrix.names.size();
  if (labelled && !row.fields.empty()) {
    std::string& name = matrix.names[matrix.ones.size()];
    if (row.fields[0].empty() || !lower_case(name).ends_with(lower_case(row.fields[0])))
      throw InputError(
          fmt::format("this row is labelled {} and its column {}; put the rows and the columns in "
                      "the same order, with the same labels",
                      detail::quoted(row.fields[0]), detail::quoted(name)));
    name = row.fields[0];
    row.fields.erase(row.fields.begin());
    // A spreadsheet leaves a zero out.
    if ((row.separator == ',' || row.separator == ';') && row.fields.size() < size)
      row.fields.resize(size);
  }
  if (row.fields.size() != size || !std::ranges::all_of(row.fields, is_entry))
    throw InputError(fmt::format(
        "this row should be {} zeros and ones; write 1 for each edge, whatever its weight", size));
  std::vector<VertexId>& ones = matrix.ones.emplace_back();
  for (VertexId column = 0; column < size; ++column) {
    if (parse_number(row.fields[column]) == 1) ones.push_back(column);
  }
}

/// Above the rows may stand their number, as showg writes it, or the labels of the columns.
std::optional<Matrix> next_matrix(Source& source) {
  std::optional<std::string_view> line = next_line(source);
  // The first row starts with its 0 on the diagonal, and a number does not.
  if (line && parse_count(*line) && !line->starts_with('0')) line = next_line(source);
  if (!line) return std::nullopt;
  Matrix matrix;
  FieldLine row = matrix_fields(*line);
  bool labelled = false;
  // Labels all differ, which the weights of a row do not.
  if (std::ranges::all_of(row.fields, is_entry) ||
      std::set(row.fields.begin(), row.fields.end()).size() < row.fields.size()) {
    for (std::size_t i = 1; i <= row.fields.size(); ++i) matrix.names.push_back(std::to_string(i));
  } else {
    matrix.names = std::move(row.fields);
    line = next_line(source);
    row = matrix_fields(line.value_or(""));
    // The column of labels may have a heading, an empty one, or none. A number is no heading.
    const std::string label = row.fields.empty() ? "" : row.fields[0];
    const bool has_corner = row.fields.size() <= matrix.names.size() &&
                            !parse_number(matrix.names[0]) &&
                            (matrix.names[0].empty() || parse_number(label) != 0 ||
                             (matrix.names.size() > 1 && matrix.names[1] == label));
    labelled = has_corner || row.fields.size() == matrix.names.size() + 1;
    if (has_corner) matrix.names.erase(matrix.names.begin());
    if (!labelled && row.fields.size() != matrix.names.size())
      throw InputError(
          "the line above does not label these columns; if it is a title, put # before it");
  }
  if (matrix.names.empty()) throw InputError("this line is no row of a matrix");
  for (std::size_t ones = 0; line; line = next_line(source)) {
    add_row(matrix, matrix_fields(*line), labelled);
    require_table_size(ones += matrix.ones.back().size(), matrix.ones.size() * matrix.names.size());
    if (matrix.ones.size() == matrix.names.size()) return matrix;
  }
  throw InputError(
      fmt::format("the matrix has {} columns but only {}; give the adjacency matrix, which is "
                  "square, and not the incidence matrix",
                  matrix.names.size(), counted(matrix.ones.size(), "row")));
}

RawBoard board_of_matrix(const Matrix& matrix, Format given) {
  const auto& [names, ones] = matrix;
  RawBoard raw;
  for (const std::string& name : names) raw.board.add_vertex(name);
  if (raw.board.vertices().size() < names.size())
    throw InputError("two columns have the same name");
  std::size_t above = 0;
  std::size_t below = 0;
  for (VertexId row = 0; row < ones.size(); ++row) {
    for (const VertexId column : ones[row]) {
      if (row == column)
        throw InputError(fmt::format(
            "row {} has a 1 on the diagonal; give the adjacency matrix of a graph with no loops",
            row + 1));
      raw.board.add_edge(row, column);
      ++(row < column ? above : below);
    }
  }
  if (given == Format::automatic && above > 0 && below > 0 &&
      above + below != 2 * raw.board.edges().size())
    throw InputError(
        message("the matrix is neither symmetric nor triangular; if it is an adjacency matrix all "
                "the same, give `format = matrix` to read each 1 as an unmarked edge"));
  return raw;
}

}  // namespace

bool is_matrix_row(std::string_view line) {
  const std::vector<std::string> fields = matrix_fields(line).fields;
  if (fields.size() < 3) return false;
  return std::ranges::all_of(std::span(fields).subspan(fields.size() > 3 ? 1 : 0), is_entry);
}

std::optional<RawBoard> read_matrix(Source& source, Format given) {
  const std::optional<Matrix> matrix =
      closing_on_error(source, [&] { return next_matrix(source); });
  if (!matrix) return std::nullopt;
  return source.at_line([&] { return board_of_matrix(*matrix, given); });
}

}  // namespace cycles::detail
