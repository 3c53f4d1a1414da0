// One position of another game, or a table over ranges.
#include <fmt/format.h>

#include <set>

#include "base/sweep.hpp"
#include "base/text.hpp"
#include "cycles/errors.hpp"
#include "games/report.hpp"
#include "report/text_table.hpp"
#include "solve/backends.hpp"

namespace cycles {
namespace detail::games {
namespace {

bool has_range(const GameRequest& request) {
  const std::string& input = request.input;
  // A Notakto board has dots too, but none straight after a size.
  for (std::size_t at = 0; (at = input.find("..", at)) != std::string::npos; ++at) {
    const std::string_view before = trimmed(std::string_view(input).substr(0, at));
    const bool follows_size = !before.empty() && before.back() >= '0' && before.back() <= '9';
    if (request.game != "notakto" || follows_size) return true;
  }
  return false;
}

/// Formulas divide in whole numbers, so the bar of a fraction must stay outside them.
void check_fraction_bars(const std::vector<Slot>& slots) {
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const std::string& formula = slots[i].formula;
    const bool beside_bar = slots[i].before.ends_with('/') ||
                            (i + 1 < slots.size() && slots[i + 1].before.starts_with('/'));
    int depth = 0;
    for (std::size_t at = 0; at < formula.size(); ++at) {
      const char c = formula[at];
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      const bool adds = depth == 0 && at > 0 && formula[at - 1] != '.' && (c == '+' || c == '-');
      if (c == '/' || (beside_bar && adds))
        throw InputError(detail::quoted(formula) +
                         ": write a fraction with one bar, and sums in brackets, such as (a+1)/2");
    }
  }
}

/// A slot for each number or formula. Capitals, as in `D7`, stay text.
std::vector<Slot> game_slots(const GameRequest& request) {
  const bool has_sums = request.game == "roads" || request.game == "hackenbush";
  const bool has_fractions = request.game == "roads" || request.game == "matrix";
  const std::string separators =
      std::string(" \t\n,;[]") + (has_sums ? "+" : "") + (has_fractions ? "/" : "");
  std::vector<Slot> slots(1);
  int depth = 0;
  for (const char c : request.input) {
    Slot& last = slots.back();
    if (last.formula.ends_with("..") && last.before.ends_with(c) && c >= 'A' && c <= 'Z')
      continue;  // D1..D4
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    const bool text =
        depth == 0 && ((c >= 'A' && c <= 'Z') || separators.find(c) != std::string::npos);
    if (text && !last.formula.empty()) slots.emplace_back();
    (text ? slots.back().before : slots.back().formula) += c;
  }
  if (has_fractions) check_fraction_bars(slots);
  for (Slot& slot : slots) {
    if (slot.formula.starts_with("..") || slot.formula.ends_with(".."))
      throw InputError(detail::quoted(slot.formula) +
                       ": a range has two ends and no spaces, such as 1..5");
    const bool varies =
        slot.formula.find("..") != std::string::npos ||
        std::ranges::any_of(slot.formula, [](char c) { return c >= 'a' && c <= 'z'; });
    if (!varies) slot.before += std::exchange(slot.formula, {});
  }
  return slots;
}

/// `noted` keeps a table from saying the same of each row.
Json solved_json(const GameRequest& request, const Options& options, std::set<std::string>& noted) {
  if (request.game == "matrix") return result_json(solve_matrix(request.input));
  const GameResult result = solve_game(request, options);
  for (const std::string& note : result.notes) {
    if (options.on_note && noted.insert(note).second) options.on_note(note);
  }
  return result_json(request, result);
}

class GameSheet {
 public:
  GameSheet(const GameRequest& request, const std::vector<Instance>& instances,
            const SurveyOptions& options)
      : options_(options), matrix_(request.game == "matrix") {
    for (const Instance& instance : instances)
      width_ = std::max(width_, printable(instance.text).size());
    if (options.format == TableFormat::csv) {
      keys_ = {"input"};
      for (const auto& [letter, value] : instances[0].letters) keys_.emplace_back(1, letter);
      const TableRow more = matrix_ ? TableRow{"value", "rose", "colin", "unique", "status"}
                                    : TableRow{"outcome",
                                               "nimber",
                                               "number",
                                               "winner",
                                               "winning_moves",
                                               "left_winning_moves",
                                               "right_winning_moves",
                                               "status",
                                               "rules"};
      keys_.insert(keys_.end(), more.begin(), more.end());
      options.write(csv_line(keys_));
    } else if (options.format != TableFormat::json) {
      if (options.format == TableFormat::latex) options.write(tex_begin(matrix_ ? 4 : 5));
      write(matrix_ ? TableRow{"Input", "Value", "Rose", "Colin"}
                    : TableRow{"Input", "Outcome", "Value", "Rules", "Winning moves"});
      if (options.format == TableFormat::latex) options.write(kTexRule);
    }
  }

