// Gluing on a device. Each level of pairs is signed, then goes through Thrust's sort and unique,
// and what is left joins the sorted keys of the classes so far. The piece stays on the device
// between steps. Like every .cu file here, the build compiles this one for `cuda` and for
// `thrust-host`.
#include <ranges>

#include "device.hpp"
#include "methods/blocks/kernels.hpp"
#include "runtime/counting.hpp"

namespace cycles::detail::CYCLES_BACKEND {
namespace {

/// A pair's key has the hash of its signature above its number. So equal signatures sort together,
/// the first pair first. A pair that needs no search has this key.
constexpr u64 kNoKey = ~u64{0};

CYCLES_KERNEL PairId pair_in(u64 key) { return static_cast<PairId>(key); }

/// Adds to a sorted list, unless the item is there. Items come nearly in order, so few move.
CYCLES_KERNEL void insert_sorted(u32* list, u32& size, u32 item) {
  u32 at = size;
  while (at > 0 && list[at - 1] > item) --at;
  if (at > 0 && list[at - 1] == item) return;
  for (u32 later = size++; later > at; --later) list[later] = list[later - 1];
  list[at] = item;
}

/// Steps 1 and 2 of pairs.hpp. Returns whether the pair's class is still to be found, by step 3.
CYCLES_KERNEL bool sign(const Draft& draft, PairLevel level, PairId id) {
  const Pair pair = pair_at(level, id);
  Signature signature = bare_signature(draft, level, pair);
  if (signature.contact != kIllegal) {
    for_each_move(draft, pair, [&](PairId option) {
      if (option != kIllegal)
        insert_sorted(draft.options.data + signature.start, signature.size, option);
    });
  }
  draft.signatures[id] = signature;
  const PairId simpler = simpler_class(draft, id, [](PairId) { return true; });
  draft.class_of[pair.entry()] = simpler;
  return signature.contact != kIllegal && simpler == kIllegal;
}

}  // namespace

struct SignPairs {
  CYCLES_KERNEL void operator()(u64 i, const Draft& draft, u32 low, u32 middle, u32 high,
                                Span<u64> keys) const {
    const PairLevel level{low, middle, high};
    const auto pair = static_cast<PairId>(level.first() + i);
    keys[i] = sign(draft, level, pair) ? u64{hash_signature(draft, pair)} << 32 | pair : kNoKey;
  }
};

/// Compares signatures in full. Thrust may also pass it keys from beyond the end of the range.
struct SameSignature {
  CYCLES_KERNEL bool operator()(u64 a, u64 b, const Draft& draft, PairId end) const {
    return a == b || (a >> 32 == b >> 32 && pair_in(a) < end && pair_in(b) < end &&
                      same_signature(draft, pair_in(a), pair_in(b)));
  }
};

/// The first key with an equal signature is the class. There is one, as the pair's own was added.
struct FindClasses {
  CYCLES_KERNEL void operator()(u64 i, const Draft& draft, u32 low, u32 middle, u32 high,
                                Span<u64> keys) const {
    const PairLevel level{low, middle, high};
    const auto pair = static_cast<PairId>(level.first() + i);
    PairId& found = draft.class_of[pair_at(level, pair).entry()];
    if (found != kIllegal || draft.signatures[pair].contact == kIllegal) return;
    const u64 least = u64{hash_signature(draft, pair)} << 32;
    u64 at = 0;
    for (u64 span = keys.size; span > 1; span -= span / 2) {
      at = keys[at + span / 2 - 1] < least ? at + span / 2 : at;
    }
    while (!same_signature(draft, pair_in(keys[at]), pair)) ++at;
    found = pair_in(keys[at]);
  }
};

struct ClearTallies {
  CYCLES_KERNEL void operator()(u64 i, Span<Tally> tallies) const { tallies[i] = 0; }
};

/// A reached class has its tally. Threads that reach the same one write the same value.
struct ReachRoots {
  CYCLES_KERNEL void operator()(u64 i, const Draft& draft, Span<u32> entries,
                                Span<Tally> tallies) const {
    const PairId root = entries[i] == kIllegal ? kIllegal : draft.class_of[entries[i]];
    if (root != kIllegal) tallies[root] = tally_of(draft.signatures[root]);
  }
};

struct ReachOptions {
  CYCLES_KERNEL void operator()(u64 i, const Draft& draft, PairId first,
                                Span<Tally> tallies) const {
    if (tallies[first + i] == 0) return;
    const Span<const PairId> options = draft.options_of(static_cast<PairId>(first + i));
    for (u64 j = 0; j < options.size; ++j) {
      tallies[options[j]] = tally_of(draft.signatures[options[j]]);
    }
  }
};

/// Reads the scanned tallies of the roots, and then of some pairs.
struct ReadTallies {
  CYCLES_KERNEL void operator()(u64 i, const Draft& draft, Span<u32> asked, u64 roots,
                                Span<Tally> before, Span<Tally> answers) const {
    const PairId pair = i >= roots || asked[i] == kIllegal ? asked[i] : draft.class_of[asked[i]];
    answers[i] = pair == kIllegal ? kIllegal : before[pair];
  }
};

struct CopyClasses {
  CYCLES_KERNEL void operator()(u64 i, const Draft& draft, Span<Tally> before,
                                Span<ContactId> contacts, Span<u32> starts,
                                Span<ClassId> options) const {
    copy_class(draft, before, static_cast<PairId>(i), contacts, starts, options);
  }
};

namespace {

class DeviceGluer final : public Gluer {
 public:
  DeviceGluer(const Classes& piece, Context& context)
      : host_(context.memory),
        device_(context),
        outline_(piece.outline),
        piece_{{device_.memory, std::span(piece.contacts)},
               {device_.memory, std::span(piece.options.starts)},
               {device_.memory, std::span(piece.options.items)}} {
    device_.memory.rounds_up = true;
  }

