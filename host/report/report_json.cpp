#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "board/position_json.hpp"
#include "cycles/notation.hpp"
#include "cycles/report.hpp"
#include "report/report_json.hpp"

namespace cycles {
namespace {

using detail::Json;
using detail::moves_json;
using detail::one_line;
using detail::position_json;
using detail::to_microseconds;

Json run_json(const RunReport& run) {
  Json json{{"method", name_of(run.method)},
            {"backend", name_of(run.backend)},
            {"retrograde", name_of(run.retrograde)},
            {"rules", name_of(run.rules)},
            {"key_bits", run.key_bits},
            {"symmetries", run.symmetries},
            {"inner_edges", run.inner_edges},
            {"bands", run.bands},
            {"planes", run.planes},
            {"value_bytes", run.value_bytes},
            {"states", run.states},
            {"plan_seconds", to_microseconds(run.plan_seconds)},
            {"forward_seconds", to_microseconds(run.forward_seconds)},
            {"backward_seconds", to_microseconds(run.backward_seconds)},
            {"layout_seconds", to_microseconds(run.layout_seconds)},
            {"start_seconds", to_microseconds(run.start_seconds)},
            {"schedule_seconds", to_microseconds(run.schedule_seconds)},
            {"copy_seconds", to_microseconds(run.copy_seconds)},
            {"bytes_copied", run.bytes_copied},
            {"disk_bytes", run.disk_bytes},
            {"bytes_written", run.bytes_written},
            {"bytes_read", run.bytes_read},
            {"ranks", run.ranks},
            {"bytes_exchanged", run.bytes_exchanged},
            {"recalled", run.recalled},
            {"predicted_seconds", to_microseconds(run.predicted_seconds)},
            {"predicted_bytes", std::round(run.predicted_bytes)}};
  for (const LevelDigest& level : run.digests) {
    json["levels"].push_back(
        {{"states", level.states}, {"digest", fmt::format("{:016x}", level.hash)}});
  }
  return json;
}

Json prediction_json(const std::optional<Prediction>& prediction) {
  if (!prediction) return nullptr;
  return {{"method", name_of(prediction->method)},
          {"inner_edges", prediction->inner_edges},
          {"symmetries", prediction->symmetries},
          {"states", std::round(prediction->states)},
          {"seconds", to_microseconds(prediction->seconds)},
          {"bytes", std::round(prediction->bytes)},
          {"device_bytes", std::round(prediction->device_bytes)},
          {"disk_bytes", std::round(prediction->disk_bytes)},
          {"fits", prediction->fits},
          {"gpu_seconds", to_microseconds(prediction->gpu_seconds)}};
}

/// A count too large for 64 bits stays exact as a string.
Json count_json(const std::string& digits) {
  std::uint64_t count = 0;
  const bool fits =
      std::from_chars(digits.data(), digits.data() + digits.size(), count).ec == std::errc{};
  return fits ? Json(count) : Json(digits);
}

}  // namespace

Json detail::result_object(const Position& position, const Result& result) {
  Json json = position_json(position);
  json["rules"] = name_of(result.rules);
  json["to_move"] = name_of(position.to_move());
  json["outcome"] = result.mover_wins ? "N" : "P";
  json["winner"] = name_of(result.winner);
  json["nimber"] = detail::or_null(result.nimber);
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
