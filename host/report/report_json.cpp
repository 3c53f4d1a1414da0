#include <fmt/format.h>

#include "board/position_json.hpp"
#include "cycles/report.hpp"
#include "report/rows.hpp"

namespace cycles {
namespace {

using namespace detail;

Json run_json(const RunReport& run) {
  Json json = rounded(CYCLES_FIELDS(run, method, backend, retrograde, rules, key_bits, symmetries,
                                    inner_edges, bands, planes, heaps, sections, value_bytes,
                                    states, plan_seconds, forward_seconds, backward_seconds,
                                    layout_seconds, start_seconds, schedule_seconds, copy_seconds,
                                    bytes_copied, disk_bytes, bytes_written, bytes_read, ranks,
                                    bytes_exchanged, recalled, predicted_seconds, predicted_bytes));
  for (const LevelDigest& level : run.digests)
    json["levels"].push_back(
        {{"states", level.states}, {"digest", fmt::format("{:016x}", level.hash)}});
  return json;
}

Json prediction_json(const std::optional<Prediction>& prediction) {
  if (!prediction) return nullptr;
  return rounded(CYCLES_FIELDS(*prediction, method, inner_edges, symmetries, states, seconds, bytes,
                               device_bytes, disk_bytes, fits, gpu_seconds));
}

/// A count too large for 64 bits stays exact as a string.
Json count_json(const std::string& digits) {
  const std::optional<std::size_t> count = parse_count(digits);
  return count ? Json(*count) : Json(digits);
}

}  // namespace

Json detail::result_object(const Position& position, const Result& result) {
  Json json = position_json(position);
  json["rules"] = name_of(result.rules);
  json["to_move"] = name_of(position.to_move());
  json["outcome"] = result.mover_wins ? "N" : "P";
  json["winner"] = name_of(result.winner);
  json["nimber"] = result.nimber;
  json["winning_moves"] = moves_json(position.board(), result.winning_moves);
  json["method"] = name_of(result.method);
  json["backend"] = name_of(result.backend);
  json["seconds"] = to_microseconds(result.seconds);
  json["peak_bytes"] = result.peak_bytes;
  return json;
}

std::string result_json(const Position& position, const Result& result, bool details) {
  Json json = detail::result_object(position, result);
  if (details) {
    json["runs"] = Json::array();
    for (const RunReport& run : result.runs) json["runs"].push_back(run_json(run));
  }
  return one_line(std::move(json));
}

std::string store_check_json(const StoreCheck& check) {
  return one_line({{"valid", true},
                   {"pieces", check.pieces},
                   {"states", check.states},
                   {"positions_sampled", check.positions},
                   {"full", check.full},
                   {"outdated", check.is_outdated}});
}

std::string info_json(const Position& position, const Forecast& forecast) {
  Json json = position_json(position);
  json["vertices"] = position.board().vertices().size();
  json["symmetries"] = count_json(count_symmetries(position.board()));
  json["to_move"] = name_of(position.to_move());
  json["legal_moves"] = position.legal_moves().size();
  json["prediction"] = {
      {"rules", name_of(forecast.rules)},
      {"ranks", forecast.ranks},
      {"threads", forecast.threads},
      {"memory", forecast.memory},
      {"gpu_memory", forecast.gpu_memory == 0 ? Json() : Json(forecast.gpu_memory)},
      {"winner", prediction_json(forecast.winner)},
      {"other_method", prediction_json(forecast.other)},
      {"nimber", prediction_json(forecast.nimber)},
      {"obstacle", forecast.obstacle.empty() ? Json() : Json(forecast.obstacle)}};
  return one_line(std::move(json));
}

}  // namespace cycles
