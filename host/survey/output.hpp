// The output of a survey, row by row. Rows are JSON objects, so that fresh rows, saved rows and the
// rows of other shards all come out the same way. The "job" is the JSON that says what was asked.
#pragma once

#include "base/json.hpp"
#include "cycles/survey.hpp"
#include "report/text_table.hpp"
#include "survey/letter_table.hpp"
#include "survey/totals.hpp"

namespace cycles::detail {

/// What a merge must know of a shard.
struct Ending {
  Shard shard;
  std::string inputs;  ///< A hash of all that was dealt out, to any shard.
  Totals totals;
};

/// Drops the lists of a row that is only to be printed, which are most of the work of printing it.
/// For JSON, it first keeps its whole line as text.
void abridge(Json& row, TableFormat format);

class SurveyOutput {
 public:
  /// Throws InputError if the job cannot be shown in the view that was asked for.
  SurveyOutput(Json job, const SurveyOptions& options);

  void add(const Json& row);
  /// Whether a search has found the one row that it wanted.
  [[nodiscard]] bool full() const;
  SurveyResult finish(const Ending& ending);

 private:
  struct Column {
    std::string title;
    std::string key;
    std::size_t width = 0;
    std::string shared = {};  ///< What the job says of every row.
  };

  void write(std::string_view text) const;
  void hand_out(const Json& row) const;
  void choose_views();
  void choose_columns();
  [[nodiscard]] std::string cell(const Json& row, const Column& column) const;
  void keep_if_largest(const Json& row);
  void write_row(const Json& row);
  void write_line(const TableRow& cells, bool is_head);
  void write_whole(const std::vector<TableRow>& rows);
  void write_views() const;
  void write_totals(const Totals& totals);
  void write_json_ending(const Ending& ending);

  Json job_;
  const SurveyOptions& options_;
  bool census_;
  bool grid_ = false;
  bool periods_ = false;
  bool lists_rows_ = true;
  std::optional<LetterTable> values_;  ///< If a view needs them.
  std::vector<Column> columns_;
  std::vector<Json> held_;  ///< Until the end shows where, or whether, they belong.
  std::uint64_t written_ = 0;
  std::uint64_t hits_ = 0;
  RowStatus first_failure_ = RowStatus::solved;
};

}  // namespace cycles::detail
