#include "saving/disk/run_folder.hpp"

namespace cycles::detail {
namespace {

u512 key_from(const Json& digits) {
  const auto& text = digits.get_ref<const std::string&>();
  return from_words<u512>([&](unsigned i) -> u64 {
    if (std::size_t{16} * i >= text.size()) return 0;
    const std::size_t end = text.size() - std::size_t{16} * i;
    const std::size_t size = std::min<std::size_t>(16, end);
    return std::stoull(text.substr(end - size, size), nullptr, 16);
  });
}

}  // namespace

// These types are written as lists of their members.

static void to_json(Json& json, const Extent& extent) {
  json = {extent.pack, extent.offset, extent.bytes, hex(extent.checksum)};
}
static void from_json(const Json& json, Extent& extent) {
  extent = {json.at(0), json.at(1), json.at(2), word_from(json.at(3))};
}

static void to_json(Json& json, const Piece& piece) {
  json = Json::array({hex(piece.first), hex(piece.last), piece.states, piece.keys, piece.values,
                      piece.was_valued ? Json(hex(piece.digest)) : Json()});
}
static void from_json(const Json& json, Piece& piece) {
  piece = {key_from(json.at(0)), key_from(json.at(1)), json.at(2), json.at(3).get<Extent>(),
           json.at(4).get<std::optional<Extent>>()};
  piece.was_valued = !json.at(5).is_null();
  if (piece.was_valued) piece.digest = word_from(json.at(5));
}

static void to_json(Json& json, Interval interval) { json = {interval.first, interval.end}; }
static void from_json(const Json& json, Interval& interval) { interval = {json.at(0), json.at(1)}; }

static void to_json(Json& json, const Band& band) { json = {band.columns, band.rows_done}; }
static void from_json(const Json& json, Band& band) { band = {json.at(0), json.at(1)}; }

std::string hex(const u512& key) {
  std::string digits;
  for (unsigned i = kKeyWords<u512>; i-- > 0;) digits += fmt::format("{:016x}", key.words[i]);
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

u64 word_from(const Json& digits) { return key_from(digits).words[0]; }

Json catalog_json(const Catalog& catalog) {
  Json json = CYCLES_FIELDS(catalog, expanded, levels, pending);
  if (catalog.bands.empty()) return json;
  Json& table = json["table"] = {{"fingerprint", hex(catalog.fingerprint)},
                                 {"bands", catalog.bands},
                                 {"sums", Json::array()},
                                 {"tiles", Json::array()}};
  for (const u64 sum : catalog.sums) table["sums"].push_back(hex(sum));
  for (const auto& [tile, extent] : catalog.tiles)
    table["tiles"].push_back(Json::array({tile.rows, tile.from, tile.to, extent}));
  return json;
}

Catalog catalog_from(const Json& json) {
  Catalog catalog;
  json.at("expanded").get_to(catalog.expanded);
  json.at("levels").get_to(catalog.levels);
  json.at("pending").get_to(catalog.pending);
  if (!json.contains("table")) return catalog;
  const Json& table = json["table"];
  catalog.fingerprint = word_from(table.at("fingerprint"));
  table.at("bands").get_to(catalog.bands);
  for (const Json& sum : table.at("sums")) catalog.sums.push_back(word_from(sum));
  for (const Json& tile : table.at("tiles"))
    tile.at(3).get_to(catalog.tiles[{tile.at(0), tile.at(1), tile.at(2)}]);
  return catalog;
}

}  // namespace cycles::detail
