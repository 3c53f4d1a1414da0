// What the planner asks of a method. The method looks at a Request and offers a Plan. The planner
// compares the prices of all offers, and starts the best plan, which gives a Run.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <stdexcept>

#include "board/patterns.hpp"
#include "methods/cost.hpp"
#include "methods/placement.hpp"
#include "methods/question.hpp"
#include "methods/run_store.hpp"

namespace cycles::detail {

/// Work that a run leaves for the next run of the same position and rules.
struct Leftover {
  explicit Leftover(Method of) : method(of) {}
  virtual ~Leftover() = default;
  Method method;
};

struct Request {
  const Position* position;  ///< It is null if `rules` are of one part of a position.
  CompiledRules rules;
  Question question;
  const Options* options;  ///< Their defaults are filled in.
  Machine machine;
  bool all_values = false;  ///< The run must keep the value of every position.
  const Leftover* leftover = nullptr;
  /// The core seconds of the best offer so far. A method that takes longer to plan need not offer.
  double seconds_to_beat = HUGE_VAL;

  /// The runs that are likely to be needed by a method that finds only nimbers below the cap.
  /// Without cells, a method that finds every nimber does so in the run for the winner.
  [[nodiscard]] double runs_with_a_cap() const {
    constexpr double kRunsForANimber = 8;
    const bool has_cells =
        std::ranges::count(rules.patterns, PatternKind::cell, &Pattern::kind) > 0;
    return options->winner_only || question.cap > 1 || has_cells ? 1 : kRunsForANimber;
  }
};

/// Whether the options tune blocks or parts. `method = auto` then keeps to those two.
inline bool tunes_a_method(const Options& options) {
  const Reductions& on = options.reductions;
  return !(on.symmetry && on.normal_form && on.merge && on.split && on.gaps) ||
         options.inner_edges || options.key_bits != 0 || options.bands > 1;
}

class TileStore;
struct LevelShape;

/// Makes stores that are on disk or across ranks. saving/ implements it.
class Storage {
 public:
  virtual ~Storage() = default;
  virtual std::unique_ptr<TileStore> tile_store(Retention retention, Context& context) = 0;
  /// Returns a LevelStore for keys of this many bits.
  virtual std::unique_ptr<RunStore> level_store(unsigned key_bits, const LevelShape& shape,
                                                Retention retention, Context& context) = 0;
};

struct RunSetting {
  Placement placement;
  Context& context;
  Storage* storage = nullptr;  ///< If it is null, the values stay in this process's memory.
  std::unique_ptr<Leftover>* leftover = nullptr;  ///< If it is null, the run leaves nothing.
};

class Run {
 public:
  virtual ~Run() = default;
  /// Takes the run from wherever its store stands to the answer.
  virtual Answer finish() = 0;

  // A method that can keep all values implements these two, for a run that has finished.

  /// The value of an unfinished position that is legal under the rules played, if it was kept.
  /// `marking` has an arrow for each edge of Plan::darts.
  virtual std::optional<Bound> find(std::span<const Arrow> /*marking*/) { return std::nullopt; }
  /// Works out every value again, and throws std::runtime_error if one differs.
  virtual void check_values(Storage& /*scratch*/) { throw std::logic_error("no values are kept"); }
};

class Plan {
 public:
  Plan(Method by, Question asked) : method(by), question(asked) {}
  virtual ~Plan() = default;

  /// An offer may be a first guess. The planner calls this once on a plan that may be the best,
  /// and the plan then makes its last choices.
  virtual void settle(const Request& /*request*/) {}
  /// Takes a second or so to bring the cost closer to the truth, for `info` and for refusals.
  virtual void refine(const Request& /*request*/) {}
  [[nodiscard]] virtual Price price(const Machine& machine, Backend backend) const {
    return price_in_memory(cost, machine, backend);
  }
  /// The plan must outlive the run.
  [[nodiscard]] virtual std::unique_ptr<Run> start(const RunSetting& setting) const = 0;
  /// Adds to a workdir's record all that MethodEntry::restore needs.
  virtual void write(nlohmann::ordered_json& /*record*/, const Board& /*board*/) const {}

  Method method;
  Question question;
  Cost cost;
  Retention retention;
  bool uses_storage = false;  ///< If not, a run cannot save, and one rank makes it alone.
  bool has_cap = false;       ///< If not, a run finds every nimber, whatever the question's cap.
  bool may_settle_far_lower = false;  ///< Its first guess can be a million times too high.
  std::vector<Move> darts;  ///< The moves of a marking: edge e has the darts 2e and 2e + 1.
  unsigned inner_edges = 0;
  unsigned symmetries = 1;
};

/// The folder of the method NAME defines the function NAME_method(), which returns its entry.
struct MethodEntry {
  /// Returns null if the method does not suit the request. Throws LimitError, with the reason, if
  /// the board is past its limits.
  std::unique_ptr<Plan> (*offer)(const Request& request);
  /// Reads what Plan::write wrote. Returns null for a form that the method no longer runs.
  std::unique_ptr<Plan> (*restore)(const nlohmann::ordered_json& record, Question question,
                                   const Board& board) = nullptr;
};

}  // namespace cycles::detail
