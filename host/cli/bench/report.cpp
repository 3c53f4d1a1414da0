#include <fmt/format.h>

#include "base/json.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "cli/bench/bench.hpp"
#include "cycles/units.hpp"
#include "report/rows.hpp"

namespace cycles {
namespace {

using detail::Fields;
using detail::Json;

/// Every row has every key, so that they are the columns of the CSV too.
Json row_json(const BenchRow& row) {
  Json json = CYCLES_FIELDS(row, board, markable_edges, method, backend, retrograde, threads);
  const Timing timing = row.timing.value_or(Timing{});
  Json measured = detail::rounded(
      CYCLES_FIELDS(timing, chosen_method, seconds, plan_seconds, forward_seconds, backward_seconds,
                    copy_seconds, floor_seconds, states, peak_bytes, predicted_bytes));
  measured.update(CYCLES_FIELDS(row, speed_up, scaling));
  for (const auto& [key, value] : measured.items()) json[key] = row.timing ? value : Json();
  json["skipped"] = row.timing ? Json() : Json(row.skipped);
  return json;
}

Fields row_text(const BenchRow& row) {
  const Timing& timing = *row.timing;
  const auto times = [](std::optional<double> ratio) {
    return ratio ? fmt::format("{:.2f}x", *ratio) : "";
  };
  const auto time = [](double seconds) { return seconds > 0 ? format_seconds(seconds) : ""; };
  std::string method(name_of(row.method));
  if (row.method == Method::automatic)
    method += fmt::format(" ({})", name_of(timing.chosen_method));
  return {row.board,
          std::to_string(row.markable_edges),
          method,
          std::string(name_of(row.backend)),
          std::string(name_of(row.retrograde)),
          std::to_string(row.threads),
          time(timing.seconds),
          time(timing.plan_seconds),
          time(timing.forward_seconds),
          time(timing.backward_seconds),
          time(timing.copy_seconds),
          time(timing.floor_seconds.value_or(0)),
          format_bytes(timing.peak_bytes),
          format_bytes(timing.predicted_bytes),
          times(row.speed_up),
          times(row.scaling)};
}

}  // namespace

std::string bench_text(const BenchReport& report) {
  const Hardware& hardware = report.hardware;
  std::string text = fmt::format("CPU: {}, {}, {}, reads {}/s\n", hardware.cpu,
                                 detail::counted(hardware.threads, "thread"), hardware.simd,
                                 format_bytes(hardware.bytes_per_second));
  text +=
      hardware.gpu
          ? fmt::format("GPU: {}\n", *hardware.gpu)
          : fmt::format("GPU: none ({}). No figure here is a GPU's: thrust-host runs on the CPU.\n",
                        hardware.why_no_gpu);
  text += fmt::format("{} under {} rules; the median of at least {}\n\n",
                      report.winner_only ? "The winner" : "The nimber", name_of(report.rules),
                      detail::counted(report.repeats, "solve"));
  std::vector<Fields> rows{{"board", "edges", "method", "backend", "retrograde", "threads", "time",
                            "plan", "forward", "backward", "copies", "floor", "memory", "predicted",
                            "vs cpu", "vs 1 thread"}};
  for (const BenchRow& row : report.rows) {
    if (row.timing) rows.push_back(row_text(row));
  }
  const std::size_t skipped = report.rows.size() + 1 - rows.size();
  text += detail::whole_table(TableFormat::text, rows);
  if (rows.size() > 1) text += "\nAll answers agree.\n";
  if (skipped > 0) {
    text += detail::message(
        "Left out as too slow (`max_seconds`) or too large: {}. The JSON gives the reasons.\n",
        detail::counted(skipped, "row"));
  }
  return text;
}

std::string bench_csv(const BenchReport& report) {
  const auto with_hardware = [&](const BenchRow& row) {
    Json json = row_json(row);
    json["hardware"] =
        row.backend == Backend::cuda ? report.hardware.gpu.value_or("") : report.hardware.cpu;
    json["rules"] = name_of(report.rules);
    return json;
  };
  std::vector<Fields> rows(1);
  const Json columns = with_hardware({});
  for (const auto& [key, value] : columns.items()) rows[0].push_back(key);
  for (const BenchRow& row : report.rows) {
    rows.emplace_back();
    for (const Json& value : with_hardware(row)) rows.back().push_back(detail::plain_text(value));
  }
  return detail::whole_table(TableFormat::csv, rows);
}

std::string bench_json(const BenchReport& report) {
  Json json{{"hardware", detail::rounded(CYCLES_FIELDS(report.hardware, cpu, simd, threads,
                                                       bytes_per_second, gpu))}};
  json.update(CYCLES_FIELDS(report, rules, winner_only, repeats));
  json["rows"] = Json::array();
  for (const BenchRow& row : report.rows) json["rows"].push_back(row_json(row));
  return detail::one_line(std::move(json));
}

}  // namespace cycles
