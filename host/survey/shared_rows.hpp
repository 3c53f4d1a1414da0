// Rows of a table that are solved together. Boards of one form that differ only in the lengths of
// their threads all fall out of the skeleton method's tables for the longest.
#pragma once

#include <unordered_set>

#include "methods/skeleton/skeleton.hpp"
#include "survey/crew.hpp"
#include "survey/table_rows.hpp"

namespace cycles::detail {

class SharedRows {
 public:
  /// Sorts the first rows into batches: as many as a quarter of the memory holds. A row that gains
  /// nothing from one is in none. All arguments must outlive this.
  SharedRows(std::span<const RowPlan* const> rows, const TableRequest& request,
             const LoadOptions& reading, const Options& options);

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] bool has(std::size_t row) const { return shared_.contains(row); }
  /// Solves the batches of all rows before `end`, and later ones too on ranks that would be idle.
  /// Each task goes through `prepare` just before it starts.
  void solve_before(std::size_t end, Crew& crew, const std::function<Json(Json)>& prepare);
  /// What was found for a row, or null if it must be solved alone after all.
  Json take(std::size_t row) { return std::move(found_[row]); }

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
  std::vector<Json> found_;
};

}  // namespace cycles::detail
