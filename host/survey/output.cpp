#include "survey/output.hpp"

#include <fmt/format.h>

#include <set>

#include "base/text.hpp"
#include "survey/typed_row.hpp"

namespace cycles {

CensusTotals& CensusTotals::operator+=(const CensusTotals& more) {
  graphs += more.graphs;
  games += more.games;
  first_wins += more.first_wins;
  parity_breakers += more.parity_breakers;
  brainless += more.brainless;
  largest_standard = std::max(largest_standard, more.largest_standard);
  largest_no_death = std::max(largest_no_death, more.largest_no_death);
  return *this;
}

namespace detail {
namespace {

std::string tex_head(const TableRow& titles) {
  return tex_begin(titles.size()) + tex_line(titles) + std::string(kTexRule);
}

Json totals_line(const Json& edges, const CensusTotals& sum) {
  return {{"edges", edges},
          {"graphs", sum.graphs},
          {"games", sum.games},
          {"first_wins", sum.first_wins},
          {"parity_breakers", sum.parity_breakers},
          {"brainless", sum.brainless},
          {"largest_standard", or_null(sum.largest_standard)},
          {"largest_no_death", or_null(sum.largest_no_death)}};
}

/// With a last line for all sizes together, unless there is just one.
Json with_sum(const Totals& totals) {
  Json lines = totals_json(totals);
  CensusTotals all;
  for (const auto& [edges, sum] : totals) all += sum;
  if (totals.size() != 1) lines.push_back(totals_line(nullptr, all));
  return lines;
}

std::string text_of(const Json& value) {
  if (value.is_boolean()) return value == true ? "yes" : "no";
  return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
}

std::string failure_of(const Json& row) {
  return status_of(row) == RowStatus::invalid ? "no board" : "too large";
}

std::string grid_cell(const Json& row) {
  if (status_of(row) != RowStatus::solved) return failure_of(row);
  return text_of(row.at(row.at("nimber").is_null() ? "winner" : "nimber")) +
         (row.at("breaks_parity") == true ? "!" : "");
}

}  // namespace

Json totals_json(const Totals& totals) {
  Json list = Json::array();
  for (const auto& [edges, sum] : totals) list.push_back(totals_line(edges, sum));
  return list;
}

void add_totals(Totals& totals, const Json& list) {
  for (const Json& line : list) {
    const auto largest = [&](const char* key) {
      return line.at(key).is_null() ? std::nullopt : std::optional(line.at(key).get<unsigned>());
    };
    totals[line.at("edges")] +=
        {line.at("graphs"),          line.at("games"),     line.at("first_wins"),
         line.at("parity_breakers"), line.at("brainless"), largest("largest_standard"),
         largest("largest_no_death")};
  }
}

SurveyOutput::SurveyOutput(Json job, const SurveyOptions& options)
    : job_(std::move(job)), options_(options), census_(job_.at("kind") == "census") {
  choose_columns();
}

void SurveyOutput::write(std::string_view text) const {
  if (options_.write) options_.write(text);
}

void SurveyOutput::hand_out(const Json& row) const {
  if (options_.on_row) options_.on_row(typed_row(row));
}

void SurveyOutput::choose_columns() {
  const bool csv = options_.format == TableFormat::csv;
  if (csv || !census_) columns_.push_back({"Board", "board", job_.value("board_width", 0U)});
  if (csv && census_) columns_.push_back({"", "graph"});
  for (const char letter : csv ? job_.value("letters", "") : "") columns_.push_back({"", {letter}});
  if (job_.contains("rogue_width")) columns_.push_back({"Rogue", "rogue", job_["rogue_width"]});
  columns_.insert(columns_.end(),
                  {{"Edges", "edges"}, {"Markable", "markable_edges"}, {"Winner", "winner", 9}});
  // A census always gives the standard nimber here.
  const std::string rules = census_ ? "standard" : job_.at("rules").get<std::string>();
  if (job_.at("winner_only") == false)
    columns_.push_back({rules == "standard" ? "Nimber" : "Nimber (" + rules + ')', "nimber"});
  if (census_ && job_.at("winner_only") == false)
    columns_.push_back({"No-death", "no_death_nimber"});
  columns_.push_back({"Parity", "breaks_parity"});
  if (census_) columns_.push_back({"Brainless", "brainless"});
  if (census_ && !csv) columns_.push_back({"Board", "board"});
  if (csv && !census_) columns_.push_back({"", "status"});
}

std::string SurveyOutput::cell(const Json& row, const Column& column) const {
  const Json value = (column.key.size() == 1 ? row.at("letters") : row).value(column.key, Json());
  if (options_.format == TableFormat::csv) return text_of(value);
  if (column.key == "winner" && status_of(row) != RowStatus::solved) return failure_of(row);
  if (column.key == "breaks_parity") return value == true ? "breaks" : "-";
  return text_of(value).empty() ? "-" : text_of(value);
}

bool SurveyOutput::full() const {
  return hits_ > 0 && job_.value("first", false) && job_.at("wanted") != "largest";
}

void SurveyOutput::add(const Json& row) {
  if (full()) return;
  const RowStatus status = status_of(row);
  if (status != RowStatus::solved) {
    if (first_failure_ == RowStatus::solved) first_failure_ = status;
    if (options_.on_error) options_.on_error(row.at("reason"));
    hand_out(row);
    if (census_ && options_.format != TableFormat::json) return;
  } else {
    ++hits_;
    if (job_.value("wanted", "") == "largest") return keep_if_largest(row);
    hand_out(row);
  }
  if (job_.value("grid", false) && options_.format != TableFormat::json)
    return held_.push_back(row);
  write_row(row);
}

void SurveyOutput::keep_if_largest(const Json& row) {
  const char* const key = job_.at("rules") == "no-death" ? "no_death_nimber" : "nimber";
  if (!held_.empty() && row.at(key) > held_[0].at(key)) held_.clear();
  if (held_.empty() || (row.at(key) == held_[0].at(key) && job_.at("first") == false))
    held_.push_back(row);
}

void SurveyOutput::write_row(const Json& row) {
  const bool first = written_++ == 0;
  if (options_.format == TableFormat::json) return write(one_line(row));
  TableRow head;
  TableRow cells;
  for (const Column& column : columns_) {
    head.push_back(options_.format == TableFormat::csv ? column.key : column.title);
    if (!row.is_null()) cells.push_back(cell(row, column));
  }
  if (first) write_line(head, true);
  if (!row.is_null()) write_line(cells, false);
}

void SurveyOutput::write_line(const TableRow& cells, bool is_head) {
  if (options_.format == TableFormat::csv) return write(csv_line(cells));
  if (options_.format == TableFormat::latex)
    return write(is_head ? tex_head(cells) : tex_line(cells));
  std::string line;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    line += fmt::format("{:<{}}  ", printable(cells[i]),
                        std::max(columns_[i].width, columns_[i].title.size()));
  }
  write(line.substr(0, line.find_last_not_of(' ') + 1) + '\n');
}

void SurveyOutput::write_whole(const std::vector<TableRow>& rows) {
  if (options_.format == TableFormat::text) return write(aligned(rows));
  for (const TableRow& row : rows) write_line(row, &row == rows.data());
  if (options_.format == TableFormat::latex) write(kTexEnd);
}

void SurveyOutput::write_grid() {
  const std::string letters = job_.at("letters");
  std::map<std::int64_t, std::map<std::int64_t, std::string>> cells;
  std::set<std::int64_t> across;
  for (const Json& row : held_) {
    const auto value = [&](std::size_t i) {
      return row.at("letters").at(letters.substr(i, 1)).get<std::int64_t>();
    };
    cells[value(0)][value(1)] = grid_cell(row);
    across.insert(value(1));
  }
  std::vector<TableRow> rows{{fmt::format("{}\\{}", letters.at(0), letters.at(1))}};
  for (const std::int64_t value : across) rows[0].push_back(std::to_string(value));
  for (auto& [down, own] : cells) {
    rows.push_back({std::to_string(down)});
    for (const std::int64_t value : across) rows.back().push_back(own[value]);
  }
  write_whole(rows);
}

void SurveyOutput::write_totals(const Totals& totals) {
  const bool csv = options_.format == TableFormat::csv;
  const Json lines = with_sum(totals);
  std::vector<TableRow> rows{{"Edges", "Graphs", "Games", "First wins", "Parity breakers",
                              "Brainless", "Largest standard", "Largest no-death"}};
  if (csv) {
    rows[0].clear();
    for (const auto& [key, value] : lines[0].items()) rows[0].push_back(key);
  }
  for (const Json& line : lines) {
    TableRow& cells = rows.emplace_back();
    for (const Json& value : line)
      cells.push_back(!value.is_null() ? text_of(value) : cells.empty() ? "all" : csv ? "" : "-");
  }
  if (written_ > 0) write("\n");
  write_whole(rows);
}

void SurveyOutput::write_json_ending(const Ending& ending) {
  const Json summary{{"job", job_},
                     {"shard", {ending.shard.index, ending.shard.count}},
                     {"inputs", ending.inputs},
                     {"rows", written_},
                     {"totals", totals_json(ending.totals)}};
  if (!census_ || full()) {
    if (options_.shard) write(one_line({{"survey", summary}}));
    return;
  }
  const Json lines = with_sum(ending.totals);
  for (const Json& totals : lines) {
    Json line{{"survey", &totals == &lines.back() ? summary : Json("totals")}};
    line.update(totals);
    write(one_line(std::move(line)));
  }
}

SurveyResult SurveyOutput::finish(const Ending& ending) {
  const bool lists = job_.value("wanted", "all") != "none";
  const bool grid = job_.value("grid", false) && options_.format != TableFormat::json;
  if (grid) {
    write_grid();
  } else {
    for (const Json& row : held_) {
      hand_out(row);
      write_row(row);
    }
  }
  if (options_.format == TableFormat::json) {
    write_json_ending(ending);
  } else if (!grid) {
    // A CSV holds one table, and an empty one still has its head.
    const bool csv = options_.format == TableFormat::csv;
    if (written_ == 0 && lists && (csv || !census_)) write_row(nullptr);
    if (written_ > 0 && options_.format == TableFormat::latex) write(kTexEnd);
    if (census_ && !full() && !(csv && lists)) write_totals(ending.totals);
  }
  return {full() ? Totals{} : ending.totals, first_failure_, 0};
}

}  // namespace detail
}  // namespace cycles
