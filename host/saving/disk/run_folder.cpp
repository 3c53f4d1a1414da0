#include "saving/disk/run_folder.hpp"

#include <fcntl.h>

#include <charconv>

#include "base/hash.hpp"

namespace cycles::detail {

namespace {

template <class Visit>
void for_each_piece(Catalog& catalog, Visit visit) {
  for (Pieces& level : catalog.levels) std::ranges::for_each(level, visit);
  for (std::vector<Pieces>& runs : catalog.pending) {
    for (Pieces& run : runs) std::ranges::for_each(run, visit);
  }
}

constexpr std::string_view kMagic = "cycles-workdir ";

std::string header_of(std::string_view body) {
  return fmt::format("{}{} {:016x}\n", kMagic, kFormatVersion,
                     hash_bytes(std::as_bytes(std::span(body)), kFormatVersion));
}

}  // namespace

RunFolder::RunFolder(fs::path path) : packs(path), path_(std::move(path)) {
  announce_input(path_);
  const std::optional<Json> first = read_record(path_ / "plan");
  const std::optional<Json> saved = read_record(path_ / "state");
  lacks_plan_file_ = !first;
  lost_record_ = (!first && fs::exists(path_ / "plan")) || (!saved && fs::exists(path_ / "state"));
  if (!first && !saved && lost_record_) {
    throw LostRecords(printable(path_.string()) +
                      ": its records are damaged, so it cannot be used; delete it to start again");
  }
  if (first) plan = *first;
  if (!saved) return;
  plan = saved->at("plan");
  answer = saved->at("answer");
  catalog = catalog_from(*saved);
  saved_packs_ = named_packs();
}

RunFolder::RunFolder(fs::path path, Catalog saved)
    : catalog(std::move(saved)), packs(path), keeps_records(false), path_(std::move(path)) {
  saved_packs_ = named_packs();
  saved_packs_.merge(packs.numbers());  // Rank 0 may be keeping those of an earlier plan.
  packs.reserve(saved_packs_);
}

std::set<u32> RunFolder::named_packs() {
  std::set<u32> named;
  for_each_piece(catalog, [&](const Piece& piece) {
    named.insert(piece.keys.pack);
    if (piece.values) named.insert(piece.values->pack);
  });
  for (const auto& [tile, extent] : catalog.tiles) named.insert(extent.pack);
  return named;
}

void RunFolder::abandon() {
  if (!keeps_records) return;
  packs.find_others();
  packs.delete_all_but(saved_packs_);
}

void RunFolder::return_to_last_save() {
  abandon();
  const std::optional<Json> saved = keeps_records ? read_record(path_ / "state") : std::nullopt;
  catalog = saved && saved->at("plan").at("layout") == plan.at("layout") ? catalog_from(*saved)
                                                                         : Catalog{};
}

void RunFolder::start(Json new_plan) {
  const bool was_planned = !std::exchange(plan, std::move(new_plan)).is_null();
  answer = nullptr;
  catalog = {};
  lacks_plan_file_ = true;
  if (was_planned || !keeps_records) return;
  fs::create_directory(path_);
  sync_folder(path_.parent_path());
  save();
}

void RunFolder::save() {
  if (!keeps_records) {
    saved_packs_ = named_packs();
    return;
  }
  packs.find_others();
  peak_bytes_ = std::max(peak_bytes_, packs.bytes_held());
  packs.seal();
  Json json{{"answer", answer}};
  json.update(catalog_json(catalog));
  json["plan"] = plan;
  if (lacks_plan_file_) write_record(path_ / "plan", plan);
  lacks_plan_file_ = false;
  // If this fails half way, either state may be the one on disk.
  saved_packs_.merge(named_packs());
  write_record(path_ / "state", json);
  saved_packs_ = named_packs();
  packs.delete_all_but(saved_packs_);
}

bool RunFolder::tidy() {
  constexpr u64 kNotWorthASave = u64{1} << 28;
  if (!keeps_records && !packs.is_shared()) return false;
  peak_bytes_ = std::max(peak_bytes_, packs.bytes_held());
  std::set<u32> kept = named_packs();
  const u64 live = packs.bytes_in(kept);
  kept.insert(saved_packs_.begin(), saved_packs_.end());
  packs.delete_all_but(kept);
  return packs.bytes_held() - live > live / 2 + kNotWorthASave;
}

u64 RunFolder::drop_damaged() {
  u64 lost_keys = 0;
  u64 lost_values = 0;
  for_each_piece(catalog, [&](Piece& piece) {
    if (!packs.is_intact(piece.keys)) ++lost_keys;
    if (!piece.values || packs.is_intact(*piece.values)) return;
    piece.values.reset();
    piece.was_valued = false;
    ++lost_values;
  });
  // A tile comes from rows that are long gone, so its table starts again, as after a loss of keys.
  for (const auto& [tile, extent] : catalog.tiles) lost_keys += packs.is_intact(extent) ? 0 : 1;
  if (lost_keys > 0) catalog = {};
  if (lost_keys + lost_values > 0) answer = nullptr;
  return lost_keys + lost_values;
}

void write_record(const fs::path& path, const Json& json) {
  const std::string body = json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
  const std::string text = header_of(body) + body;
  replace_file(path, std::as_bytes(std::span(text)));
}

std::optional<Json> read_record(const fs::path& path) {
  if (!fs::exists(path)) return std::nullopt;
  std::string text(fs::file_size(path), '\0');
  if (!File(path, O_RDONLY).read(0, std::as_writable_bytes(std::span(text))) ||
      !text.starts_with(kMagic))
    return std::nullopt;
  unsigned format = 0;
  std::from_chars(text.data() + kMagic.size(), text.data() + text.size(), format);
  if (format > kFormatVersion) {
    throw InputError(fmt::format(
        "{}: this is format {}, and cycles {} reads formats up to {}; use a newer cycles",
        printable(path.string()), format, version(), kFormatVersion));
  }
  const std::string_view body = std::string_view(text).substr(text.find('\n') + 1);
  if (!text.starts_with(header_of(body))) return std::nullopt;
  return Json::parse(body);
}

}  // namespace cycles::detail
