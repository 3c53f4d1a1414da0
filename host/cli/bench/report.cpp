#include <fmt/format.h>

#include "base/json.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "cli/bench/bench.hpp"
#include "cycles/units.hpp"
#include "report/text_table.hpp"

namespace cycles {
namespace {

using detail::Json;
using detail::TableRow;

/// Every row has every key, so that they are the columns of the CSV too.
Json row_json(const BenchRow& row) {
  Json json{{"board", row.board},
            {"markable_edges", row.edges},
            {"method", name_of(row.method)},
            {"backend", name_of(row.backend)},
            {"retrograde", name_of(row.retrograde)},
            {"threads", row.threads}};
  const Timing timing = row.timing.value_or(Timing{});
  const auto seconds = detail::to_microseconds;
  const Json measured{
      {"chosen_method", name_of(timing.method)},
      {"seconds", seconds(timing.seconds)},
      {"plan_seconds", seconds(timing.plan_seconds)},
      {"forward_seconds", seconds(timing.forward_seconds)},
      {"backward_seconds", seconds(timing.backward_seconds)},
      {"copy_seconds", seconds(timing.copy_seconds)},
      {"floor_seconds", timing.floor_seconds ? Json(seconds(*timing.floor_seconds)) : Json()},
      {"states", timing.states},
      {"peak_bytes", timing.peak_bytes},
      {"predicted_bytes", std::llround(timing.predicted_bytes)},
      {"speed_up", detail::or_null(row.speed_up)},
      {"scaling", detail::or_null(row.scaling)}};
  for (const auto& [key, value] : measured.items()) json[key] = row.timing ? value : Json();
  json["skipped"] = row.timing ? Json() : Json(row.skipped);
  return json;
}

TableRow row_text(const BenchRow& row) {
  const Timing& timing = *row.timing;
  const auto times = [](std::optional<double> ratio) {
    return ratio ? fmt::format("{:.2f}x", *ratio) : "";
  };
  const auto time = [](double seconds) { return seconds > 0 ? format_seconds(seconds) : ""; };
  std::string method(name_of(row.method));
  if (row.method == Method::automatic) method += fmt::format(" ({})", name_of(timing.method));
  return {row.board,
          std::to_string(row.edges),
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
  std::vector<TableRow> rows{{"board", "edges", "method", "backend", "retrograde", "threads",
                              "time", "plan", "forward", "backward", "copies", "floor", "memory",
                              "predicted", "vs cpu", "vs 1 thread"}};
  for (const BenchRow& row : report.rows) {
    if (row.timing) rows.push_back(row_text(row));
  }
  const std::size_t skipped = report.rows.size() + 1 - rows.size();
  text += detail::aligned(rows);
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
  TableRow cells;
  const Json columns = with_hardware({});
  for (const auto& [key, value] : columns.items()) cells.push_back(key);
  std::string text = detail::csv_line(cells);
  for (const BenchRow& row : report.rows) {
    cells.clear();
    for (const Json& value : with_hardware(row)) {
      cells.push_back(value.is_null()     ? ""
                      : value.is_string() ? value.get<std::string>()
                                          : value.dump());
    }
    text += detail::csv_line(cells);
  }
  return text;
}

std::string bench_json(const BenchReport& report) {
  const Hardware& hardware = report.hardware;
  Json json{{"hardware",
             {{"cpu", hardware.cpu},
              {"simd", hardware.simd},
              {"threads", hardware.threads},
              {"bytes_per_second", std::llround(hardware.bytes_per_second)},
              {"gpu", detail::or_null(hardware.gpu)}}},
            {"rules", name_of(report.rules)},
            {"winner_only", report.winner_only},
            {"repeats", report.repeats},
            {"rows", Json::array()}};
  for (const BenchRow& row : report.rows) json["rows"].push_back(row_json(row));
  return detail::one_line(std::move(json));
}

}  // namespace cycles