  void add(const Json& row) const {
    if (options_.format == TableFormat::json) return options_.write(one_line(row));
    const auto field = [&](const std::string& key) {
      return plain_text((key.size() == 1 ? row.at("letters") : row).value(key, Json()));
    };
    if (options_.format == TableFormat::csv) {
      TableRow cells;
      for (const std::string& key : keys_) cells.push_back(field(key));
      return options_.write(csv_line(cells));
    }
    if (field("status") != name_of(RowStatus::solved))
      return write({field("input"), field("status")});
    if (matrix_) return write({field("input"), field("value"), field("rose"), field("colin")});
    const std::string value = field("nimber").empty() ? field("number") : '*' + field("nimber");
    write({field("input"), field("outcome"), value, field("rules"), winning_moves_text(row)});
  }

  void finish() const {
    if (options_.format == TableFormat::latex) options_.write(kTexEnd);
  }

 private:
  void write(TableRow cells) const {
    cells.resize(matrix_ ? 4 : 5);
    std::replace(cells.begin() + 1, cells.end(), std::string(), std::string("-"));
    const std::string last = matrix_ ? cells[3] : fmt::format("{:<6}  {}", cells[3], cells[4]);
    options_.write(options_.format == TableFormat::latex
                       ? tex_line(cells)
                       : fmt::format("{:<{}}  {:<9}  {:<{}}  {}\n", printable(cells[0]), width_,
                                     cells[1], cells[2], matrix_ ? 20 : 7, last));
  }

  const SurveyOptions& options_;
  bool matrix_;
  std::size_t width_ = 5;
  TableRow keys_;
};

void check_request(const GameRequest& request, const Options& options) {
  std::vector<std::string_view> names = game_names();
  names.emplace_back("matrix");
  if (std::ranges::find(names, request.game) == names.end())
    throw InputError(detail::quoted(request.game) + " is no game; " + suggest(request.game, names));
  if (request.game == "matrix" && (request.play || request.partizan || request.first))
    throw InputError(
        "in a matrix game both choose at once, so it takes no rules and no first player");
  require_backend(options.backend);
}

}  // namespace
}  // namespace detail::games

RowStatus run_game(const GameRequest& request, std::span<const std::string> ranges,
                   std::span<const std::string> conditions, const SurveyOptions& options) {
  using namespace detail;
  using namespace detail::games;
  check_request(request, options.solve);
  const bool table = has_range(request) || !ranges.empty() || !conditions.empty();
  const std::vector<Instance> instances = table ? sweep(game_slots(request), ranges, conditions)
                                                : std::vector<Instance>{{request.input, {}}};
  std::optional<GameSheet> output;
  std::set<std::string> noted;
  RowStatus first_failure = RowStatus::solved;
  for (const Instance& instance : instances) {
    GameRequest one = request;
    one.input = instance.text;
    Json row{{"game", one.game},
             {"input", one.input},
             {"letters", Json::object()},
             {"status", name_of(RowStatus::solved)}};
    for (const auto& [letter, value] : instance.letters)
      row["letters"][std::string(1, letter)] = value;
    const auto fail = [&](RowStatus status, const char* reason) {
      row["status"] = name_of(status);
      row["reason"] = reason;
      if (first_failure == RowStatus::solved) first_failure = status;
      if (options.on_error) options.on_error(fmt::format("{}: {}", printable(one.input), reason));
    };
    try {
      row.update(solved_json(one, options.solve, noted));
    } catch (const InputError& error) {
      if (!table) throw;
      fail(RowStatus::invalid, error.what());
    } catch (const LimitError& error) {
      if (!table) throw;
      fail(RowStatus::too_large, error.what());
    }
    if (!table && options.format == TableFormat::text) {
      options.write(report_text(row));
    } else {
      if (!output) output.emplace(request, instances, options);
      output->add(row);
    }
  }
  if (output) output->finish();
  return first_failure;
}

}  // namespace cycles
