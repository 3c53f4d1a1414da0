#include <fmt/format.h>

#include "base/random.hpp"
#include "base/text.hpp"
#include "cycles/notation.hpp"
#include "cycles/store.hpp"
#include "runtime/parallel.hpp"
#include "saving/store.hpp"
#include "saving/workdir.hpp"

namespace cycles {
namespace {

using namespace detail;

/// To a solve, damaged records are bad input. Here they are what is looked for.
void check_records(const fs::path& folder) {
  try {
    if (!RunFolder(folder).lost_a_record()) return;
  } catch (const LostRecords& lost) {
    throw Damaged(lost.what());
  }
  throw Damaged(printable(folder.string()) +
                ": its plan or its state is damaged; the solve that made the store mends it");
}

void check_frames(RunFolder& folder, StoreCheck& check) {
  for (const Pieces& level : folder.catalog.levels) {
    parallel_tasks(level.size(), [&](u64 i) {
      folder.packs.check(level[i].keys);
      folder.packs.check(level[i].values.value());
    });
    check.pieces += level.size();
  }
  for (const auto& [tile, extent] : folder.catalog.tiles) folder.packs.check(extent);
  check.pieces += folder.catalog.tiles.size();
  check.states = folder.answer.at("states");
}

void check_position(Store& store, const Position& position) {
  const bool by_parts = std::holds_alternative<PartsLayout>(store.plan().layout);
  const unsigned cap = by_parts ? 256 : store.plan().question.cap;
  const Bound stored = store.bound(position, cap);
  const Bound expected = store.from_moves(position, cap);
  if (stored.value == expected.value) return;
  throw std::runtime_error(fmt::format(
      "after the moves \"{}\" the store has the value {}, but the moves from there give {}",
      format_moves(position.board(), position.played()), stored.value, expected.value));
}

/// Every position of random plays, by the rules as Position has them and not as the solver does.
void check_samples(Store& store, unsigned samples, StoreCheck& check) {
  Random random;
  const bool no_death = store.plan().question.rules == Rules::no_death;
  for (Position at = store.plan().start; check.positions < samples; ++check.positions) {
    check_position(store, at);
    std::vector<Position> next;
    for (const Move move : at.legal_moves()) next.push_back(at.after(move));
    std::erase_if(next, [&](const Position& child) {
      return child.finished() || (no_death && child.can_complete_cell());
    });
    at = next.empty() ? store.plan().start : next[random.below(next.size())];
  }
}

}  // namespace

StoreCheck verify_store(const std::string& path, bool full, unsigned samples,
                        const Options& options) {
  check_records(fs::path(path) / kStoreRun);
  Context context(options);
  Store store(path, context);
  StoreCheck check;
  with_threads(context.options.threads, [&] {
    check_frames(store.folder(), check);
    check_samples(store, samples, check);
    if (full) store.check_values();
  });
  check.full = full;
  return check;
}

}  // namespace cycles
