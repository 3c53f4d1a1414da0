// The boards that a table asks for.
#pragma once

#include "base/formula.hpp"
#include "base/json.hpp"
#include "base/portable.hpp"
#include "board/lengthened.hpp"
#include "cycles/survey.hpp"

namespace cycles::detail {

struct RowPlan {
  std::string name;
  Letters letters;
  std::optional<Position> base;  ///< If absent, the name is a family spec.
  std::vector<VertexId> rogues;
  Json failure;  ///< Null unless the board could not be read.
  /// If there are any, `base` is the board of a family file before its edges get these lengths.
  std::vector<EdgeLength> lengths{};
  std::size_t spec = 0;  ///< Which of the request's specs it comes from.

  /// After the request's moves. Throws InputError or LimitError.
  [[nodiscard]] Position position(const TableRequest& request, const LoadOptions& reading) const;
  /// The board, if a family gives it just so. That is quicker than position(), and throws the same.
  [[nodiscard]] std::optional<Board> plain_board(const TableRequest& request,
                                                 const LoadOptions& reading) const;
  /// It differs between rows that a workdir must not take for each other.
  [[nodiscard]] std::string identity() const;
  [[nodiscard]] std::string rogue_names() const;
};

/// For another rank. The letters and the spec stay behind.
Json pack_row(const RowPlan& row);
RowPlan unpack_row(const Json& packed);

/// The share of the memory budget that a list of so many rows takes.
u64 bytes_to_list(std::size_t rows);

/// Throws LimitError if there are too many rows for a table, or for half of this memory.
std::vector<RowPlan> plan_rows(const TableRequest& request, const SurveyOptions& options,
                               u64 memory);

}  // namespace cycles::detail
