#include <algorithm>
#include <map>
#include <set>

#include "base/message.hpp"
#include "cycles/errors.hpp"
#include "cycles/solve.hpp"
#include "methods/reference/reference.hpp"
#include "solve/answer.hpp"
#include "solve/backends.hpp"
#include "solve/planner.hpp"
#include "solve/store.hpp"

namespace cycles {

using detail::Bound;
using detail::Question;

class Solution::Impl {
 public:
  explicit Impl(const Options& options) : context(options) {
    detail::require_backend(options.backend);
    if (options.workdir.empty() && (options.keep || options.save_every || options.time_limit)) {
      throw InputError(detail::message(
          "`keep`, `save_every` and `time_limit` need `workdir`, where the work is saved"));
    }
    if (!options.workdir.empty() &&
        (options.method == Method::reference || options.method == Method::skeleton)) {
      throw InputError(detail::message("`method = {}` saves nothing, so it takes no `workdir`",
                                       name_of(options.method)));
    }
    if (options.method == Method::skeleton && options.rules == Rules::misere) {
      throw InputError(
          detail::message("`method = skeleton` adds nimbers, which misère rules do not allow; use "
                          "`method = auto`"));
    }
  }

  /// Starts afresh when the position is of another board.
  void focus(const Position& position) {
    if (board_ && &board_->patterns() == &position.patterns()) return;
    board_ = position;
    known_.clear();
    opened_.clear();
    reference.reset();
    if (context.options.method == Method::reference) {
      reference.emplace(position.board(), rules(), context);
    } else {
      open_folders(position);
    }
  }

  [[nodiscard]] Rules rules() const { return context.options.rules; }

  /// Exact if the value is below the question's cap. The position must not be finished.
  Bound bound(const Position& position, Question question) {
    const Bound known = known_about(question.rules, position);
    if (known.exact || known.value >= question.cap) return known;
    if (const auto stored = in_store(position, question)) return look_up(*stored, question);
    return run(position, question);
  }

  /// Makes sure that one run, and not one for each child, settles who wins the children.
  void open(const Position& position) {
    const Question question = detail::winner_question(context.options);
    if (opened_.contains(position.arrows()) || in_store(position, question)) return;
    if (rules() == Rules::misere || !position.can_complete_cell()) run(position, question);
  }

  Bound run(const Position& position, Question question) {
    if (store_)
      context.notes.emplace_back(
          "the store does not hold all that was asked for, so the rest was solved afresh");
    detail::Answer found = workdir_ ? answer_in(*workdir_, position, question, false, context)
                                    : answer(position, question, context);
    opened_.insert(position.arrows());
    learn(question.rules, position, found.root);
    const std::vector<Move> legal = position.legal_moves();
    for (const auto& [move, bound] : found.children) {
      if (std::ranges::find(legal, move) != legal.end()) {
        learn(question.rules, position.after(move), bound);
      }
    }
    runs.push_back(std::move(found.run));
    return found.root;
  }

  detail::Context context;
  std::optional<detail::Reference> reference;
  std::vector<RunReport> runs;

 private:
  /// A workdir belongs to the first position asked about.
  void open_folders(const Position& position) {
    const Options& options = context.options;
    std::string store = options.store;
    workdir_.reset();
    if (options.keep && position.cell_completed())
      context.notes.emplace_back("a cell is complete, so the game is over and no store is made");
    if (!options.workdir.empty() &&
        (options.keep ? !position.cell_completed() : !position.finished())) {
      workdir_.emplace(options.workdir, position, rules(), context);
      if (options.keep || std::filesystem::exists(workdir_->path() / detail::kStoreRun)) {
        Question question = detail::store_question(position, options);
        if (!options.keep) question.cap = 1;  // Whatever it keeps, it is finished and used.
        runs.push_back(answer_in(*workdir_, position, question, true, context).run);
        store = options.workdir;
      }
    }
    if (store.empty() || store_) return;
    store_.emplace(store, context);
    if (runs.empty())
      runs.push_back(
          detail::answer_from_json(store_->folder().answer, store_->plan().root.board()).run);
    if (!options.digests) runs.back().digests.clear();
  }

  std::optional<Position> in_store(const Position& position, Question question) {
    return store_ && store_->answers(question) ? store_->locate(position) : std::nullopt;
  }

  Bound look_up(const Position& located, Question question) {
    try {
      const Bound found = store_->bound(located, question.cap);
      // The store's rules may agree with the question's on the winner alone.
      return question.cap == 1 && found.value > 0 ? Bound{1, false} : found;
    } catch (const detail::Damaged& damage) {
      throw std::runtime_error(std::string(damage.what()) +
                               "; the solve that made the store mends it");
    }
  }

  Bound& known_about(Rules rules, const Position& position) {
    const bool one_game = rules == Rules::standard && position.board().cells().empty();
    return known_[{one_game ? Rules::no_death : rules, position.arrows()}];
  }

  void learn(Rules rules, const Position& position, Bound bound) {
    Bound& known = known_about(rules, position);
    if (!known.exact && (bound.exact || bound.value > known.value)) known = bound;
  }

  std::optional<detail::Workdir> workdir_;
  std::optional<detail::Store> store_;
  std::optional<Position> board_;
  std::map<std::pair<Rules, std::vector<Arrow>>, Bound> known_;
  std::set<std::vector<Arrow>> opened_;
};

Solution::Solution(const Options& options) : impl_(std::make_unique<Impl>(options)) {}
Solution::Solution(Solution&&) noexcept = default;
Solution& Solution::operator=(Solution&&) noexcept = default;
Solution::~Solution() = default;

bool Solution::mover_wins(const Position& position) {
  impl_->focus(position);
  if (impl_->reference) return impl_->reference->nimber(position.arrows()) != 0U;
  const bool misere = impl_->rules() == Rules::misere;
  if (position.finished()) return misere;
  if (!misere && position.can_complete_cell()) return true;
  return impl_->bound(position, detail::winner_question(impl_->context.options)).value != 0;
}

std::optional<unsigned> Solution::nimber(const Position& position) {
  impl_->focus(position);
  if (impl_->reference) return impl_->reference->nimber(position.arrows());
  if (impl_->rules() == Rules::no_death && position.can_complete_cell()) return std::nullopt;
  if (!mover_wins(position)) return 0;
  if (position.finished()) return 1;
  // Each plane costs as much as the winner did, and few nimbers pass 3.
  for (unsigned cap = 2;; cap *= 2) {
    const Bound bound = impl_->bound(position, {impl_->rules(), cap});
    if (bound.exact) return bound.value;
  }
}

std::vector<Move> Solution::winning_moves(const Position& position) {
  impl_->focus(position);
  if (impl_->reference) return impl_->reference->winning_moves(position.arrows());
  if (position.finished() || !mover_wins(position)) return {};
  impl_->open(position);
  std::vector<Move> moves = position.legal_moves();
  std::erase_if(moves, [&](Move move) { return mover_wins(position.after(move)); });
  return moves;
}

const Options& Solution::options() const { return impl_->context.options; }
const std::vector<RunReport>& Solution::runs() const { return impl_->runs; }
std::uint64_t Solution::peak_bytes() const {
  std::uint64_t peak = impl_->context.memory.peak();
  for (const RunReport& run : impl_->runs) peak = std::max(peak, run.rank_peak_bytes);
  return peak;
}
const std::vector<std::string>& Solution::notes() const { return impl_->context.notes; }

}  // namespace cycles
