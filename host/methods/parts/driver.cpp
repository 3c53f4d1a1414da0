#include "methods/parts/level_method.hpp"

#include "base/hash.hpp"

namespace cycles::detail {
namespace {

/// A sum over the states, so it depends neither on how a level is cut nor on the width of a key.
template <class Key>
u64 digest_of(std::span<const Key> states, const std::byte* values, u64 value_bytes) {
  u64 sum = 0;
  for (const Key& key : states) {
    auto bytes = std::as_bytes(std::span(&key, 1));
    while (!bytes.empty() && bytes.back() == std::byte{0}) bytes = bytes.first(bytes.size() - 1);
    sum += hash_bytes(std::span(values, value_bytes), hash_bytes(bytes, 0));
    values += value_bytes;
  }
  return sum;
}

}  // namespace

template <class Key>
class Driver {
 public:
  Driver(LevelMethod<Key>& method, LevelStore<Key>& store, Steps& steps)
      : method_(method),
        store_(store),
        steps_(steps),
        catalog_(store.catalog),
        context_(store.context) {}

  void forward(double expected_states) {
    const unsigned levels = store_.shape.levels;
    if (catalog_.levels.size() == levels) return;
    const std::unique_ptr<ForwardPass<Key>> pass = method_.forward();
    context_.begin_phase(Phase::forward, levels, expected_states);
    for (std::size_t level = 0; level + 1 < catalog_.levels.size(); ++level) {
      context_.advance(count_states(catalog_.levels[level]));
    }
    context_.progress_weight = store_.ranks();
    catalog_.pending.resize(levels);
    if (catalog_.levels.empty()) method_.seed(store_.found);
    store_.collect();
    while (catalog_.levels.size() < levels) {
      if (!catalog_.levels.empty()) expand_last_level(*pass);
      store_.add_level();
      catalog_.expanded = 0;
      steps_.end_step(true);
    }
    catalog_.pending.clear();
  }

  void backward() {
    const PieceIndex<Key>& index = store_.index();
    std::vector<PieceId> todo;
    double states = 0;
    for (PieceId id = 0; id < index.size(); ++id) {
      const PieceRange range = index.range_of(id);
      if (store_.pieces(range)[0].was_valued) continue;
      todo.push_back(id);
      states += static_cast<double>(count_states(store_.pieces(range)));
    }
    context_.begin_phase(Phase::backward, store_.shape.levels, states);
    context_.progress_weight = store_.ranks();
    if (!todo.empty()) pass_ = method_.backward(store_);

    while (!todo.empty()) {
      const PieceRange batch = take_batch(todo);
      evaluate(batch);
      if (!todo.empty()) steps_.end_step(batch.first == 0);
    }
    store_.finish();
  }

 private:
  void expand_last_level(ForwardPass<Key>& pass) {
    const auto level = static_cast<unsigned>(catalog_.levels.size() - 1);
    const Pieces& pieces = catalog_.levels.back();
    context_.begin_level(level);
    const u64 at_once = store_.least(std::max<u64>(1, store_.expand_at_once(level)));
    while (catalog_.expanded < pieces.size()) {
      const u64 end = std::min<u64>(catalog_.expanded + pieces_for(at_once), pieces.size());
      const PieceRange range{level, catalog_.expanded, end};
      std::span<const Key> states = store_.keys(range);
      // Every rank makes as many rounds as the one with the most states.
      const u64 most = divide_up(range.size(), store_.ranks()) * pieces[range.first].states;
      for (u64 round = divide_up(most, at_once); round > 0; --round) {
        const u64 count = std::min<u64>(at_once, states.size());
        if (count > 0) pass.expand(level, states.first(count), store_.found);
        states = states.subspan(count);
        store_.collect();
      }
      catalog_.expanded = end;
      steps_.end_step(false);
    }
  }

