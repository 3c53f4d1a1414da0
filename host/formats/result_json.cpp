// Reads the board and position back from the JSON that `solve` and `info` print.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cycles/errors.hpp"
#include "cycles/notation.hpp"
#include "formats/readers.hpp"
#include "formats/text.hpp"

namespace cycles::detail {
namespace {

using Json = nlohmann::json;

/// Calls `read` on each item of the list under `key`, and gives its errors their place.
template <class Read>
void read_list(const Json& object, const char* key, Read read) {
  const auto list = object.find(key);
  if (list == object.end()) return;
  if (!list->is_array()) throw InputError(fmt::format("\"{}\" is not a list", key));
  for (std::size_t i = 0; i < list->size(); ++i) {
    try {
      read((*list)[i]);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}[{}]: {}", key, i, error.what()));
    }
  }
}

std::string text_of(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_integer()) return value.dump();
  throw InputError(fmt::format("expected a string, found {}", value.type_name()));
}

std::vector<VertexId> add_vertices(Board& board, const Json& names) {
  if (!names.is_array()) throw InputError("expected a list of vertex names");
  std::vector<VertexId> vertices;
  for (const Json& name : names) vertices.push_back(board.add_vertex(text_of(name)));
  return vertices;
}

Position read_position(const Json& object, std::string_view source) {
  for (const char* key : {"edge_list", "cells"}) {
    if (!object.contains(key)) throw InputError(fmt::format("the key \"{}\" is missing", key));
  }
  const auto name = object.find("board");
  Board board(name != object.end() && name->is_string() ? text_of(*name) : std::string(source));
  read_list(object, "edge_list", [&](const Json& edge) {
    const std::vector<VertexId> ends = add_vertices(board, edge);
    if (ends.size() != 2) throw InputError("an edge has two ends");
    board.add_path(ends);
  });
  read_list(object, "cells", [&](const Json& cell) { board.add_cell(add_vertices(board, cell)); });
  read_list(object, "free",
            [&](const Json& free) { board.set_free(board.add_vertex(text_of(free))); });
  if (board.edges().empty()) throw InputError("there is no edge, so this is no board");
  Position position(std::move(board));
  read_list(object, "played",
            [&](const Json& move) { position.play(parse_move(position.board(), text_of(move))); });
  return position;
}

}  // namespace

Loaded read_result_json(std::string_view text, std::string_view source) {
  try {
    return {read_position(Json::parse(text), source), {}};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source, error.what()));
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw InputError(
        fmt::format("{}: bad JSON: {}", source, printable(message.substr(message.find(' ') + 1))));
  }
}

}  // namespace cycles::detail
