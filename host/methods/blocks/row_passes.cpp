#include "methods/blocks/row_passes.hpp"

#include "engine/placement.hpp"
#include "methods/blocks/kernels.hpp"

namespace cycles::detail {
namespace {

std::unique_ptr<Filler> filler_on(Backend backend, const Table& table, const Scheduler& schedule,
                                  Context& context) {
  if constexpr (cuda::kBuilt) {
    if (backend == Backend::cuda) return cuda::make_filler(table, schedule, context);
  }
  return (backend == Backend::cpu ? cpu::make_filler : thrust_host::make_filler)(table, schedule,
                                                                                 context);
}

std::span<u64> words_of(std::span<std::byte> rows) {
  return {reinterpret_cast<u64*>(rows.data()), rows.size() / sizeof(u64)};
}

class HeldRows final : public BackwardPass<u64> {
  /// Threads wait for each other at the end of a fill, so batches are queued until each thread has
  /// this much, about half a second's work.
  static constexpr u64 kQueueBytes = u64{1} << 29;

 public:
  /// The rows before `first` have been valued, and no others.
  HeldRows(const KeyedRows& rows, LevelStore<u64>& store, Backend backend, u32 first)
      : rows_(rows), store_(store), context_(store.context), given_(first) {
    const Scheduler scheduler = [&](u32 batch_rows, u32 lag) -> const Schedule& {
      const u64 piece = store.keeping.piece_states;
      group_rows_ = std::max<u64>(1, batch_rows / piece) * piece;
      return schedule_ = schedule_rows(rows.table.rows, rows.last_parents, cut(batch_rows), lag,
                                       context_.memory);
    };
    filler_ = filler_on(backend, rows.table, scheduler, context_);
    // The driver will need room for the rows that it copies out.
    if (store.can_save())
      context_.memory.require(u64{2} * thread_count() * store.keeping.piece_states * row_bytes());
    read_back();
  }

  [[nodiscard]] bool holds_values() const override { return true; }

  u64 batch_states(unsigned /*level*/) override {
    const bool copied_out = store_.keeping.all_values || store_.keeping.digests;
    const u64 wanted = copied_out ? std::min(u64{2} * thread_count() * group_rows_,
                                             store_.room() / 2 / row_bytes())
                                  : kQueueBytes / row_bytes();
    return std::max<u64>(1, context_.batch(wanted) / group_rows_) * group_rows_;
  }

  void evaluate(unsigned /*level*/, std::span<const u64> states,
                std::span<std::byte> values) override {
    given_ = rows_.row_of(states.front()) + 1;
    queued_rows_ += states.size();
    if (!values.empty()) read(states, values);
    if (queued_rows_ * row_bytes() >= thread_count() * kQueueBytes) fill_queue();
  }

  /// A row that no later one needs reads as zeros, since its slot may have gone to another.
  void read(std::span<const u64> states, std::span<std::byte> values) override {
    fill_queue();
    filler_->read(live_slots(states), words_of(values));
  }

 private:
  [[nodiscard]] u64 row_bytes() const { return store_.shape.value_bytes; }

  /// Batches that end wherever the driver's do, which are whole groups of pieces. The pieces of a
  /// level are cut from its last row down.
  [[nodiscard]] std::vector<Batch> cut(u32 batch_rows) const {
    const Axis& axis = rows_.table.rows;
    const u64 piece = store_.keeping.piece_states;
    std::vector<Batch> batches;
    for (u32 row = given_, end = row; row < axis.size(); row += batches.back().count) {
      const u32 level_end = axis.level_starts[axis.level_of(row) + 1];
      const u64 lacking = round_up(level_end - row, piece) - (level_end - row);
      if (row == end) end = static_cast<u32>(std::min<u64>(level_end, row + group_rows_ - lacking));
      batches.push_back({row, std::min(batch_rows, end - row)});
    }
    return batches;
  }

  [[nodiscard]] std::vector<u32> live_slots(std::span<const u64> states) const {
    std::vector<u32> slots;
    for (const u64 key : states) {
      const u32 row = rows_.row_of(key);
      slots.push_back(rows_.last_parents[row] >= given_ ? schedule_.slot_of[row] : kNoSlot);
    }
    return slots;
  }

  /// Takes the live rows of an earlier start from the store.
  void read_back() {
    std::vector<PieceId> wanted;
    for (u32 row = given_; row-- > 0;) {
      if (schedule_.slot_of[row] == kNoSlot) continue;
      const u64 key = rows_.key_of(row);
      const PieceId id = store_.index().piece_of(rows_.level_of(key), key);
      if (wanted.empty() || wanted.back() != id) wanted.push_back(id);
    }
    store_.for_each_slice(wanted, {}, [&](std::span<const PieceView<u64>> slice) {
      for (const PieceView<u64>& piece : slice) {
        filler_->write(live_slots(piece.keys), {reinterpret_cast<const u64*>(piece.values),
                                                piece.keys.size() * row_bytes() / sizeof(u64)});
      }
    });
  }

