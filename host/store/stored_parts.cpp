#include "ranks/shares.hpp"
#include "solver/parts/game.hpp"
#include "solver/parts/known_parts.hpp"
#include "solver/parts/sum_run.hpp"
#include "store/kept_levels.hpp"
#include "store/piece_reader.hpp"
#include "store/stored_method.hpp"

namespace cycles::detail {
namespace {

template <class Key>
class StoredParts final : public StoredMethod {
 public:
  StoredParts(RunFolder& folder, Context& context)
      : folder_(folder),
        context_(context),
        game_(std::get<PartsLayout>(folder.plan().layout)),
        view_(game_.view(OnHost{})) {}

  void describe(RunReport& run) const override {
    run.method = Method::parts;
    run.key_bits = kKeyBits<Key>;
    run.symmetries = view_.group.order();
    run.value_bytes = sizeof(Nimber);
  }

  void forward(Placement placement, Pace& pace) override {
    const auto seed = [&](Frontier<Key>& frontier) {
      frontier.add_by_level(
          view_, parts_of_all<PartsView<Key>, Key>(view_, after_moves(view_, game_.root())));
    };
    const Job<Key> work = job(pace, placement.backend);
    const auto pass = make_sum_passes(placement, game_, context_).forward();
    if (context_.crew == nullptr) return stored_forward<Key>(work, *pass, seed);
    shared_forward<Key>(shares_.emplace(work, *context_.crew), *pass, seed);
  }

  void backward(Placement placement, Pace& pace) override {
    reader_.reset();
    Job<Key> work =
        job(pace, placement.retrograde == Retrograde::host ? Backend::cpu : placement.backend);
    const SumPasses<Key> passes = make_sum_passes(placement, game_, context_);
    if (shares_) return shared_backward(*shares_, *passes.streamed(), passes.forward);
    const u64 states = index_of<Key>(work.catalog(), 0).states_before.back();
    const u64 bytes = KeptLevels<Key>::bytes_for(states) + (u64{thread_count()} << 20);
    if (bytes > work.free_memory() / 8 * 7) return stored_backward(work, *passes.streamed());
    // The cache then only holds pieces on their way to the disk.
    work.set_aside += std::max(
        bytes, work.free_memory() - std::min(work.free_memory(), bytes / 4 + (u64{4} << 20)));
    KeptLevels<Key> kept(passes.backward(states), game_.levels(), context_.memory);
    stored_backward(work, kept);
  }

  void check_values(Pace& pace) override {
    reader_.reset();
    detail::check_values(job(pace, Backend::cpu), *cpu::sum_passes(game_, context_).streamed());
  }

  std::optional<Bound> find(const Position& position) override {
    if (!reader_ && !shares_)
      reader_.emplace(folder_, view_.edges, sizeof(Nimber), context_.memory);
    return Bound{known_.of_position(key_of<Key>(position, game_.layout().compiled, 0, view_.edges)),
                 true};
  }

 private:
  Job<Key> job(Pace& pace, Backend backend) {
    return {folder_,
            context_,
            pace,
            game_.levels(),
            sizeof(Nimber),
            false,
            device_share(backend, context_)};
  }

  std::optional<Nimber> stored(const Key& part) {
    const unsigned level = view_.level_of(part);
    const std::byte* const value =
        shares_ ? shares_->find(level, part) : reader_->find(level, part);
    return value == nullptr ? std::nullopt : std::optional(static_cast<Nimber>(*value));
  }

  RunFolder& folder_;
  Context& context_;
  CyclesParts<Key> game_;
  PartsView<Key> view_;
  std::optional<PieceReader<Key>> reader_;
  std::optional<Shares<Key>> shares_;
  KnownParts<PartsView<Key>> known_{view_, [this](const Key& part) { return stored(part); }};
};

}  // namespace

std::unique_ptr<StoredMethod> stored_parts(RunFolder& folder, Context& context) {
  const unsigned edges = std::get<PartsLayout>(folder.plan().layout).edges();
  return with_key(std::max(2 * edges, context.options.key_bits),
                  [&]<class Key>(Key) -> std::unique_ptr<StoredMethod> {
                    return std::make_unique<StoredParts<Key>>(folder, context);
                  });
}

}  // namespace cycles::detail
