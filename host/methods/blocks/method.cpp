#include "methods/blocks/method.hpp"

#include <numeric>

#include "base/hash_bytes.hpp"
#include "methods/blocks/kernels.hpp"

namespace cycles::detail {
namespace {

std::unique_ptr<Gluer> gluer_on(Backend backend, Context& context) {
  if constexpr (cuda::kBuilt) {
    if (backend == Backend::cuda) return cuda::make_gluer(context);
  }
  if (backend == Backend::thrust_host) return thrust_host::make_gluer(context);
  return cpu::make_gluer(context.memory);
}

}  // namespace

BlocksMethod::BlocksMethod(const TableLayout& layout, Question question, bool for_store,
                           Placement placement, Context& context)
    : layout_(layout),
      question_(question),
      for_store_(for_store),
      placement_(placement),
      context_(context) {
  std::array<GluedHalf, 2> halves;
  const auto begin = [&] {
    glued_edges_ = 0;
    context.begin_phase(Phase::forward, static_cast<unsigned>(layout.rules.edges()) + 1, 0);
  };
  try {
    begin();
    if (placement.backend != Backend::cpu) {
      halves = {glue(0, placement.backend), glue(1, placement.backend)};
      used_device_ = true;
    }
  } catch (const DeviceFull& error) {
    context.notes.push_back(std::string("the CPU finds the classes instead: ") + error.what());
    begin();
  }
  // Side by side, since the first steps of one half are too small for more than one thread.
  if (!used_device_) parallel_tasks(2, [&](u64 side) { halves[side] = glue(side, Backend::cpu); });

  rows_.table = lay_out_table(std::move(halves[0]), std::move(halves[1]), layout.rules,
                              layout.group, question.rules, question.cap, context.memory);
  rows_.last_parents = find_last_parents(rows_.table.rows, context.memory);
  for (const Marking& opening : openings()) {
    const RowLink link{root_of(0, opening)};
    if (link.bits != kIllegal) rows_.last_parents[link.row()] = kNever;
  }
}

GluedHalf BlocksMethod::glue(std::size_t side, Backend backend) {
  const std::unique_ptr<Gluer> gluer = gluer_on(backend, context_);
  Contacts contacts(layout_.rules, question_.rules, context_.memory);
  steps_[side].clear();
  u32 most_classes = 0;
  for (const EdgeId edge : side == 0 ? layout_.outer : layout_.inner) {
    if (for_store_) steps_[side].emplace_back(context_.memory, gluer->outline().roots);
    Join join = contacts.add_edge(edge);
    join.merge = layout_.merge;
    gluer->glue(GlueStep(gluer->outline(), std::move(join), for_store_));
    const u32 before = std::exchange(most_classes, std::max(most_classes, gluer->outline().size()));
    context_.begin_level(++glued_edges_);
    context_.advance(most_classes - before);
  }
  return {gluer->take(), contacts.as_bits(), contacts.open_patterns()};
}

Shape BlocksMethod::shape() const {
  return {rows_.table.rows.levels(), sizeof(u32), rows_.shape().bytes()};
}

void BlocksMethod::seed(Frontier<u64>& frontier) {
  const std::vector<u32>& starts = rows_.table.rows.level_starts;
  for (std::size_t i = 1; i < starts.size(); ++i) {
    HostArray<u64> keys(context_.memory, starts[i] - starts[i - 1]);
    std::iota(keys.begin(), keys.end(), rows_.key_of(starts[i] - 1));
    frontier.add(static_cast<unsigned>(starts.size() - 1 - i), std::move(keys));
  }
}

std::unique_ptr<BackwardPass<u64>> BlocksMethod::backward(LevelStore<u64>& store) {
  std::vector<Backend> backends{placement_.backward()};
  if (backends[0] != Backend::cpu) backends.push_back(Backend::cpu);
  std::optional<LimitError> on_device;
  std::optional<LimitError> last;
  for (const bool hold : {true, false}) {
    for (const Backend backend : backends) {
      try {
        std::unique_ptr<BackwardPass<u64>> pass = make_row_pass(rows_, store, backend, hold);
        if (!pass) break;
        if (backend != backends[0]) {
          context_.notes.push_back(std::string("the CPU fills the table instead: ") +
                                   on_device->what());
          placement_.retrograde = Retrograde::host;
        }
        used_device_ = used_device_ || backend != Backend::cpu;
        return pass;
      } catch (const LimitError& error) {
        (backend == Backend::cpu ? last : on_device) = error;
      }
    }
  }
  throw LimitError(last.value());
}

PieceId BlocksMethod::last_reader(LevelStore<u64>& store, PieceRange piece) {
  const Piece& listed = store.pieces(piece)[0];
  const u32 parent = std::ranges::max(
      std::span(&rows_.last_parents[rows_.row_of(resized<u64>(listed.last))], listed.states));
  if (parent >= rows_.table.rows.size()) return 0;
  return store.index().piece_of(rows_.level_of(rows_.key_of(parent)), rows_.key_of(parent));
}

u64 BlocksMethod::fingerprint() const {
  u64 hash = 0;
  for (const Axis* const axis : {&rows_.table.rows, &rows_.table.columns}) {
    for (const HostArray<u32>* const list :
         {&axis->options.starts, &axis->options.items, &axis->kinds}) {
      hash = hash_bytes(std::as_bytes(std::span(*list)), hash);
    }
  }
  return hash;
}

std::vector<BlocksMethod::Marking> BlocksMethod::openings() const {
  std::vector<Marking> markings(1 + layout_.rules.moves.size(),
                                Marking(layout_.rules.edges(), kUnmarked));
  for (Dart dart = 0; dart + 1 < markings.size(); ++dart) {
    markings[1 + dart][edge_of(dart)] = dart % 2 == 0 ? kForward : kBackward;
  }
  return markings;
}

u32 BlocksMethod::root_of(std::size_t side, const Marking& marking) const {
  const std::vector<EdgeId>& order = side == 0 ? layout_.outer : layout_.inner;
  u32 entry = 0;
  for (u32 i = 0; i < order.size(); ++i) {
    const EdgeState state = marking[order[i]];
    if (for_store_) {
      if (steps_[side][i][entry] == kIllegal) return kIllegal;
      entry = Pair{steps_[side][i][entry], state}.entry();
    } else if (state != kUnmarked) {
      assert(entry == 0);
      entry = 1 + 2 * i + state;
    }
  }
  return rows_.table.roots[side][entry];
}

std::optional<Bound> BlocksMethod::value(const Marking& marking, const Lookup<u64>& lookup) const {
  const RowLink link{root_of(0, marking)};
  const u32 column = root_of(1, marking);
  if (link.bits == kIllegal || column == kIllegal) return std::nullopt;
  const u64 key = rows_.key_of(link.row());
  const u32 segments = rows_.table.segments;
  return rows_.shape().value(lookup(rows_.level_of(key), key), link.element(), column % segments,
                             column / segments);
}

void BlocksMethod::answer(const Lookup<u64>& lookup, Answer& found) const {
  const std::vector<Marking> markings = openings();
  found.root = value(markings[0], lookup).value();
  for (Dart dart = 0; dart + 1 < markings.size(); ++dart) {
    const std::optional<Bound> bound = value(markings[1 + dart], lookup);
    if (bound) found.children.emplace_back(layout_.rules.moves[dart], *bound);
  }
  found.run.method = Method::blocks;
  found.run.backend = used_device_ ? placement_.backend : Backend::cpu;
  found.run.retrograde = placement_.retrograde;
  found.run.symmetries = rows_.table.segments;
  found.run.inner_edges = static_cast<unsigned>(layout_.inner.size());
}

std::optional<Bound> BlocksMethod::find(const Position& position, const Lookup<u64>& lookup) const {
  assert(for_store_);
  Marking marking;
  for (Dart dart = 0; dart < layout_.rules.moves.size(); dart += 2) {
    const Dart on_board = position.patterns().dart_of(layout_.rules.moves[dart]);
    const Arrow arrow = position.arrows()[edge_of(on_board)];
    marking.push_back(arrow == arrow_of(on_board)            ? kForward
                      : arrow == arrow_of(reverse(on_board)) ? kBackward
                                                             : kUnmarked);
  }
  return value(marking, lookup);
}

}  // namespace cycles::detail
