#include "saving/disk/run_folder.hpp"

#include <fmt/format.h>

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

Json extent_json(const Extent& extent) {
  return {extent.pack, extent.offset, extent.bytes, hex(extent.checksum)};
}

Extent extent_from(const Json& json) {
  return {json.at(0), json.at(1), json.at(2), word_from(json.at(3))};
}

Json pieces_json(const Pieces& pieces) {
  Json list = Json::array();
  for (const Piece& piece : pieces) {
    list.push_back(
        Json::array({hex(piece.first), hex(piece.last), piece.states, extent_json(piece.keys),
                     piece.values ? extent_json(*piece.values) : Json(),
                     piece.was_valued ? Json(hex(piece.digest)) : Json()}));
  }
  return list;
}

Pieces pieces_from(const Json& list) {
  Pieces pieces;
  for (const Json& json : list) {
    pieces.push_back({key_from(json.at(0)), key_from(json.at(1)), json.at(2),
                      extent_from(json.at(3)),
                      json.at(4).is_null() ? std::nullopt : std::optional(extent_from(json.at(4))),
                      !json.at(5).is_null(), json.at(5).is_null() ? 0 : word_from(json.at(5))});
  }
  return pieces;
}

Json interval_json(Interval interval) { return {interval.first, interval.end}; }
Interval interval_from(const Json& json) { return {json.at(0), json.at(1)}; }

Json table_json(const Catalog& catalog) {
  Json json{{"fingerprint", hex(catalog.fingerprint)},
            {"bands", Json::array()},
            {"sums", Json::array()},
            {"tiles", Json::array()}};
  for (const auto& [columns, rows_done] : catalog.bands)
    json["bands"].push_back(Json::array({interval_json(columns), rows_done}));
  for (const u64 sum : catalog.sums) json["sums"].push_back(hex(sum));
  for (const auto& [tile, extent] : catalog.tiles) {
    json["tiles"].push_back(Json::array({interval_json(tile.rows), interval_json(tile.from),
                                         interval_json(tile.to), extent_json(extent)}));
  }
  return json;
}

void read_table(const Json& json, Catalog& catalog) {
  catalog.fingerprint = word_from(json.at("fingerprint"));
  for (const Json& band : json.at("bands"))
    catalog.bands.push_back({interval_from(band.at(0)), band.at(1)});
  for (const Json& sum : json.at("sums")) catalog.sums.push_back(word_from(sum));
  for (const Json& tile : json.at("tiles")) {
    catalog.tiles.emplace(
        Tile{interval_from(tile.at(0)), interval_from(tile.at(1)), interval_from(tile.at(2))},
        extent_from(tile.at(3)));
  }
}

}  // namespace

std::string hex(const u512& key) {
  std::string digits;
  for (unsigned i = kKeyWords<u512>; i-- > 0;) digits += fmt::format("{:016x}", key.words[i]);
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

u64 word_from(const Json& digits) { return key_from(digits).words[0]; }

Json catalog_json(const Catalog& catalog) {
  Json json{{"expanded", catalog.expanded}, {"levels", Json::array()}, {"pending", Json::array()}};
  for (const Pieces& level : catalog.levels) json["levels"].push_back(pieces_json(level));
  for (const std::vector<Pieces>& runs : catalog.pending) {
    Json& list = json["pending"].emplace_back(Json::array());
    for (const Pieces& run : runs) list.push_back(pieces_json(run));
  }
  if (!catalog.bands.empty()) json["table"] = table_json(catalog);
  return json;
}

Catalog catalog_from(const Json& json) {
  Catalog catalog;
  catalog.expanded = json.at("expanded");
  for (const Json& level : json.at("levels")) catalog.levels.push_back(pieces_from(level));
  for (const Json& runs : json.at("pending")) {
    std::vector<Pieces>& list = catalog.pending.emplace_back();
    for (const Json& run : runs) list.push_back(pieces_from(run));
  }
  if (json.contains("table")) read_table(json["table"], catalog);
  return catalog;
}

}  // namespace cycles::detail
