// Gluing on all cores. Equal signatures meet in a hash table. The arrays of a step are kept for the
// next, since clearing new pages for each would take a quarter of the time.
#include <ranges>

#include "cpu/signing.hpp"
#include "methods/blocks/kernels.hpp"

namespace cycles::detail::cpu {
namespace {

class HostGluer final : public Gluer {
 public:
  HostGluer(Classes piece, MemoryBudget& memory, const Context* stops)
      : stops_(stops), memory_(memory), piece_(std::move(piece)) {}

  [[nodiscard]] const Outline& outline() const override { return piece_.outline; }
  Classes take() override { return std::move(piece_); }

  void glue(const GlueStep& step) override {
    signatures_.remake(memory_, step.pairs);
    options_.remake(memory_, step.option_room);
    class_of_.remake(memory_, step.pairs);
    tags_.remake(memory_, step.pairs);
    const Draft draft{OnHost{}(piece_.contacts), piece_.options.view(OnHost{}),
                      step.join.view(OnHost{}),  signatures_.span(),
                      options_.span(),           class_of_.span()};
    find_classes(step, draft);
    std::vector<ClassId> roots;
    for (const u32 entry : step.root_entries) {
      roots.push_back(entry == kIllegal ? kIllegal : class_of_[entry]);
    }
    const Span<Tally> before = count_reached(step, draft, roots);
    copy_classes(step, draft, before, std::move(roots));
  }

 private:
  /// Calls `visit(pair)` for a range of pairs, on all threads.
  template <class Visit>
  void for_each_pair(PairId first, u32 count, Visit visit) {
    constexpr u32 kPairsPerTask = 2048;
    parallel_ranges(count, kPairsPerTask, [&](u64 start, u64 size) {
      poll_at(start);
      for (u64 i = start; i < start + size; ++i) visit(static_cast<PairId>(first + i));
    });
  }

  /// To read the clock at every task would show in the time.
  void poll_at(u64 pair) const {
    if (stops_ != nullptr && pair % (1 << 16) == 0) stops_->poll_alone();
  }

  void find_classes(const GlueStep& step, const Draft& draft) {
    HashIndex index(words_, memory_, step.pairs);
    for (const PairLevel level : step.levels) {
      slots_.make_room(memory_, level.size());
      parallel_ranges(level.size(), kMostSigned, [&](u64 start, u64 count) {
        poll_at(start);
        sign_pairs(draft, level, static_cast<PairId>(level.first() + start), tags_.span(), index,
                   std::span(&slots_[start], count));
      });
      for_each_pair(level.first(), level.size(), [&](PairId pair) {
        const HashIndex::Slot slot = slots_[pair - level.first()];
        if (slot != kIllegal) class_of_[pair_at(level, pair).entry()] = index.number_in(slot);
      });
    }
  }

  /// For each pair, the classes that play reaches among those before it.
  Span<Tally> count_reached(const GlueStep& step, const Draft& draft,
                            std::span<const PairId> roots) {
    const std::span reached(reinterpret_cast<u8*>(tags_.data()), step.pairs);
    fill_in_parallel(reached, u8{0});
    for (const PairId root : roots) {
      if (root != kIllegal) reached[root] = 1;
    }
    const std::span<Tally> tallies = std::span(words_).first(step.pairs + 1);
    for (const PairLevel& level : std::views::reverse(step.levels)) {
      for_each_pair(level.first(), level.size(), [&](PairId pair) {
        tallies[pair] = reached[pair] != 0 ? tally_of(signatures_[pair]) : 0;
        if (reached[pair] == 0) return;
        const Span<const PairId> options = draft.options_of(pair);
        for (u64 i = 0; i < options.size; ++i) raise_to(reached[options[i]], u8{1});
      });
    }
    tallies[step.pairs] = 0;
    sum_up(tallies);
    return {tallies.data(), tallies.size()};
  }

  /// The new piece takes the place of the old, which is no longer read.
  void copy_classes(const GlueStep& step, const Draft& draft, Span<Tally> before,
                    std::vector<PairId> roots) {
    std::vector<Tally> at_levels;
    for (const PairLevel level : step.levels) at_levels.push_back(before[level.first()]);
    at_levels.push_back(before[step.pairs]);
    for (PairId& root : roots) root = root == kIllegal ? kIllegal : classes_in(before[root]);

    const Outline& outline = piece_.outline = outline_from(at_levels, std::move(roots));
    piece_.contacts.remake(memory_, outline.size());
    piece_.options.starts.remake(memory_, outline.size() + 1);
    piece_.options.items.remake(memory_, outline.options);
    for_each_pair(0, step.pairs + 1, [&](PairId pair) {
      copy_class(draft, before, pair, piece_.contacts.span(), piece_.options.starts.span(),
                 piece_.options.items.span());
    });
  }

  const Context* stops_;
  MemoryBudget& memory_;
  Classes piece_;
  HostArray<Signature> signatures_;
  HostArray<PairId> options_;
  HostArray<PairId> class_of_;
  HostArray<u32> tags_;   ///< Once all pairs are signed, it holds a mark for each that is reached.
  HostArray<u64> words_;  ///< The hash index, and then the tallies.
  HostArray<HashIndex::Slot> slots_;
};

}  // namespace

std::unique_ptr<Gluer> make_gluer(Classes piece, MemoryBudget& memory, const Context* stops) {
  return std::make_unique<HostGluer>(std::move(piece), memory, stops);
}

}  // namespace cycles::detail::cpu
