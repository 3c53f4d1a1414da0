// The backward pass over ranks. In each round every rank values some of its pieces, from the
// largest keys down: it lists their distinct children, fetches those values, and runs the back
// end's pass.
#include "ranks/fetched.hpp"
#include "solver/digest.hpp"
#include "solver/joined_batch.hpp"

namespace cycles::detail {
namespace {

template <class Key>
class SharedBackward {
 public:
  SharedBackward(Shares<Key>& shares, StreamPass<Key>& pass, const MakeForward<Key>& make_forward)
      : shares_(shares),
        job_(shares.job),
        context_(job_.context),
        pass_(pass),
        make_forward_(make_forward),
        index_(index_of<Key>(job_.catalog(), shares.piece_states())),
        children_each_(2.0 * job_.levels) {
    for (const Pieces& level : job_.catalog().levels) {
      u64 states = 0;
      for (const Piece& piece : level) {
        has_values_.push_back(piece.values.has_value());
        left_ += piece.was_valued ? 0 : piece.states;
        states += piece.states;
      }
      most_held_ = job_.next_level_only ? std::max(most_held_, states) : most_held_ + states;
    }
  }

  void run() {
    const bool keep = job_.folder.plan().keep;
    context_.begin_phase(Phase::backward, job_.levels, left_);
    job_.pace.run(
        [&] {
          // The answer is read from the first two levels.
          for (unsigned level = keep || !job_.next_level_only ? job_.levels
                                                              : std::min(2U, job_.levels);
               level-- > 0;)
            value(level, index_.level_starts[level + 1]);
        },
        [&] { shares_.write_all(); });
    if (keep) return shares_.write_all();
    for (unsigned level = 0; level < job_.levels; ++level) shares_.publish(level);
  }

 private:
  /// The end of the pieces of the next level that a piece's children can be in.
  [[nodiscard]] PieceId needed_end(unsigned level, PieceId id) const {
    return index_.end_below(
        level + 1, resized<Key>(shares_.pieces(level)[id - index_.level_starts[level]].last));
  }

  /// Gives values to the pieces of a level up to `end`.
  void value(unsigned level, PieceId end) {
    const PieceId first = index_.level_starts[level];
    std::vector<PieceId> todo;
    for (PieceId id = first; id < end; ++id) {
      if (!has_values_[id]) todo.push_back(id);
    }
    if (todo.empty()) return;
    const bool frees_below = job_.next_level_only && level + 1 < job_.levels;
    if (frees_below) value(level + 1, needed_end(level, todo.back()));
    context_.begin_level(level);
    const PieceId below = index_.level_starts[level + 1];
    PieceId held_end = frees_below && level > 0 ? index_.level_starts[level + 2] : 0;
    while (!todo.empty()) {
      const u64 each =
          std::max<u64>(1, std::ranges::min(shares_.crew.gather_numbers(batch_states(level))) /
                               index_.piece_states);
      const u64 count = std::min<u64>(todo.size(), each * shares_.crew.size());
      value_round(level, std::span(todo).last(count));
      todo.resize(todo.size() - count);
      for (const PieceId needed = todo.empty() || held_end == 0 ? below
                                                                : needed_end(level, todo.back());
           held_end > needed;) {
        has_values_[--held_end] = job_.folder.plan().keep;
        shares_.release(level + 1, held_end - below);
      }
      job_.pace.step();
    }
    buffers_ = {};
  }

  /// The states of a larger batch share more children, so less is sent, but it takes more memory.
  [[nodiscard]] u64 batch_states(unsigned level) const {
    const u64 state = sizeof(Key) + job_.value_bytes;
    const u64 held = most_held_ * state / shares_.crew.size();
    const u64 room = std::min(job_.free_memory() / 3, std::max(held / 16, u64{2} << 20));
    const double each = children_each_ * static_cast<double>(state + 4 * sizeof(Key)) +
                        static_cast<double>(pass_.bytes_per_state(level));
    return context_.batch(static_cast<u64>(static_cast<double>(room) / (each + 1)));
  }

  void value_round(unsigned level, std::span<const PieceId> ids) {
    std::vector<PieceView<Key>> own;
    for (const PieceId id : ids) {
      const u64 piece = id - index_.level_starts[level];
      if (shares_.owns(piece))
        own.push_back({id, level, shares_.keys(level, piece), shares_.new_values(level, piece)});
    }
    for (std::vector<PieceView<Key>> left = own; shares_.crew.any(!left.empty());)
      evaluate(level, take_batch(left, batch_states(level)));
    for (const PieceView<Key>& view :
         job_.folder.plan().digests ? std::span(own) : std::span<PieceView<Key>>()) {
      shares_.pieces(level)[view.id - index_.level_starts[level]].digest =
          digest_states(view.keys, view.values, job_.value_bytes);
    }
    for (const PieceId id : ids)
      has_values_[id] = shares_.pieces(level)[id - index_.level_starts[level]].was_valued = true;
  }

  /// Whole pieces if one fits, and else a part of one.
  std::vector<PieceView<Key>> take_batch(std::vector<PieceView<Key>>& left, u64 states) const {
    if (left.empty() || 2 * states >= left.front().keys.size()) return std::exchange(left, {});
    PieceView<Key> part = left.front();
    part.keys = part.keys.first(states);
    left.front().keys = left.front().keys.subspan(states);
    left.front().values += states * job_.value_bytes;
    return {part};
  }

  void evaluate(unsigned level, const std::vector<PieceView<Key>>& batch) {
    Frontier<Key> children(job_.levels, context_.memory);
    u64 states = 0;
    if (!batch.empty() && level + 1 < job_.levels) {
      const JoinedBatch<Key> joined(batch, context_.memory);
      states = joined.keys().size();
      const u64 weight = std::exchange(context_.progress_weight, 0);
      // A pass leaves out the children that it has met before, so each batch needs a new one.
      make_forward_()->expand(level, joined.keys(), children);
      context_.progress_weight = weight;
    }
    Fetched<Key> fetched(shares_, index_, children, buffers_);
    if (states > 0)
      children_each_ =
          (children_each_ + static_cast<double>(fetched.states()) / static_cast<double>(states)) /
          2;
    if (!batch.empty()) pass_.evaluate(batch, fetched);
  }

  Shares<Key>& shares_;
  const Job<Key>& job_;
  Context& context_;
  StreamPass<Key>& pass_;
  const MakeForward<Key>& make_forward_;
  PieceIndex<Key> index_;
  std::vector<bool> has_values_;  ///< On their rank or on disk.
  FetchBuffers buffers_;
  u64 left_ = 0;
  u64 most_held_ = 0;
  double children_each_;  ///< Distinct ones for each state, in the last batches.
};

}  // namespace

template <class Key>
void shared_backward(Shares<Key>& shares, StreamPass<Key>& pass,
                     const MakeForward<Key>& make_forward) {
  SharedBackward<Key>(shares, pass, make_forward).run();
}

#define CYCLES_INSTANTIATE(Key) \
  template void shared_backward(Shares<Key>&, StreamPass<Key>&, const MakeForward<Key>&);
CYCLES_FOR_EACH_KEY(CYCLES_INSTANTIATE)
#undef CYCLES_INSTANTIATE

}  // namespace cycles::detail
