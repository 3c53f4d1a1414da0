#include <fmt/format.h>

#include "base/random.hpp"
#include "base/text.hpp"
#include "cycles/notation.hpp"
#include "cycles/store.hpp"
#include "runtime/parallel.hpp"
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

void check_position(KeptValues& store, const Position& position) {
  const unsigned cap = store.plan->has_cap ? store.plan->question.cap : 256;
  const Bound stored = store.bound(position, cap);
  const Bound expected = store.from_moves(position, cap);
  if (stored.value == expected.value) return;
  throw std::runtime_error(fmt::format(
      "after the moves \"{}\" the store has the value {}, but the moves from there give {}",
      format_moves(position.board(), position.played()), stored.value, expected.value));
}

/// Every position of random plays, by the rules as Position has them and not as the solver does.
void check_samples(KeptValues& store, unsigned samples, StoreCheck& check) {
  Random random;
  const bool no_death = store.plan->question.rules == Rules::no_death;
  for (Position at = store.start; check.positions < samples; ++check.positions) {
    check_position(store, at);
    std::vector<Position> next;
    for (const Move move : at.legal_moves()) next.push_back(at.after(move));
    std::erase_if(next, [&](const Position& child) {
      return child.finished() || (no_death && child.can_complete_cell());
    });
    at = next.empty() ? store.start : next[random.below(next.size())];
  }
}

/// All that can be checked of a store whose values are no longer read: its answer.
void check_answer(const Store& store, Options options, StoreCheck& check) {
  const Position& start = store.saved.start;
  const Answer stored = answer_from_json(store.folder.answer, start.board());
  options.rules = store.saved.question.rules;
  Solution fresh(options);
  const auto require = [&](const Position& position, Bound bound) {
    if (position.finished() || (options.rules == Rules::no_death && position.can_complete_cell()))
      return;
    const unsigned value =
        store.saved.question.cap == 1 ? fresh.mover_wins(position) : fresh.nimber(position).value();
    if (bound.exact ? value != bound.value : value < bound.value)
      throw std::runtime_error("the store's answer differs from that of a fresh solve");
    ++check.positions;
  };
  require(start, stored.root);
  for (const auto& [move, bound] : stored.children) {
    if (std::ranges::count(start.legal_moves(), move) > 0) require(start.after(move), bound);
  }
}

}  // namespace

StoreCheck verify_store(const std::string& path, bool full, unsigned samples,
                        const Options& options) {
  check_records(fs::path(path) / kStoreRun);
  Context context(options);
  StoreCheck check;
  with_threads(context.options.threads, [&] {
    Store store(path, context);
    check_frames(store.folder, check);
    check.is_outdated = !store.values;
    if (check.is_outdated) return check_answer(store, options, check);
    check_samples(*store.values, samples, check);
    if (!full) return;
    std::string scratch = fs::temp_directory_path() / "cycles-XXXXXX";
    if (mkdtemp(scratch.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), scratch);
    const std::unique_ptr<const char, void (*)(const char*)> removal(scratch.data(), [](auto made) {
      std::error_code ignored;
      fs::remove_all(made, ignored);
    });
    RunFolder folder(scratch);
    FolderStorage storage(folder);
    store.values->run->check_values(storage);
    check.full = true;
  });
  return check;
}

}  // namespace cycles