  [[nodiscard]] const Outline& outline() const override { return outline_; }

  void glue(const GlueStep& step) override {
    DeviceMemory& memory = device_.memory;
    const DeviceArray<Signature> signatures(memory, step.pairs);
    const DeviceArray<PairId> options(memory, step.option_room);
    const DeviceArray<PairId> class_of(memory, step.pairs);
    const auto draft = Device::combine<Draft>(
        piece_.contacts.read_only(),
        Device::combine<ListsView>(piece_.starts.read_only(), piece_.options.read_only()),
        device_.upload(step.join), signatures.span(), options.span(), class_of.span());
    find_classes(step, draft);
    piece_ = copy_reached(step, draft);
  }

  Classes take() override {
    const auto copy = [&](const DeviceArray<u32>& from) {
      HostArray<u32> to(host_, from.size());
      // The copy would clear the new pages on one thread.
      fill_in_parallel(std::span(to), 0U);
      from.read(0, to);
      return to;
    };
    return {outline_, copy(piece_.contacts), {copy(piece_.starts), copy(piece_.options)}};
  }

 private:
  struct Piece {
    DeviceArray<ContactId> contacts;
    DeviceArray<u32> starts;
    DeviceArray<ClassId> options;
  };

  void find_classes(const GlueStep& step, const Remote<Draft>& draft) {
    // The keys of the classes so far, then those of the level in hand.
    DeviceArray<u64> keys(device_.memory, step.pairs);
    DeviceArray<u64> merged(device_.memory, step.pairs);
    u64 known = 0;
    for (const PairLevel level : step.levels) {
      const auto [low, middle, high] = level;
      const auto fresh = keys.span(known, level.size());
      device_.for_each<SignPairs>(level.size(), draft, low, middle, high, fresh);
      const u64 added =
          device_.sort_unique_by<SameSignature>(fresh, draft, level.first() + level.size());
      device_.merge(keys.span(0, known), keys.span(known, added), merged.span());
      std::swap(keys, merged);
      known += added;
      device_.for_each<FindClasses>(level.size(), draft, low, middle, high, keys.span(0, known));
    }
  }

  Piece copy_reached(const GlueStep& step, const Remote<Draft>& draft) {
    DeviceMemory& memory = device_.memory;
    const u64 roots = step.root_entries.size();
    std::vector<u32> questions = step.root_entries;
    for (const PairLevel level : step.levels) questions.push_back(level.first());
    questions.push_back(step.pairs);
    const DeviceArray<u32> asked(memory, std::span<const u32>(questions));

    const DeviceArray<Tally> tallies(memory, step.pairs + 1);
    device_.for_each<ClearTallies>(tallies.size(), tallies.span());
    device_.for_each<ReachRoots>(roots, draft, asked.span(), tallies.span());
    for (const PairLevel& level : std::views::reverse(step.levels)) {
      device_.for_each<ReachOptions>(level.size(), draft, level.first(), tallies.span());
    }
    device_.exclusive_scan(tallies.span());

    const DeviceArray<Tally> answered(memory, asked.size());
    device_.for_each<ReadTallies>(asked.size(), draft, asked.span(), roots, tallies.span(),
                                  answered.span());
    std::vector<Tally> answers(asked.size());
    answered.read(0, answers);
    std::vector<ClassId> new_roots;
    for (u64 i = 0; i < roots; ++i) new_roots.push_back(classes_in(answers[i]));
    outline_ = outline_from(std::span(answers).subspan(roots), std::move(new_roots));

    Piece piece{
        {memory, outline_.size()}, {memory, outline_.size() + 1}, {memory, outline_.options}};
    device_.for_each<CopyClasses>(tallies.size(), draft, tallies.span(), piece.contacts.span(),
                                  piece.starts.span(), piece.options.span());
    return piece;
  }

  MemoryBudget& host_;
  Device device_;
  Outline outline_;
  Piece piece_;
};

}  // namespace

std::unique_ptr<Gluer> make_gluer(Classes piece, Context& context) {
  return std::make_unique<DeviceGluer>(piece, context);
}

}  // namespace cycles::detail::CYCLES_BACKEND
