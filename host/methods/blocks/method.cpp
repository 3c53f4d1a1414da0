#include "methods/blocks/method.hpp"

#include "base/hash_bytes.hpp"
#include "methods/blocks/kernels.hpp"
#include "methods/parts/driver.hpp"
#include "runtime/parallel.hpp"

namespace cycles::detail {
namespace {

std::unique_ptr<Gluer> gluer_on(Backend backend, Classes piece, Context& context) {
  if constexpr (cuda::kBuilt) {
    if (backend == Backend::cuda) return cuda::make_gluer(piece, context);
  }
  if (backend == Backend::thrust_host) return thrust_host::make_gluer(piece, context);
  return cpu::make_gluer(std::move(piece), context.memory, &context);
}

/// Copies one side of the table from the rank of that number to all others.
void share_side(Table& table, unsigned side, TileStore& store) {
  const auto share = [&]<class List>(List& list) {
    const u64 size = store.gather(list.size())[side];
    if constexpr (requires { list.resize(size); }) {
      list.resize(size);
    } else {
      list.make_room(store.context.memory, size);
    }
    store.broadcast(side, std::as_writable_bytes(std::span(list)));
  };
  const auto share_all = [&](auto&... lists) { (share(lists), ...); };
  auto& [options, kinds, contacts, exit_starts, exits, level_starts] =
      side == 0 ? table.rows : table.columns;
  share_all(options.starts, options.items, kinds, contacts, exit_starts, exits, level_starts,
            table.roots[side]);
  if (side == 0) table.shared_patterns = static_cast<u32>(store.gather(table.shared_patterns)[0]);
}

}  // namespace

BlocksMethod::BlocksMethod(const TableLayout& layout, Question question, Placement placement,
                           TileStore& store, std::optional<Table> glued)
    : layout_(layout),
      question_(question),
      for_store_(store.keeping.all_values),
      placement_(placement),
      context_(store.context),
      table_(glued ? std::move(*glued) : empty_table(layout.group, question.rules, 1)) {
  table_.rules = question.rules;  // A board with no cell has one table for two rule sets.
  table_.planes = question.cap;
  if (!glued) find_classes(store);
  await_gpu();
}

void BlocksMethod::await_gpu() {
  const Stopwatch watch;
  if (placement_.backend == Backend::cuda) context_.await_gpu();
  times_.start_seconds += watch.seconds();
}

void BlocksMethod::find_classes(TileStore& store) {
  // Two ranks find a half each. A store needs more of the gluing than the table has.
  const bool shares = store.ranks() > 1 && !for_store_;
  std::vector<unsigned> sides{0, 1};
  if (shares) std::erase_if(sides, [&](unsigned side) { return side != store.own_rank(); });

  std::vector<Piece> halves = glue_halves(sides);
  const Stopwatch watch;
  parallel_tasks(halves.size(), [&](u64 i) {
    Piece& half = halves[i];
    lay_out_half(table_, half.side,
                 {std::move(half.classes), half.contacts.as_bits(), half.contacts.open_patterns()},
                 layout_, context_.memory);
  });
  times_.layout_seconds = watch.seconds();
  for (unsigned side = 0; shares && side < 2; ++side) share_side(table_, side, store);
}

std::vector<BlocksMethod::Piece> BlocksMethod::glue_halves(std::span<const unsigned> sides) {
  std::vector<Piece> halves;
  u64 edges = 0;
  for (const unsigned side : sides) {
    halves.push_back(
        {side, {layout_.rules, question_.rules, context_.memory}, empty_piece(context_.memory)});
    steps_[side].clear();
    edges += (side == 0 ? layout_.outer : layout_.inner).size();
  }
  glued_edges_ = 0;
  context_.begin_phase(Phase::forward, static_cast<unsigned>(edges) + 1, 0);
  // Side by side, since the first steps of one half are too small for more than one thread.
  parallel_tasks(halves.size(), [&](u64 i) { glue(halves[i], Backend::cpu); });
  if (glued_edges_ == edges) return halves;
  await_gpu();
  try {
    for (Piece& half : halves) glue(half, gluing_on_);
    table_.glued_on_device = true;
    return halves;
  } catch (const DeviceFull& error) {
    context_.notes.push_back(std::string("the CPU finds the classes instead: ") + error.what());
  }
  halves.clear();
  gluing_on_ = Backend::cpu;
  return glue_halves(sides);
}

void BlocksMethod::glue(Piece& piece, Backend backend) {
  const std::vector<EdgeId>& order = piece.side == 0 ? layout_.outer : layout_.inner;
  // A longer step would still be going on when the GPU is ready.
  const u64 most_options = u64{thread_count()} << 18;
  const auto goes_on = [&](const Outline& outline) {
    return piece.edges < order.size() &&
           (backend == gluing_on_ ||
            (context_.gpu_is_starting() && outline.options < most_options));
  };
  if (!goes_on(piece.classes.outline)) return;
  const std::unique_ptr<Gluer> gluer = gluer_on(backend, std::move(piece.classes), context_);
  for (; goes_on(gluer->outline()); ++piece.edges) {
    if (for_store_) steps_[piece.side].emplace_back(context_.memory, gluer->outline().roots);
    Join join = piece.contacts.add_edge(order[piece.edges]);
    join.merge = layout_.merge;
    gluer->glue(GlueStep(gluer->outline(), std::move(join), for_store_));
    const u32 most = std::max(piece.most_classes, gluer->outline().size());
    context_.poll_alone();
    context_.begin_level(++glued_edges_);
    context_.advance(most - std::exchange(piece.most_classes, most));
  }
  piece.classes = gluer->take();
}

Answer BlocksMethod::solve(TileStore& store) {
  std::vector<TableEntry> wanted;
  std::vector<u64> openings_wanted;
  const std::vector<Marking> markings = openings();
  for (u64 opening = 0; opening < markings.size(); ++opening) {
    const std::optional<TableEntry> entry = entry_of(markings[opening]);
    if (!entry && opening == 0) throw std::logic_error("the start is not in its table");
    if (!entry) continue;
    wanted.push_back(*entry);
    openings_wanted.push_back(opening);
  }
  const Stopwatch watch;
  TablePass pass(table_, wanted, store);
  place(pass);
  times_.schedule_seconds = watch.seconds();
  drive(pass, store);

  Answer found;
  for (u64 i = 0; i < wanted.size(); ++i) {
    const u64 value = store.catalog.sums[table_.rows.levels() + i] - 1;
    if (value > table_.planes) throw std::logic_error("no one band has given an opening's value");
    const Bound bound{static_cast<unsigned>(value), value < table_.planes};
    if (i == 0)
      found.root = bound;
    else
      found.children.emplace_back(layout_.rules.moves[openings_wanted[i] - 1], bound);
  }
  found.run = report_on(store);
  return found;
}

void BlocksMethod::place(TablePass& pass) {
  try {
    pass.fit_to(placement_.backward());
  } catch (const LimitError& error) {
    if (placement_.backward() == Backend::cpu) throw;
    pass.fit_to(Backend::cpu);
    context_.notes.push_back(std::string("the CPU fills the table instead: ") + error.what());
    placement_.retrograde = Retrograde::host;
  }
}

RunReport BlocksMethod::report_on(const TileStore& store) const {
  const Axis& rows = table_.rows;
  RunReport run = times_;
  run.planes = table_.planes;
  run.method = Method::blocks;
  run.backend = table_.glued_on_device ? placement_.backend : placement_.backward();
  run.retrograde = placement_.retrograde;
  run.rules = question_.rules;
  run.key_bits = kKeyBits<u64>;
  run.symmetries = table_.segments;
  run.inner_edges = static_cast<unsigned>(layout_.inner.size());
  run.bands = static_cast<unsigned>(store.catalog.bands.size());
  run.value_bytes = shape_of(table_, {0, table_.orbits()}).bytes();
  run.states = rows.size();
  // Rows are numbered from the end of the game up, and a report's levels from its start down.
  for (unsigned level = rows.levels(); store.keeping.digests && level-- > 0;) {
    run.digests.push_back(
        {rows.level_starts[level + 1] - rows.level_starts[level], store.catalog.sums[level]});
  }
  return run;
}

u64 BlocksMethod::fingerprint() const {
  u64 hash = 0;
  for (const Axis* const axis : {&table_.rows, &table_.columns}) {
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
  return table_.roots[side][entry];
}

std::optional<TableEntry> BlocksMethod::entry_of(const Marking& marking) const {
  const TableEntry entry{{root_of(0, marking)}, root_of(1, marking)};
  if (entry.link.bits == kIllegal || entry.column == kIllegal) return std::nullopt;
  return entry;
}

std::optional<Bound> BlocksMethod::find(const Position& position, StoredTable& stored) const {
  assert(for_store_);
  Marking marking;
  for (Dart dart = 0; dart < layout_.rules.moves.size(); dart += 2) {
    const Dart on_board = position.patterns().dart_of(layout_.rules.moves[dart]);
    const Arrow arrow = position.arrows()[edge_of(on_board)];
    marking.push_back(arrow == arrow_of(on_board)            ? kForward
                      : arrow == arrow_of(reverse(on_board)) ? kBackward
                                                             : kUnmarked);
  }
  const std::optional<TableEntry> entry = entry_of(marking);
  return entry ? std::optional(stored.value(entry->link, entry->column)) : std::nullopt;
}

}  // namespace cycles::detail
