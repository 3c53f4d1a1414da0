#include "survey/table_rows.hpp"

#include <fmt/format.h>

#include <set>

#include "base/at_place.hpp"
#include "base/message.hpp"
#include "base/sweep.hpp"
#include "base/text.hpp"
#include "board/game_graph.hpp"
#include "cycles/constructions.hpp"
#include "cycles/families.hpp"
#include "cycles/notation.hpp"
#include "survey/shard_run.hpp"

namespace cycles::detail {
namespace {

using Placing = std::vector<VertexId>;

bool has_sizes(const std::string& spec) {
  const std::size_t colon = spec.find(':');
  const std::string name = lower_case(spec.substr(0, colon));
  std::error_code ignored;
  return colon != std::string::npos && name != "cells" && !fs::exists(spec, ignored) &&
         std::ranges::find(families(), name, &Family::name) != families().end();
}

/// The sets of vertices of these sizes, one of each that symmetries make alike.
std::vector<Placing> placings(const Position& position, CountRange sizes) {
  const Board& board = position.board();
  std::vector<Placing> found;
  std::vector<Placing> level{{}};
  for (unsigned size = 0; !level.empty(); ++size) {
    if (size >= sizes.least) found.insert(found.end(), level.begin(), level.end());
    if (size == sizes.most) break;
    std::set<std::vector<std::uint32_t>> seen;
    std::vector<Placing> next;
    // The least set of each kind is the least of a smaller kind, with a later vertex added.
    for (const Placing& smaller : level) {
      for (VertexId vertex = size == 0 ? 0 : smaller.back() + 1; vertex < board.vertices().size();
           ++vertex) {
        Placing placing = smaller;
        placing.push_back(vertex);
        if (seen.insert(certificate(game_graph(board, board.cells(), position.played(), placing)))
                .second)
          next.push_back(std::move(placing));
      }
      if (found.size() + next.size() > kMaxTableRows / 10)
        throw LimitError(
            message("there are too many placings of rogue edges; give `rogues` a smaller range"));
    }
    level = std::move(next);
  }
  return found;
}

/// Adds a row for each board of a stream and each placing on it.
void add_rows(BoardStream stream, const Instance& instance, const TableRequest& request,
              const SurveyOptions& options, std::vector<RowPlan>& rows) {
  const std::size_t before = rows.size();
  std::set<std::string> noted;
  for (;;) {
    if (rows.size() > kMaxTableRows)
      throw LimitError(fmt::format("a table has at most {} rows", kMaxTableRows));
    try {
      const std::optional<Loaded> loaded = stream.next();
      if (!loaded) break;
      for (const std::string& note : loaded->notes) {
        if (options.solve.on_note && noted.insert(note.substr(note.rfind(": ") + 1)).second)
          options.solve.on_note(note);
      }
      for (Placing& placing : placings(loaded->position, request.rogues.value_or(CountRange{})))
        rows.push_back({loaded->position.board().name(),
                        instance.letters,
                        loaded->position,
                        std::move(placing),
                        {}});
    } catch (const std::runtime_error&) {
      rows.push_back({instance.text, instance.letters, {}, {}, failure_row(instance.text)});
    }
  }
  if (rows.size() == before && !request.rogues)
    throw InputError(printable(instance.text) + ": there is no board in it");
}

}  // namespace

Position RowPlan::position(const LoadOptions& reading) const {
  if (!base) return load_board(name, reading).position;
  if (rogues.empty()) return *base;
  Board board = base->board();
  for (const VertexId vertex : rogues) board = with_rogue_edge(std::move(board), vertex);
  return Position::with_arrows(std::move(board), base->played());
}

std::string RowPlan::rogue_names() const {
  std::string names;
  for (const VertexId vertex : rogues)
    names += (names.empty() ? "" : ",") + format_name(base->board().vertices()[vertex].name);
  return names;
}

std::vector<RowPlan> plan_rows(const TableRequest& request, const SurveyOptions& options) {
  std::vector<RowPlan> rows;
  for (const std::string& spec : request.specs) {
    if (!has_sizes(spec)) {
      if (!request.conditions.empty() || !request.ranges.empty())
        throw InputError(printable(spec) +
                         message(": `ranges` and `conditions` need a family with sizes"));
      add_rows(BoardStream(spec, options.reading), {spec, {}}, request, options, rows);
      continue;
    }
    const auto instances =
        at_place([&] { return printable(spec); },
                 [&] { return sweep(family_slots(spec), request.ranges, request.conditions); });
    for (const Instance& instance : instances) {
      try {
        if (request.rogues || options.reading.all_embeddings) {
          add_rows(BoardStream(instance.text, options.reading), instance, request, options, rows);
        } else {
          rows.push_back({instance.text, instance.letters, {}, {}, {}});
        }
      } catch (const std::runtime_error&) {
        if (rows.size() > kMaxTableRows) throw;
        rows.push_back({instance.text, instance.letters, {}, {}, failure_row(instance.text)});
      }
    }
  }
  return rows;
}

}  // namespace cycles::detail
