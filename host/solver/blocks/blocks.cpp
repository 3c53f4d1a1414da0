#include "solver/blocks/blocks.hpp"

#include "base/stopwatch.hpp"
#include "solver/chunks.hpp"
#include "solver/cpu/links.hpp"
#include "solver/digest.hpp"

namespace cycles::detail {
namespace {

/// One state's block, copied out of its level.
class Block {
 public:
  Block(const BlockView& view, const LevelValues<Unit>& level, Link link)
      : view_(view), link_(link), units_(view.block_units()) {
    level.read(link.index(), units_);
  }

  [[nodiscard]] Bound value(Row row) const { return value_in(view_, units_.data(), link_, row); }

 private:
  const BlockView& view_;
  Link link_;
  std::vector<Unit> units_;
};

/// The most chunks that the backward pass holds at once on the host.
template <class Key>
u64 chunks_needed(const Levels<Key>& levels) {
  u64 most = 0;
  for (std::size_t level = 0; level + 1 < levels.size(); ++level) {
    const HostArray<Key>& states = levels[level];
    const u64 chunks = divide_up(states.size(), kChunkStates);
    for (u64 chunk = 0; chunk < chunks; ++chunk) {
      const u64 below = first_chunk_above<Key>(levels[level + 1], states[chunk * kChunkStates]);
      most = std::max(most, chunks - chunk + below);
    }
  }
  return most;
}

template <class Key>
class BlocksRun {
 public:
  BlocksRun(const BlocksPlan& plan, Placement placement, Context& context)
      : plan_(plan),
        placement_(placement),
        context_(context),
        outer_(plan.split, Side::outer, plan.rules),
        block_(plan.tables.view(OnHost{})) {}

  Answer run() {
    RunReport& run = answer_.run;
    run.method = Method::blocks;
    run.key_bits = kKeyBits<Key>;
    run.symmetries = block_.segments;
    run.inner_edges = plan_.split.inner_edges();
    run.value_bytes = block_.block_units() * sizeof(Unit);

    Stopwatch watch;
    context_.begin_phase(Phase::forward, outer_.levels(),
                         static_cast<u64>(std::min(plan_.cost.states, 1e18)));
    Levels<Key> levels = find_levels(outer_, *make_forward(placement_, outer_, context_), context_);
    for (const HostArray<Key>& level : levels) run.states += level.size();
    run.forward_seconds = watch.lap();

    if (placement_.retrograde == Retrograde::host) {
      context_.memory.require(chunks_needed(levels) * kChunkStates * run.value_bytes);
    }
    context_.begin_phase(Phase::backward, outer_.levels(), run.states);
    backward(levels);
    run.backward_seconds = watch.lap();
    return std::move(answer_);
  }

 private:
  void backward(Levels<Key>& levels) {
    const auto pass = make_backward(placement_, outer_, plan_.tables, context_);
    if (context_.options.digests) answer_.run.digests.resize(levels.size());
    levels.emplace_back();
    for (unsigned level = outer_.levels(); level-- > 0;) {
      context_.begin_level(level);
      const LevelValues<Unit>& values = pass->evaluate(level, levels[level], levels[level + 1]);
      levels.pop_back();
      if (context_.options.digests) {
        answer_.run.digests[level] = digest_level<Key>(levels[level], values, block_.block_units());
      }
      if (level == 1) read_outer_moves(levels[1], values);
      if (level == 0) read_root(values);
    }
  }

  void read_outer_moves(std::span<const Key> states, const LevelValues<Unit>& values) {
    const HalfView<Key> half = outer_.view(OnHost{});
    const Key root = outer_.root();
    cpu::Links<Key> links(context_.memory);
    links.find(half, std::span(&root, 1), outer_.max_children(0), states);
    Key darts = legal_darts(half, Array<Key, 1>{{root}})[0];
    for (const Link link : links.of(0)) {
      answer_.children.emplace_back(plan_.split.rules.moves[lowest_index(darts)],
                                    Block(block_, values, link).value(plan_.tables.root_row()));
      darts = without_lowest(darts);
    }
  }

  void read_root(const LevelValues<Unit>& values) {
    const Block block(block_, values, Link::to(0, 0));
    answer_.root = block.value(plan_.tables.root_row());
    Dart dart = 2 * plan_.split.outer_edges;
    for (const std::optional<Row> row : plan_.tables.rows_after()) {
      if (row) answer_.children.emplace_back(plan_.split.rules.moves[dart], block.value(*row));
      ++dart;
    }
  }

  const BlocksPlan& plan_;
  Placement placement_;
  Context& context_;
  Half<Key> outer_;
  BlockView block_;
  Answer answer_;
};

}  // namespace

Bound value_in(const BlockView& view, const Unit* block, Link link, Row row) {
  const u32 unit = row / kUnitRows;
  const u32 linked = view.linked_segment(link, unit / view.segment_units) * view.segment_units +
                     unit % view.segment_units;
  for (u32 plane = 0; plane < view.planes; ++plane) {
    const Unit bits = block[plane * view.plane_units() + linked];
    if (((row % kUnitRows < 64 ? bits.low : bits.high) >> (row % 64)) % 2 == 1)
      return {plane, true};
  }
  return {view.planes, false};
}

Answer run_blocks(const BlocksPlan& plan, Placement placement, Context& context) {
  if (std::max(2 * plan.split.outer_edges, context.options.key_bits) <= kKeyBits<u64>) {
    return BlocksRun<u64>(plan, placement, context).run();
  }
  return BlocksRun<u128>(plan, placement, context).run();
}

}  // namespace cycles::detail
