#include "ranks/shares.hpp"
#include "solver/blocks/blocks.hpp"
#include "store/piece_reader.hpp"
#include "store/stored_method.hpp"

namespace cycles::detail {
namespace {

BlockTables tables_of(const SavedPlan& plan, Context& context) {
  const auto& layout = std::get<BlocksLayout>(plan.layout);
  auto tables = BlockTables::build(layout.split, layout.rules, plan.question.rules == Rules::misere,
                                   true, context);
  if (!tables || tables->fingerprint() != layout.fingerprint) {
    throw std::logic_error("the rows of a block are not those that the plan records");
  }
  tables->set_planes(plan.question.cap);
  return std::move(*tables);
}

template <class Key>
class StoredBlocks final : public StoredMethod {
 public:
  StoredBlocks(RunFolder& folder, Context& context)
      : folder_(folder),
        context_(context),
        split_(std::get<BlocksLayout>(folder.plan().layout).split),
        tables_(tables_of(folder.plan(), context)),
        outer_(split_, Side::outer, std::get<BlocksLayout>(folder.plan().layout).rules),
        block_(tables_.view(OnHost{})) {}

  void describe(RunReport& run) const override {
    run.method = Method::blocks;
    run.key_bits = kKeyBits<Key>;
    run.symmetries = block_.segments;
    run.inner_edges = split_.inner_edges();
    run.value_bytes = value_bytes();
  }

  void forward(Placement placement, Pace& pace) override {
    const Key root = outer_.root();
    const auto seed = [&](Frontier<Key>& frontier) {
      frontier.add(0, HostArray<Key>(context_.memory, std::span(&root, 1)));
    };
    const Job<Key> work = job(pace, placement.backend);
    const auto pass = make_forward(placement, outer_, context_);
    if (context_.crew == nullptr) return stored_forward<Key>(work, *pass, seed);
    shared_forward<Key>(shares_.emplace(work, *context_.crew), *pass, seed);
  }

  void backward(Placement placement, Pace& pace) override {
    reader_.reset();
    const Job<Key> work =
        job(pace, placement.retrograde == Retrograde::host ? Backend::cpu : placement.backend);
    const auto pass = make_streamed(placement, outer_, tables_, context_);
    if (!shares_) return stored_backward(work, *pass);
    shared_backward<Key>(*shares_, *pass,
                         [&] { return make_forward(placement, outer_, context_); });
  }

  void check_values(Pace& pace) override {
    reader_.reset();
    detail::check_values(job(pace, Backend::cpu), *cpu::make_streamed(outer_, tables_, context_));
  }

  std::optional<Bound> find(const Position& position) override {
    if (!reader_ && !shares_)
      reader_.emplace(folder_, outer_.edges(), value_bytes(), context_.memory);
    Array<Key, 1> outer{{key_of<Key>(position, split_.rules, 0, outer_.edges())}};
    const unsigned level = outer_.edges() - count_bits(unmarked(outer[0])) / 2;
    const Link link = Link::to(0, reduce(outer_.view(OnHost{}), outer)[0]);
    const std::optional<Row> row = tables_.row_of(
        key_of<u64>(position, split_.rules, 2 * outer_.edges(), split_.inner_edges()));
    const std::byte* const block =
        shares_ ? shares_->find(level, outer[0]) : reader_->find(level, outer[0]);
    if (!row || block == nullptr) return std::nullopt;
    return value_in(block_, reinterpret_cast<const Unit*>(block), link, *row);
  }

 private:
  [[nodiscard]] u64 value_bytes() const { return block_.block_units() * sizeof(Unit); }

  Job<Key> job(Pace& pace, Backend backend) {
    return {folder_,
            context_,
            pace,
            outer_.levels(),
            value_bytes(),
            true,
            device_share(backend, context_)};
  }

  RunFolder& folder_;
  Context& context_;
  const Split& split_;
  BlockTables tables_;
  Half<Key> outer_;
  BlockView block_;
  std::optional<PieceReader<Key>> reader_;
  std::optional<Shares<Key>> shares_;
};

}  // namespace

std::unique_ptr<StoredMethod> stored_blocks(RunFolder& folder, Context& context) {
  const unsigned edges = std::get<BlocksLayout>(folder.plan().layout).split.outer_edges;
  if (std::max(2 * edges, context.options.key_bits) <= kKeyBits<u64>)
    return std::make_unique<StoredBlocks<u64>>(folder, context);
  return std::make_unique<StoredBlocks<u128>>(folder, context);
}

}  // namespace cycles::detail
