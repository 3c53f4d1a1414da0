#include "methods/blocks/run.hpp"

#include "runtime/parallel.hpp"

namespace cycles::detail {
namespace {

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

BlocksRun::BlocksRun(const TableLayout& layout, Question question, Retention retention,
                     const RunSetting& setting)
    : layout_(layout),
      rules_(question.rules),
      for_store_(retention.all_values),
      placement_(setting.placement),
      context_(setting.context),
      leftover_(setting.leftover),
      store_(setting.storage != nullptr ? setting.storage->tile_store(retention, context_)
                                        : std::make_unique<TileStore>(retention, context_)),
      table_(empty_table(layout.group, question.rules, 1)) {
  auto* const last = leftover_ != nullptr ? static_cast<GluedTable*>(leftover_->get()) : nullptr;
  const bool is_glued = last != nullptr && last->layout == layout;
  if (is_glued) table_ = std::move(last->table);
  if (last != nullptr) leftover_->reset();
  table_.rules = question.rules;  // A board with no cell has one table for two rule sets.
  table_.planes = question.cap;
  if (!is_glued) find_classes();
  await_gpu();
  if (!store_->can_save()) return;
  Catalog& catalog = store_->catalog;
  if (catalog.is_empty())
    catalog.fingerprint = fingerprint();
  else if (catalog.fingerprint != fingerprint())
    throw std::logic_error("the saved rows are not those that the plan gives now");
}

Answer BlocksRun::finish() {
  times_.forward_seconds = watch_.lap();
  Answer answer = fill(*store_);
  answer.run.backward_seconds = watch_.lap();
  if (leftover_ != nullptr) *leftover_ = std::make_unique<GluedTable>(layout_, std::move(table_));
  return answer;
}

/// A store has no halos left, so the table is filled afresh, and compared by its digests.
void BlocksRun::check_values(Storage& scratch) {
  const std::vector<u64> stored = stored_.digests();
  const auto fresh = scratch.tile_store({store_->retention.piece_states, false, true}, context_);
  fill(*fresh);
  const auto wrong = std::ranges::mismatch(stored, fresh->catalog.sums).in1;
  if (wrong == stored.end()) return;
  throw std::runtime_error("a value on level " + std::to_string(stored.end() - wrong - 1) +
                           " does not follow from its moves");
}

void BlocksRun::await_gpu() {
  const Stopwatch watch;
  if (placement_.backend == Backend::cuda) context_.await_gpu();
  times_.start_seconds += watch.seconds();
}

void BlocksRun::find_classes() {
  TileStore& store = *store_;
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

std::vector<BlocksRun::Piece> BlocksRun::glue_halves(std::span<const unsigned> sides) {
  std::vector<Piece> halves;
  u64 edges = 0;
  for (const unsigned side : sides) {
    halves.push_back(
        {side, {layout_.rules, rules_, context_.memory}, empty_piece(context_.memory)});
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

void BlocksRun::glue(Piece& piece, Backend backend) {
  const std::vector<EdgeId>& order = piece.side == 0 ? layout_.outer : layout_.inner;
  // A longer step would still be going on when the GPU is ready.
  const u64 most_options = u64{thread_count()} << 18;
  const auto goes_on = [&](const Outline& outline) {
    return piece.edges < order.size() &&
           (backend == gluing_on_ ||
            (context_.gpu_is_starting() && outline.options < most_options));
  };
  if (!goes_on(piece.classes.outline)) return;
  const std::unique_ptr<Gluer> gluer =
      CYCLES_ON(backend, make_gluer(std::move(piece.classes), context_));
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

Answer BlocksRun::fill(TileStore& store) {
  std::vector<TableEntry> wanted;
  std::vector<u64> openings_wanted;
  // Opening 0 is the start, and opening 1 + d is the start after the dart d.
  for (Dart opening = 0; opening <= layout_.rules.moves.size(); ++opening) {
    std::vector<Arrow> marking(layout_.rules.edges());
    if (opening > 0) marking[edge_of(opening - 1)] = arrow_of(opening - 1);
    const std::optional<TableEntry> entry = entry_of(marking);
    if (!entry && opening == 0) throw std::logic_error("the start is not in its table");
    if (!entry) continue;
    wanted.push_back(*entry);
    openings_wanted.push_back(opening);
  }
  const Stopwatch watch;
  TablePass pass(table_, wanted, store);
  place(pass);
  times_.schedule_seconds = watch.seconds();
  pass.run();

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

void BlocksRun::place(TablePass& pass) {
  try {
    pass.fit_to(placement_.backward());
  } catch (const LimitError& error) {
    if (placement_.backward() == Backend::cpu) throw;
    pass.fit_to(Backend::cpu);
    context_.notes.push_back(std::string("the CPU fills the table instead: ") + error.what());
    placement_.retrograde = Retrograde::host;
  }
}

RunReport BlocksRun::report_on(const TileStore& store) const {
  const Axis& rows = table_.rows;
  RunReport run = times_;
  run.planes = table_.planes;
  run.backend = table_.glued_on_device ? placement_.backend : placement_.backward();
  run.retrograde = placement_.retrograde;
  run.key_bits = kKeyBits<u64>;
  run.bands = static_cast<unsigned>(store.catalog.bands.size());
  run.value_bytes = shape_of(table_, {0, table_.orbits()}).bytes();
  run.states = rows.size();
  // Rows are numbered from the end of the game up, and a report's levels from its start down.
  for (unsigned level = rows.levels(); store.retention.digests && level-- > 0;) {
    run.digests.push_back(
        {rows.level_starts[level + 1] - rows.level_starts[level], store.catalog.sums[level]});
  }
  return run;
}

u64 BlocksRun::fingerprint() const {
  u64 hash = 0;
  for (const Axis* const axis : {&table_.rows, &table_.columns}) {
    for (const HostArray<u32>* const list :
         {&axis->options.starts, &axis->options.items, &axis->kinds}) {
      hash = hash_bytes(std::as_bytes(std::span(*list)), hash);
    }
  }
  return hash;
}

u32 BlocksRun::root_of(std::size_t side, std::span<const Arrow> marking) const {
  const std::vector<EdgeId>& order = side == 0 ? layout_.outer : layout_.inner;
  u32 entry = 0;
  for (u32 i = 0; i < order.size(); ++i) {
    const Arrow arrow = marking[order[i]];
    const EdgeState state = arrow == Arrow::none      ? kUnmarked
                            : arrow == Arrow::forward ? kForward
                                                      : kBackward;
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

std::optional<TableEntry> BlocksRun::entry_of(std::span<const Arrow> marking) const {
  const TableEntry entry{{root_of(0, marking)}, root_of(1, marking)};
  if (entry.link.bits == kIllegal || entry.column == kIllegal) return std::nullopt;
  return entry;
}

std::optional<Bound> BlocksRun::find(std::span<const Arrow> marking) {
  assert(for_store_);
  const std::optional<TableEntry> entry = entry_of(marking);
  return entry ? std::optional(stored_.value(entry->link, entry->column)) : std::nullopt;
}

}  // namespace cycles::detail
