#include "store/run_folder.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "cycles/errors.hpp"
#include "store/format.hpp"
#include "store/record.hpp"

namespace cycles::detail {

RunFolder::RunFolder(fs::path path) : packs(path), path_(std::move(path)) {
  const std::optional<Json> plan = read_record(path_ / "plan");
  const std::optional<Json> saved = read_record(path_ / "state");
  lacks_plan_file_ = !plan;
  lost_record_ = (!plan && fs::exists(path_ / "plan")) || (!saved && fs::exists(path_ / "state"));
  try {
    if (!plan && !saved && lost_record_)
      throw InputError("its records are damaged, so it cannot be used; delete it to start again");
    if (plan || saved) plan_ = plan_from_json(saved ? saved->at("plan") : *plan);
    if (saved) state = state_from_json(*saved, plan_->root.board());
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", printable(path_.string()), error.what()));
  }
  saved_packs_ = state.catalog.packs();
}

RunFolder::RunFolder(fs::path path, SavedPlan plan, SavedState saved)
    : state(std::move(saved)),
      packs(path),
      path_(std::move(path)),
      plan_(std::move(plan)),
      keeps_records_(false) {
  packs.reserve(state.catalog.packs());
}

void RunFolder::abandon() {
  if (!keeps_records_) return;
  packs.find_others();
  packs.delete_all_but(saved_packs_);
}

void RunFolder::start(const SavedPlan& plan) {
  // Going on from the record, as a resumed run must, puts every run through the same code.
  plan_ = plan_from_json(plan_json(plan));
  fs::create_directory(path_);
  sync_folder(path_.parent_path());
  save();
}

void RunFolder::save() {
  if (!keeps_records_) return;
  packs.find_others();
  peak_bytes_ = std::max(peak_bytes_, packs.bytes_held());
  packs.seal();
  Json json = state_json(state, plan_->root.board());
  json["plan"] = plan_json(*plan_);
  if (lacks_plan_file_) write_record(path_ / "plan", json["plan"]);
  lacks_plan_file_ = false;
  // If this fails half way, either state may be the one on disk.
  saved_packs_.merge(state.catalog.packs());
  write_record(path_ / "state", json);
  saved_packs_ = state.catalog.packs();
  packs.delete_all_but(saved_packs_);
}

bool RunFolder::tidy() {
  constexpr u64 kNotWorthASave = u64{1} << 28;
  if (!keeps_records_) return false;
  peak_bytes_ = std::max(peak_bytes_, packs.bytes_held());
  std::set<u32> kept = state.catalog.packs();
  const u64 live = packs.bytes_in(kept);
  kept.insert(saved_packs_.begin(), saved_packs_.end());
  packs.delete_all_but(kept);
  return packs.bytes_held() - live > live / 2 + kNotWorthASave;
}

u64 RunFolder::drop_damaged() {
  Catalog& catalog = state.catalog;
  u64 lost_keys = 0;
  u64 lost_values = 0;
  const auto check = [&](Pieces& pieces) {
    for (Piece& piece : pieces) {
      if (!packs.is_intact(piece.keys)) ++lost_keys;
      if (!piece.values || packs.is_intact(*piece.values)) continue;
      piece.values.reset();
      piece.was_valued = false;
      ++lost_values;
    }
  };
  for (Pieces& level : catalog.levels) check(level);
  for (std::vector<Pieces>& runs : catalog.pending) {
    for (Pieces& run : runs) check(run);
  }
  if (lost_keys > 0) catalog = {};
  if (lost_keys + lost_values > 0) state.answer.reset();
  return lost_keys + lost_values;
}

}  // namespace cycles::detail
