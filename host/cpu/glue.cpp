// Gluing on all cores. Equal signatures meet in a hash table.
#include <numeric>

#include <ranges>

#include "base/hash_index.hpp"
#include "methods/blocks/kernels.hpp"

namespace cycles::detail::cpu {
namespace {

constexpr u32 kPairsPerTask = 512;

template <class T>
Span<T> span_of(HostArray<T>& array) {
  return {array.data(), array.size()};
}

/// Calls `visit(pair)` for a range of pairs, on all threads.
template <class Visit>
void for_each_pair(PairId first, u32 count, Visit visit) {
  parallel_ranges(count, 4 * kPairsPerTask, [&](u64 start, u64 size) {
    for (u64 i = start; i < start + size; ++i) visit(static_cast<PairId>(first + i));
  });
}

class Step {
 public:
  Step(const Classes& old, const GlueStep& step, MemoryBudget& memory)
      : step_(step),
        memory_(memory),
        signatures_(memory, step.pairs),
        options_(memory, step.option_room),
        class_of_(memory, step.pairs),
        draft_{OnHost{}(old.contacts), old.options.view(OnHost{}), step.join.view(OnHost{}),
               span_of(signatures_),   span_of(options_),          span_of(class_of_)} {}

  Classes run() {
    find_classes();
    std::vector<ClassId> roots;
    for (const u32 entry : step_.root_entries) {
      roots.push_back(entry == kIllegal ? kIllegal : class_of_[entry]);
    }
    HostArray<Tally> before = count_reached(roots);
    return copy_classes(before, std::move(roots));
  }

 private:
  void find_classes() {
    HashIndex index(memory_, step_.pairs);
    HostArray<HashIndex::Slot> slots;
    for (const PairLevel level : step_.levels) {
      slots.make_room(memory_, level.size());
      parallel_ranges(level.size(), kPairsPerTask, [&](u64 start, u64 count) {
        sign_and_insert(level, static_cast<PairId>(level.first() + start), {&slots[start], count},
                        index);
      });
      for_each_pair(level.first(), level.size(), [&](PairId pair) {
        const HashIndex::Slot slot = slots[pair - level.first()];
        if (slot != kIllegal) class_of_[pair_at(level, pair).entry()] = index.number_in(slot);
      });
    }
  }

  /// In two loops, so that the table's entries are on their way while other pairs are signed.
  void sign_and_insert(PairLevel level, PairId first, std::span<HashIndex::Slot> slots,
                       HashIndex& index) const {
    Array<u32, kPairsPerTask> hashes;
    for (u32 i = 0; i < slots.size(); ++i) {
      slots[i] = sign(draft_, level, first + i) ? 0 : kIllegal;
      if (slots[i] == kIllegal) continue;
      hashes[i] = hash_signature(draft_, first + i);
      index.prefetch(hashes[i]);
    }
    for (u32 i = 0; i < slots.size(); ++i) {
      if (slots[i] == kIllegal) continue;
      slots[i] = index.insert(hashes[i], first + i, [&](PairId other) {
        return same_signature(draft_, first + i, other);
      });
    }
  }

  /// For each pair, the classes that play reaches among those before it.
  HostArray<Tally> count_reached(std::span<const PairId> roots) {
    HostArray<u8> reached(memory_, step_.pairs);
    std::ranges::fill(reached, 0);
    for (const PairId root : roots) {
      if (root != kIllegal) reached[root] = 1;
    }
    HostArray<Tally> tallies(memory_, step_.pairs + 1);
    for (const PairLevel& level : std::views::reverse(step_.levels)) {
      for_each_pair(level.first(), level.size(), [&](PairId pair) {
        tallies[pair] = reached[pair] != 0 ? tally_of(signatures_[pair]) : 0;
        if (reached[pair] == 0) return;
        const Span<const PairId> options = draft_.options_of(pair);
        for (u64 i = 0; i < options.size; ++i) {
          // Most are marked already, and a store would take the cache line from the other cores.
          const std::atomic_ref<u8> mark(reached[options[i]]);
          if (mark.load(std::memory_order_relaxed) == 0) mark.store(1, std::memory_order_relaxed);
        }
      });
    }
    tallies[step_.pairs] = 0;
    std::exclusive_scan(tallies.begin(), tallies.end(), tallies.begin(), Tally{0});
    return tallies;
  }

  Classes copy_classes(HostArray<Tally>& before, std::vector<PairId> roots) {
    std::vector<Tally> at_levels;
    for (const PairLevel level : step_.levels) at_levels.push_back(before[level.first()]);
    at_levels.push_back(before[step_.pairs]);
    for (PairId& root : roots) root = root == kIllegal ? kIllegal : classes_in(before[root]);

    const Outline outline = outline_from(at_levels, std::move(roots));
    Classes piece{outline,
                  {memory_, outline.size()},
                  {{memory_, outline.size() + 1}, {memory_, outline.options}}};
    for_each_pair(0, step_.pairs + 1, [&](PairId pair) {
      copy_class(draft_, span_of(before), pair, span_of(piece.contacts),
                 span_of(piece.options.starts), span_of(piece.options.items));
    });
    return piece;
  }

  const GlueStep& step_;
  MemoryBudget& memory_;
  HostArray<Signature> signatures_;
  HostArray<PairId> options_;
  HostArray<PairId> class_of_;
  Draft draft_;
};

class HostGluer final : public Gluer {
 public:
  explicit HostGluer(MemoryBudget& memory) : memory_(memory), piece_(empty_piece(memory)) {}

  [[nodiscard]] const Outline& outline() const override { return piece_.outline; }
  void glue(const GlueStep& step) override { piece_ = Step(piece_, step, memory_).run(); }
  Classes take() override { return std::move(piece_); }

 private:
  MemoryBudget& memory_;
  Classes piece_;
};

}  // namespace

std::unique_ptr<Gluer> make_gluer(MemoryBudget& memory) {
  return std::make_unique<HostGluer>(memory);
}

}  // namespace cycles::detail::cpu
