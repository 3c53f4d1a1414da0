// A row of a table or a census, and what was asked of the survey. They are JSON only where they
// meet the journal, another rank or the output. Of the surveys' files, only row.cpp knows a row's
// keys.
#pragma once

#include "base/json.hpp"
#include "cycles/proof.hpp"
#include "cycles/solve.hpp"
#include "cycles/survey.hpp"

namespace cycles::detail {

/// Why an item was not solved.
struct Failure {
  RowStatus status = RowStatus::invalid;
  std::string reason;
};
CYCLES_JSON_FIELDS(Failure, status, reason)

/// Call it while an InputError or a LimitError is being handled. Any other exception goes on.
Failure failure_of(const std::string& board);

/// A row that was read from JSON has no `position` and no `winning_moves` until it is handed out.
struct Row : SurveyRow {
  std::uint64_t item = 0;  ///< The number of its row or graph among those of all shards.
  std::size_t spec = 0;    ///< Which of a table's specs it comes from.
  std::optional<std::size_t> edges;
  std::optional<std::size_t> markable_edges;
  std::string chosen_cells;  ///< In a table, the cells that the program chose from among several.
  std::string graph;         ///< In a census, the name of its graph.
  std::optional<bool> mirror;
  std::optional<bool> pairing;
  std::string shape;
  std::string
      json;  ///< The whole row as one line. It is made only if it is saved, sent or printed.

  void set_position(Position on);
  void fail(const Failure& failure) {
    std::tie(status, reason) = std::tie(failure.status, failure.reason);
  }
};

/// These two fill in Row::json. `result` is null if the row was not solved.
void record_table_row(Row& row, const TableRequest& request, const Result* result,
                      const std::optional<Proof>& proof);
void record_census_row(Row& row);

void to_json(Json& json, const Row& row);
void from_json(const Json& json, Row& row);
/// The row as the library hands it out.
SurveyRow handed_out(const Row& row);

/// What was asked. Two surveys are the same if their records are.
struct Job {
  explicit Job(Json from);
  [[nodiscard]] bool is_census() const { return kind == "census"; }

  Json record;
  std::string kind;
  Rules rules = Rules::standard;
  bool winner_only = false;

  // A table has these.
  std::string letters;
  std::string rogue;
  std::vector<std::string> folds;
  std::string moves;
  bool grid = false;
  bool brainless = false;
  bool proofs = false;
  std::size_t board_width = 0;
  std::optional<std::size_t> rogue_width;  ///< It is set if the rows differ in their rogue edges.
  bool cells_column = false;

  // A census has these.
  Wanted wanted = Wanted::all;
  bool first = false;
  std::vector<std::string> counted;
};

}  // namespace cycles::detail
