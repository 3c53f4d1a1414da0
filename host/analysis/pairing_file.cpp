// The pairing file, which docs/proofs.md describes.
#include <fmt/format.h>

#include "analysis/pairing.hpp"
#include "base/at_place.hpp"
#include "base/text.hpp"
#include "cycles/notation.hpp"

namespace cycles {
namespace detail {

void PairingReader::read(const std::vector<std::string_view>& words) {
  const std::string keyword = lower_case(words[0]);
  const auto require = [](bool condition, std::string_view form) {
    if (!condition) throw InputError(fmt::format("this line takes the form: {}", form));
  };
  if (keyword == "mirror") {
    require(words.size() >= 3, "mirror V V ...");
    std::vector<VertexId> walk;
    for (const std::string_view word : std::span(words).subspan(1)) {
      for (const VertexId vertex : parse_vertices(board_, word)) walk.push_back(vertex);
    }
    require(walk.size() >= 2, "mirror V V ...");
    for (std::size_t i = 1; i < walk.size(); ++i) claim({walk[i - 1], walk[i]});
    add_mirror(pairing, walk);
  } else if (keyword == "pair") {
    require(words.size() == 3, "pair a>b c>d");
    const Move one = claim(parse_move(board_, words[1]));
    pairing.pairs.emplace_back(one, claim(parse_move(board_, words[2])));
  } else if (keyword == "centre" || keyword == "center") {
    for (const std::string_view word : std::span(words).subspan(1)) claim(parse_move(board_, word));
  } else if (keyword == "open") {
    require(words.size() == 2, "open a>b");
    pairing.opening = parse_move(board_, words[1]);
    edge_of(*pairing.opening);
  } else if (keyword == "player") {
    require(
        words.size() == 2 && (lower_case(words[1]) == "first" || lower_case(words[1]) == "second"),
        "player first, or player second");
    pairing.player = lower_case(words[1]) == "first" ? Player::first : Player::second;
  } else {
    throw InputError(fmt::format("unknown keyword {}; {}", detail::quoted(keyword),
                                 suggest(keyword, keywords_)));
  }
}

EdgeId PairingReader::edge_of(Move move) {
  if (const std::optional<EdgeId> edge = board_.find_edge(move.from, move.to)) return *edge;
  throw InputError(fmt::format("{} is on no edge", format_move(board_, move)));
}

Move PairingReader::claim(Move move) {
  if (!claimed_.insert(edge_of(move)).second)
    throw InputError(fmt::format("the edge {} is named twice", format_edge(board_, edge_of(move))));
  return move;
}

void for_each_numbered_line(std::string_view text, std::string_view source,
                            const std::function<void(std::string_view)>& read) {
  std::size_t number = 0;
  for (const std::string_view line :
       split_at(text, text.find('\n') == std::string_view::npos ? "\r" : "\n")) {
    ++number;
    at_place([&] { return fmt::format("{}:{}", printable(source), number); }, [&] { read(line); });
  }
}

}  // namespace detail

Pairing read_pairing(const Board& board, std::string_view text, std::string_view source) {
  detail::PairingReader reader(board);
  detail::for_each_numbered_line(text, source, [&](std::string_view line) {
    if (const auto words = detail::split_words(line, true); !words.empty()) reader.read(words);
  });
  return std::move(reader.pairing);
}

std::string pairing_text(const Board& board, const Pairing& pairing) {
  std::string text = pairing.player ? fmt::format("player {}\n", name_of(*pairing.player)) : "";
  if (pairing.opening) text += fmt::format("open {}\n", format_move(board, *pairing.opening));
  for (const auto& [one, other] : pairing.pairs)
    text += fmt::format("pair {}\n", format_moves(board, {one, other}));
  return text;
}

}  // namespace cycles
