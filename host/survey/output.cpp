#include "survey/output.hpp"

#include <fmt/format.h>

#include "base/message.hpp"
#include "base/text.hpp"
#include "cycles/errors.hpp"
#include "survey/grid.hpp"
#include "survey/heat_map.hpp"
#include "survey/period_report.hpp"
#include "survey/typed_row.hpp"

namespace cycles::detail {
namespace {

constexpr const char* kLineKey = "line";

std::string tex_head(const TableRow& titles) {
  return tex_begin(titles.size()) + tex_line(titles) + std::string(kTexRule);
}

/// "Brainless one cycle" for the key `brainless_one_cycle`.
std::string title_of(std::string key) {
  std::ranges::replace(key, '_', ' ');
  key[0] = static_cast<char>(std::toupper(key[0]));
  return key;
}

std::string text_of(const Json& value) {
  if (value.is_boolean()) return value == true ? "yes" : "no";
  return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
}

}  // namespace

void abridge(Json& row, TableFormat format) {
  if (format == TableFormat::json) {
    row["version"] = version();
    row[kLineKey] = printable_json(row) + '\n';
  }
  for (Json& value : row) {
    if (value.is_array()) value = nullptr;
  }
}

SurveyOutput::SurveyOutput(Json job, const SurveyOptions& options)
    : job_(std::move(job)), options_(options), census_(job_.at("kind") == "census") {
  choose_views();
  choose_columns();
}

void SurveyOutput::choose_views() {
  const TableView& view = options_.view;
  const bool json = options_.format == TableFormat::json;
  const bool is_shard = options_.shard && options_.shard->count > 1;
  const std::size_t letters = job_.value("letters", "").size();
  grid_ = job_.value("grid", false) && !json;
  if (view.periods && letters == 0)
    throw InputError(message("`periods` needs a table with a range, such as fan:1..12"));
  if (view.periods && grid_ && options_.format == TableFormat::csv)
    throw InputError(message("a CSV holds one table; give `grid` or `periods`, not both"));
  if (view.plain && !job_.value("grid", false)) throw InputError(message("`plain` needs `grid`"));
  if (grid_ && letters != 2) throw InputError(message("`grid` needs just two ranges"));
  if (view.on_heat_map) {
    if (letters != 2 && letters != 3)
      throw InputError(message("`heat_map` needs a table with two or three ranges"));
    if (view.picture == Picture::dot) throw InputError("a heat map is SVG or TikZ");
    if (is_shard) throw InputError(message("`heat_map` needs every row; give it to merge"));
  }
  periods_ = view.periods && !is_shard;
  if (view.periods && is_shard && options_.solve.on_note)
    options_.solve.on_note(message("a shard lacks rows, so `periods` is left for merge"));
  lists_rows_ = json || !(grid_ || periods_);
  if (grid_ || periods_ || view.on_heat_map) values_.emplace(job_);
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
  // The columns of a CSV stay as programs know them, unless more are asked for.
  const bool labels = !census_ && (!csv || options_.view.labels);
  const std::string rogue = labels ? job_.value("rogue", "") : "";
  if (job_.contains("rogue_width") || !rogue.empty()) {
    const std::size_t placed = job_.value("rogue_width", 0U);
    columns_.push_back(
        {"Rogue", "rogue", rogue.size() + placed + (rogue.empty() || placed == 0 ? 0 : 1), rogue});
  }
  if (const std::string moves = job_.value("moves", ""); !moves.empty())
    columns_.push_back({"Moves", "moves", moves.size(), moves});
  const bool nimbers = job_.at("winner_only") == false;
  // A census always gives the standard nimber here.
  const std::string played = census_ ? "standard" : job_.at("rules").get<std::string>();
  const std::string rules = " (" + played + ')';
  columns_.insert(columns_.end(), {{"Edges", "edges"},
                                   {"Markable", "markable_edges"},
                                   {nimbers ? "Winner" : "Winner" + rules, "winner", 9}});
  if (nimbers) columns_.push_back({"Nimber" + rules, "nimber"});
  if (census_ && nimbers) columns_.push_back({"No-death", "no_death_nimber"});
  columns_.push_back({"Parity", "breaks_parity"});
  if (census_ || job_.value("brainless", false)) columns_.push_back({"Brainless", "brainless"});
  if (job_.value("proofs", false)) columns_.push_back({"Proof", "proof"});
  for (const std::string name : job_.value("counted", Json::array())) {
    if (name == "brainless_one_cycle") columns_.push_back({"Shape", "shape", 9});
    if (!name.starts_with("brainless")) columns_.push_back({title_of(name), name});
  }
  if (census_ && !csv) columns_.push_back({"Board", "board"});
  if (csv && !census_) columns_.push_back({"", "status"});
  if (csv) columns_.push_back({"", "rules", 0, played});
  if (job_.value("cells_column", false)) columns_.push_back({"Cells", "chosen_cells"});
}

std::string SurveyOutput::cell(const Json& row, const Column& column) const {
  if (!column.shared.empty()) {
    const bool placed = column.key == "rogue" && job_.contains("rogue_width");
    const std::string more = placed ? row.value("rogue", "") : "";
    return column.shared + (more.empty() ? "" : ",") + more;
  }
  Json value = (column.key.size() == 1 ? row.at("letters") : row).value(column.key, Json());
  if (value.is_object()) value = Json(value.at("winner"));  // Of a proof.
  if (options_.format == TableFormat::csv) return text_of(value);
  if (column.key == "winner" && status_of(row) != RowStatus::solved)
    return failure_text(status_of(row));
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
  if (values_) values_->add(row);
  if (lists_rows_) write_row(row);
}

void SurveyOutput::keep_if_largest(const Json& row) {
  const char* const key = job_.at("rules") == "no-death" ? "no_death_nimber" : "nimber";
  if (!held_.empty() && row.at(key) > held_[0].at(key)) held_.clear();
  if (held_.empty() || (row.at(key) == held_[0].at(key) && job_.at("first") == false))
    held_.push_back(row);
}

void SurveyOutput::write_row(const Json& row) {
  const bool first = written_++ == 0;
  if (options_.format == TableFormat::json)
    return write(row.contains(kLineKey) ? row[kLineKey].get<std::string>() : one_line(row));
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

void SurveyOutput::write_views() const {
  if (!values_) return;
  const TableView& view = options_.view;
  if (periods_ || view.on_heat_map) values_->require_one_family();
  if (grid_) write(grid_of(*values_, options_.format, view) + (periods_ ? "\n" : ""));
  if (periods_) write(period_report(*values_, options_.format));
  if (view.on_heat_map) view.on_heat_map(heat_map_of(*values_, view));
}

void SurveyOutput::write_totals(const Totals& totals) {
  const bool csv = options_.format == TableFormat::csv;
  const Json lines = totals_lines(totals, job_);
  std::vector<TableRow> rows{{"Edges", "Graphs", "Games", "First wins", "Parity breakers",
                              "Brainless", "Largest standard", "Largest no-death"}};
  for (const Json& name : job_.value("counted", Json::array())) rows[0].push_back(title_of(name));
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
  const Json lines = totals_lines(ending.totals, job_);
  for (const Json& totals : lines) {
    Json line{{"survey", &totals == &lines.back() ? summary : Json("totals")}};
    line.update(totals);
    write(one_line(std::move(line)));
  }
}

SurveyResult SurveyOutput::finish(const Ending& ending) {
  const bool lists = job_.value("wanted", "all") != "none";
  for (const Json& row : held_) {
    hand_out(row);
    write_row(row);
  }
  if (options_.format == TableFormat::json) {
    write_json_ending(ending);
  } else if (lists_rows_) {
    // A CSV holds one table, and an empty one still has its head.
    const bool csv = options_.format == TableFormat::csv;
    if (written_ == 0 && lists && (csv || !census_)) write_row(nullptr);
    if (written_ > 0 && options_.format == TableFormat::latex) write(kTexEnd);
    if (census_ && !full() && !(csv && lists)) write_totals(ending.totals);
  }
  write_views();
  return {full() ? Totals{} : ending.totals, first_failure_, 0};
}

}  // namespace cycles::detail
