// The tasks of a table. Quick rows are solved side by side, one for each thread. For any other row,
// that first task says what the row needs, and a second solves it with all threads. A third kind of
// task solves a batch of rows of one form together.
#pragma once

#include "methods/skeleton/skeleton.hpp"
#include "survey/table_rows.hpp"
#include "survey/work_queue.hpp"

namespace cycles::detail {
namespace skeleton {
CYCLES_JSON_FIELDS(Thread, ends, copies)
CYCLES_JSON_FIELDS(Round, forward, backward)
CYCLES_JSON_FIELDS(Shape, whole, forward, backward, joints)
CYCLES_JSON_FIELDS(Form, threads, rounds, start)
CYCLES_JSON_FIELDS(Skeleton, form, marks, darts)
}  // namespace skeleton

/// What a batch found for one of its rows.
struct BatchAnswer {
  unsigned nimber = 0;
  std::vector<Dart> winning;
  Backend backend = Backend::cpu;
  double seconds = 0;
  u64 peak_bytes = 0;
};
CYCLES_JSON_FIELDS(BatchAnswer, nimber, winning, backend, seconds, peak_bytes)

/// A row, or else how it is to be solved.
struct RowOutcome {
  std::optional<Row> row;
  bool winner_only = false;
  bool worth_saving = false;
  bool needs_all_ranks = false;
};
CYCLES_JSON_FIELDS(RowOutcome, row, winner_only, worth_saving, needs_all_ranks)

struct RowTask {
  RowPlan plan;
  u64 item = 0;
  std::optional<BatchAnswer> found;
};
CYCLES_JSON_FIELDS(RowTask, plan, item, found)

struct TableTask {
  // Only rank 0 has read the boards, so it tells the others what follows from them.
  Rules rules = Rules::standard;
  u64 listed_bytes = 0;
  bool needs_json = false;

  // A task has just one of these three.
  std::vector<skeleton::Skeleton> batch{};
  std::vector<RowTask> quick_rows{};
  std::optional<RowTask> long_row{};

  // A long row has these too. It saves its work in the folder, unless that is empty.
  bool winner_only = false;
  std::string folder{};
  std::optional<double> time_limit{};
};
CYCLES_JSON_FIELDS(TableTask, rules, listed_bytes, needs_json, batch, quick_rows, long_row,
                   winner_only, folder, time_limit)

struct TableDone {
  std::vector<BatchAnswer> answers;  ///< There are none if the batch turned out too large.
  std::vector<RowOutcome> rows;
};
CYCLES_JSON_FIELDS(TableDone, answers, rows)

using TableQueue = WorkQueue<TableTask, TableDone>;

/// Does a task as one of so many ranks.
TableDone do_table_task(const TableTask& task, const TableRequest& request,
                        const LoadOptions& reading, Options options, unsigned ranks);

}  // namespace cycles::detail
