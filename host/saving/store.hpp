// Answers for any position from a finished store, reading only the pieces that it needs.
#pragma once

#include <map>

#include "solve/run.hpp"

namespace cycles::detail {

class Store {
 public:
  /// Throws InputError if the folder holds no finished store.
  Store(const fs::path& workdir, Context& context);

  [[nodiscard]] RunFolder& folder() { return folder_; }
  [[nodiscard]] const RunPlan& plan() const { return *plan_; }
  /// Works out every value again from those below it. Throws std::runtime_error if one differs.
  void check_values() { run_->check_values(); }

  /// The position on the store's own Board, if play from the store's start leads to it.
  std::optional<Position> locate(const Position& position);
  [[nodiscard]] bool answers(Question question) const;

  /// For a located position that is legal under the rules played. Exact if it is below `cap`.
  Bound bound(const Position& position, unsigned cap);
  /// What the moves of such a position make its value, to the same cap.
  Bound from_moves(const Position& position, unsigned cap);

 private:
  RunFolder folder_;
  std::optional<RunPlan> plan_;
  std::unique_ptr<Run> run_;
  std::optional<Position> same_board_;  ///< The last one seen to be a copy of the store's.
  std::map<std::vector<Arrow>, Bound> worked_out_;
};

}  // namespace cycles::detail
