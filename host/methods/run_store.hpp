// What the driver needs of any store, whether it holds levels of states or tiles of a table.
#pragma once

#include <functional>

#include "methods/catalog.hpp"
#include "runtime/context.hpp"

namespace cycles::detail {

/// How a run's values are to be kept.
struct Retention {
  static constexpr u64 kWholeLevel = u64{1} << 60;

  u64 piece_states = kWholeLevel;  ///< For a table, the rows in a block.
  bool all_values = false;         ///< Until the end, and not only while some state needs them.
  bool digests = false;
};

/// Saved values cannot be read back.
class Damaged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Where several ranks share a run, all make the same calls in the same order.
class RunStore {
  Catalog unsaved_;

 public:
  /// A store in memory has no saved catalog, and keeps one of its own.
  RunStore(Retention how, Context& shared, Catalog* saved = nullptr)
      : retention(how), catalog(saved != nullptr ? *saved : unsaved_), context(shared) {}
  virtual ~RunStore() = default;

  [[nodiscard]] virtual bool can_save() const { return false; }
  /// Makes the catalog, and all that the store was given, outlast this process.
  virtual void save() {}
  /// Deletes what is no longer needed. Returns whether a save would free much more.
  virtual bool tidy() { return false; }
  /// Completes the catalog, once the work is done.
  virtual void finish() {}

  [[nodiscard]] virtual unsigned ranks() const { return 1; }
  /// The least number that any rank gives.
  virtual u64 least(u64 own) { return own; }

  const Retention retention;
  Catalog& catalog;
  Context& context;
};

// A run goes in steps, and between two of them it may save, or stop. This decides which.

class Steps {
 public:
  explicit Steps(RunStore& store, std::function<void()> prepare_save = {})
      : store_(store), prepare_save_(std::move(prepare_save)) {}

  /// Runs work that has steps in it. If that is stopped, throws Stopped, after a save if the store
  /// can.
  void run(const std::function<void()>& work);
  /// If one rank must save or stop, all do. A stage is a level, or a band of a table.
  void end_step(bool ends_stage);

 private:
  void save();
  bool is_time_to_save(bool ends_stage);

  RunStore& store_;
  std::function<void()> prepare_save_;
  Stopwatch since_save_;
  Stopwatch since_tidy_;
  double save_seconds_ = 0;
};

}  // namespace cycles::detail
