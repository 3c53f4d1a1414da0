// Rows of a table that are solved together. Boards of one form that differ only in the lengths of
// their threads all fall out of the skeleton method's tables for the longest.
#pragma once

#include <functional>
#include <unordered_set>

#include "methods/skeleton/plan.hpp"
#include "survey/row_task.hpp"

namespace cycles::detail {

// Chooses which rows of one form to solve together. A batch costs what a board with the longest of
// each of its threads would, so one batch for all may be far dearer than several.

using Reaches = std::vector<skeleton::Reach>;

struct Covering {
  /// The seconds that a batch of this reach takes, or nothing if it passes a limit.
  std::function<std::optional<double>(const Reaches&)> seconds;
  /// Whether a batch beats the other methods. Its costliest row comes first.
  std::function<bool(std::span<const std::size_t>, const Reaches&)> is_worthwhile;
};

/// Batches of two or more, by the index of each row.
std::vector<std::vector<std::size_t>> cover_rows(std::span<const Reaches> rows,
                                                 const Covering& covering);

/// Solves the members of a batch. Returns no answers if the batch turns out too large.
std::vector<BatchAnswer> solve_batch(std::span<const skeleton::Skeleton> batch, Options options);
Result result_from_batch(const Position& position, const BatchAnswer& found,
                         const Options& options);

class SharedRows {
 public:
  /// Sorts the first rows into batches: as many as a quarter of the memory holds. A row that gains
  /// nothing from one is in none. All arguments must outlive this.
  SharedRows(std::span<const RowPlan* const> rows, const TableRequest& request,
             const LoadOptions& reading, const Options& options);

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] bool has(std::size_t row) const { return shared_.contains(row); }
  /// Solves the batches of all rows before `end`, and later ones too on ranks that would be idle.
  /// `new_task` gives each task its setting, just before it starts.
  void solve_before(std::size_t end, TableQueue& queue, const std::function<TableTask()>& new_task);
  /// What was found for a row. There is nothing if it must be solved alone after all.
  std::optional<BatchAnswer> take(std::size_t row) { return std::move(found_[row]); }

 private:
  void find_batches();
  void find_skeletons();
  void find_skeleton(std::size_t row);
  /// Takes the rows of its batches out of `alike`.
  void add_batches(const skeleton::Form& form, std::vector<std::size_t>& alike,
                   double most_seconds);

  std::span<const RowPlan* const> rows_;
  const TableRequest& request_;
  const LoadOptions& reading_;
  const Options& options_;
  std::vector<std::optional<skeleton::Skeleton>> skeletons_;
  std::vector<std::vector<std::size_t>> batches_;  ///< In the order of their first rows.
  std::size_t next_batch_ = 0;
  u64 held_bytes_ = 0;  ///< For the rows, as against the tables.
  std::unordered_set<std::size_t> shared_;
  std::vector<std::optional<BatchAnswer>> found_;
};

}  // namespace cycles::detail