  /// The pieces that give each rank about this many states.
  [[nodiscard]] u64 pieces_for(u64 states) const {
    return store_.ranks() *
           std::max<u64>(1, context_.batch(states) / store_.retention.piece_states);
  }

  /// Consecutive pieces of one level, from the end of the list.
  PieceRange take_batch(std::vector<PieceId>& todo) {
    PieceRange batch = store_.index().range_of(todo.back());
    context_.begin_level(batch.level);
    offer_levels_after(batch.level);
    const u64 most = pieces_for(store_.least(pass_->batch_states(batch.level)));
    PieceId first = todo.back();
    todo.pop_back();
    while (batch.size() < most && batch.first > 0 && !todo.empty() && todo.back() == --first) {
      todo.pop_back();
      --batch.first;
    }
    return batch;
  }

  void offer_levels_after(unsigned level) {
    while (copied_from_ > level + 1 && pass_->copies(copied_from_ - 1)) {
      store_.for_each_piece(--copied_from_, [&](const PieceView<Key>& piece) {
        pass_->copy_in(copied_from_, piece);
      });
      if (!seeds_) method_.seed(seeds_.emplace(store_.shape.levels, context_.memory));
      if (!store_.retention.all_values) store_.keep_only(copied_from_, seeds_->take(copied_from_));
    }
  }

  void evaluate(PieceRange batch) {
    const std::span<const Key> states = store_.keys(batch);
    HostArray<std::byte> values(context_.memory, states.size() * store_.shape.value_bytes);
    if (!states.empty()) pass_->evaluate(batch.level, states, values);
    if (store_.retention.digests) add_digests(batch, states, values.data());
    store_.put_values(batch, std::move(values));
    for (Piece& piece : store_.pieces(batch)) piece.was_valued = true;
  }

  void add_digests(PieceRange batch, std::span<const Key> states, const std::byte* values) {
    std::vector<Piece*> own;
    for (u64 piece = batch.first; piece < batch.end; ++piece) {
      if (store_.owns(piece)) own.push_back(&catalog_.levels[batch.level][piece]);
    }
    parallel_tasks(own.size(), [&, bytes = store_.shape.value_bytes](u64 i) {
      const u64 first = i * store_.retention.piece_states;
      own[i]->digest =
          digest_of(states.subspan(first, own[i]->states), values + first * bytes, bytes);
    });
  }

  LevelMethod<Key>& method_;
  LevelStore<Key>& store_;
  Steps& steps_;
  Catalog& catalog_;
  Context& context_;
  std::unique_ptr<BackwardPass<Key>> pass_;
  unsigned copied_from_ = store_.shape.levels;
  std::optional<Frontier<Key>> seeds_;
};

template <class Key>
void drive(LevelMethod<Key>& method, LevelStore<Key>& store, double expected_states,
           RunReport& report, const std::function<void(const Lookup<Key>&)>& read_answer) {
  Steps steps(store);
  Driver<Key> driver(method, store, steps);
  steps.run([&] {
    Stopwatch watch;
    driver.forward(expected_states);
    report.forward_seconds += watch.lap();
    driver.backward();
    read_answer([&](unsigned level, const Key& key) { return store.find(level, key); });
    report.backward_seconds += watch.lap();
  });
  report.key_bits = kKeyBits<Key>;
  report.value_bytes = store.shape.value_bytes;
  for (const Pieces& level : store.catalog.levels) {
    LevelDigest digest{count_states(level), 0};
    for (const Piece& piece : level) digest.hash += piece.digest;
    report.states += digest.states;
    if (store.retention.digests) report.digests.push_back(digest);
  }
}

#define CYCLES_INSTANTIATE(Key)                                                \
  template void drive(LevelMethod<Key>&, LevelStore<Key>&, double, RunReport&, \
                      const std::function<void(const Lookup<Key>&)>&);
CYCLES_FOR_EACH_KEY(CYCLES_INSTANTIATE)
#undef CYCLES_INSTANTIATE

}  // namespace cycles::detail
