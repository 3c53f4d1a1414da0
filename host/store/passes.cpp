#include "store/passes.hpp"

#include "ranks/crew.hpp"
#include "store/stored_method.hpp"

namespace cycles::detail {
namespace {

class Passes {
 public:
  Passes(RunFolder& folder, Placement placement, Context& context)
      : folder_(folder),
        plan_(folder.plan()),
        placement_(placement),
        context_(context),
        method_(stored_method(folder, context)) {}

  Answer run() {
    Answer answer;
    RunReport& run = answer.run;
    method_->describe(run);
    Pace pace(folder_, context_);
    Stopwatch watch;
    const Catalog& catalog = folder_.state.catalog;
    const unsigned levels =
        std::visit([](const auto& layout) { return edges_of(layout) + 1; }, plan_.layout);
    context_.begin_phase(Phase::forward, levels,
                         static_cast<u64>(std::min(plan_.cost.states, 1e18)));
    context_.progress_weight = 1;
    context_.advance(count_states() -
                     (catalog.levels.empty() ? 0 : states_in(catalog.levels.back())));
    context_.progress_weight = context_.crew != nullptr ? context_.crew->size() : 1;
    method_->forward(placement_, pace);
    run.forward_seconds = watch.lap();
    method_->backward(placement_, pace);
    read_answer(answer);
    run.backward_seconds = watch.lap();

    run.backend = placement_.backend;
    run.retrograde = placement_.retrograde;
    run.rules = plan_.question.rules;
    run.states = count_states();
    for (const Pieces& level :
         plan_.digests ? std::span(catalog.levels) : std::span<const Pieces>()) {
      LevelDigest& digest = run.digests.emplace_back(LevelDigest{states_in(level), 0});
      for (const Piece& piece : level) digest.hash += piece.digest;
    }
    folder_.state.answer = answer;
    if (!plan_.keep) {
      folder_.state.catalog = {};
      folder_.tidy();
    }
    folder_.save();
    run.disk_bytes = folder_.peak_bytes();
    run.bytes_written = folder_.packs.bytes_written();
    run.bytes_read = folder_.packs.bytes_read();
    return answer;
  }

 private:
  static unsigned edges_of(const BlocksLayout& layout) { return layout.split.outer_edges; }
  static unsigned edges_of(const PartsLayout& layout) { return layout.edges(); }

  static u64 states_in(const Pieces& level) {
    u64 states = 0;
    for (const Piece& piece : level) states += piece.states;
    return states;
  }

  [[nodiscard]] u64 count_states() const {
    u64 states = 0;
    for (const Pieces& level : folder_.state.catalog.levels) states += states_in(level);
    return states;
  }

  void read_answer(Answer& answer) {
    const auto value = [&](const Position& position) {
      if (const std::optional<Bound> bound = method_->find(position)) return *bound;
      throw std::logic_error("a child of the root is missing from its level");
    };
    answer.root = value(plan_.start);
    for (const Move move : plan_.start.legal_moves()) {
      const Position child = plan_.start.after(move);
      if (child.finished() ||
          (plan_.question.rules == Rules::no_death && child.can_complete_cell()))
        continue;
      answer.children.emplace_back(move, value(child));
    }
  }

  RunFolder& folder_;
  const SavedPlan& plan_;
  Placement placement_;
  Context& context_;
  std::unique_ptr<StoredMethod> method_;
};

}  // namespace

Answer finish_passes(RunFolder& folder, Placement placement, Context& context) {
  return Passes(folder, placement, context).run();
}

}  // namespace cycles::detail