  void fill_queue() {
    if (queued_rows_ == 0) return;
    const std::span<const ScheduledBatch> left = std::span(schedule_.batches).subspan(filled_);
    const auto end = std::ranges::partition_point(
        left, [&](const ScheduledBatch& batch) { return batch.rows.first < given_; });
    if (end[-1].rows.first + end[-1].rows.count != given_)
      throw std::logic_error("a batch is cut in two");
    filler_->fill({left.begin(), end});
    filled_ += static_cast<u64>(end - left.begin());
    const u32* const starts = &rows_.table.rows.options.starts[given_];
    context_.moves += *starts - *(starts - queued_rows_);
    context_.advance(std::exchange(queued_rows_, 0));
  }

  const KeyedRows& rows_;
  LevelStore<u64>& store_;
  Context& context_;
  u32 given_;            ///< The rows that the driver has asked for.
  u64 queued_rows_ = 0;  ///< The last of those, which are not filled yet.
  u64 filled_ = 0;       ///< Batches.
  u64 group_rows_ = 1;   ///< The whole pieces in a batch, or one.
  Schedule schedule_;
  std::unique_ptr<Filler> filler_;
};

class StoredRows final : public BackwardPass<u64> {
 public:
  StoredRows(const KeyedRows& rows, LevelStore<u64>& store, Backend backend)
      : rows_(rows),
        store_(store),
        schedule_{{store.context.memory, rows.table.rows.size()}, 0, true, {}} {
    constexpr u64 kSlotsInRoom = 8;
    std::ranges::fill(schedule_.slot_of, 0);
    const u64 most = std::max<u64>(1, store.room() / kSlotsInRoom / store.shape.value_bytes);
    const Scheduler scheduler = [&](u32 batch_rows, u32 lag) -> const Schedule& {
      batch_rows_ = static_cast<u32>(std::min<u64>(batch_rows, divide_up(most, lag + 1)));
      schedule_.slots = batch_rows_ * (lag + 1);
      return schedule_;
    };
    filler_ = filler_on(backend, rows.table, scheduler, store.context);
  }

  u64 batch_states(unsigned /*level*/) override {
    const Axis& axis = rows_.table.rows;
    return rows_to_gather(store_, axis.options.items.size() / axis.size() + 1,
                          2 * u64{schedule_.slots});
  }

  void evaluate(unsigned /*level*/, std::span<const u64> states,
                std::span<std::byte> values) override {
    const RowShape shape = rows_.shape();
    gather_options(
        store_, shape, states, values, [&](u64 key) { return rows_.level_of(key); },
        [&](u64 key, auto add) {
          for (const u32 bits : rows_.table.rows.options[rows_.row_of(key)]) {
            add(rows_.key_of(RowLink{bits}.row()), RowLink{bits}.element());
          }
        });
    for (u64 first = 0; first < states.size(); first += schedule_.slots) {
      const u64 count = std::min<u64>(schedule_.slots, states.size() - first);
      fill(states.subspan(first, count),
           words_of(values).subspan(first * shape.words(), count * shape.words()));
      store_.context.advance(count);
    }
  }

 private:
  void fill(std::span<const u64> states, std::span<u64> rows) {
    std::vector<ScheduledBatch> batches;
    std::vector<u32> slots(states.size());
    for (auto i = static_cast<u32>(states.size()); i-- > 0;) {
      const u32 row = rows_.row_of(states[i]);
      const Batch last = batches.empty() ? Batch{0, batch_rows_} : batches.back().rows;
      if (last.count == batch_rows_ || last.first + last.count != row)
        batches.push_back({{row, 0}, 0});
      ++batches.back().rows.count;
      schedule_.slot_of[row] = slots[i] = i;
    }
    filler_->write(slots, rows);
    filler_->fill(batches);
    filler_->read(slots, rows);
  }

  const KeyedRows& rows_;
  LevelStore<u64>& store_;
  u32 batch_rows_ = 1;
  Schedule schedule_;
  std::unique_ptr<Filler> filler_;
};

}  // namespace

std::unique_ptr<BackwardPass<u64>> make_row_pass(const KeyedRows& rows, LevelStore<u64>& store,
                                                 Backend backend, bool hold) {
  if (!hold) {
    if (store.residence == Residence::memory) return nullptr;
    return std::make_unique<StoredRows>(rows, store, backend);
  }
  u64 keys_left = 0;
  u64 last_left = 0;
  for (const Pieces& level : store.catalog.levels) {
    for (const Piece& piece : level) {
      keys_left += piece.was_valued ? 0 : piece.states;
      last_left = piece.was_valued ? last_left : resized<u64>(piece.last);
    }
  }
  // The repair of a store leaves gaps among the rows to be filled.
  if (store.residence == Residence::ranks || keys_left != last_left + 1) return nullptr;
  return std::make_unique<HeldRows>(rows, store, backend, rows.row_of(last_left));
}

}  // namespace cycles::detail
